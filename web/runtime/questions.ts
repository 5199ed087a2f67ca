// What Python answers. Each key is a function in youden.requests, and `words` are ready to show.
import type { Problem } from "./protocol";

export type Outcome = "positive" | "negative";
export const OUTCOMES: Outcome[] = ["positive", "negative"];
export type Cells = Record<"a" | "b" | "c" | "d", number>;
export type Texts = string[][];
export type Export = (string | number | boolean | null)[][];

export interface Estimate {
  value: number | null;
  low: number | null;
  high: number | null;
}
export interface Row {
  label: string;
  value: string;
  interval: string;
  note: string;
}
export interface Verdict {
  headline: string;
  detail: string;
  tone: "good" | "neutral" | "caution";
}

export interface Curve {
  bound: string | null;
  line: number[];
  low: number[] | null;
  high: number[] | null;
  texts: string[];
}
export type Curves = { priors: number[]; texts: string[] } & Record<Outcome, Curve | null>;

export interface TestWords {
  headline: Row[];
  verdict: Verdict;
  further: Row[];
  sample: Row[];
  methods: Row[];
  why_methods_differ: string;
  curves: Curves;
}
export interface PostTest {
  estimate: Estimate | null;
  point: { probability: number; ratio: number | "inf"; ratio_text: string } | null;
  words: Record<"qualifier" | "figure" | "interval" | "frequencies" | "note", string>;
}
export type CrowdPart = keyof Cells | Outcome | "size" | "diseased" | "healthy";
export interface Crowd {
  counts: Record<CrowdPart, number>;
  labels: Record<CrowdPart, string>;
  note: string;
}
export interface Bedside {
  problems: Problem[];
  totals: Partial<Record<Outcome | "diseased" | "healthy" | "all", string>>;
  prior: { value: number; percent: string; frequency: string } | null;
  test: (TestWords & { echo: Record<string, string>; sample_prevalence: number | null }) | null;
  answers: Record<Outcome, PostTest> | null;
  crowd: Crowd | null;
  decision: {
    threshold: number;
    label: string;
    zone: { low: number; high: number };
    sentence: string;
    standing: Verdict | null;
  } | null;
}
export interface Chain {
  words: {
    prior: string;
    steps: Record<"independent" | "sampling" | "any_dependence", string>[];
    dependence: string;
    rules: { title: string; rows: Row[] }[];
    at_limit: boolean;
  };
}

export interface Measured {
  table: Cells;
  sensitivity: Estimate;
  specificity: Estimate;
  beats_chance: boolean;
}
export interface Comparison {
  design: "independent" | "paired" | "paired_unknown_overlap";
  first: Measured;
  second: Measured;
  difference: Estimate;
  words: {
    tests: (TestWords & { name: string })[];
    verdict: Verdict;
    differences: Row[];
    caveat: string;
    methods: Row[];
    why_methods_differ: string;
    agreement: Texts;
    paragraph: string;
  };
}
export interface Overlaps {
  strips: { diseased: number; significant_from: number }[];
  diseased: [number, number];
  healthy: [number, number];
  significant: string;
  otherwise: string;
}
export interface Ranked extends Measured {
  name: string;
  j: Estimate;
  difference: Estimate;
  p: number;
  p_adjusted: number;
  verdict: string;
}
export type RankedWords = Record<
  | "name"
  | "sensitivity"
  | "specificity"
  | "j"
  | "chance"
  | "difference"
  | "p"
  | "p_adjusted"
  | "design"
  | "verdict",
  string
>;
export interface Ranking {
  reference: Measured & { name: string };
  rows: Ranked[];
  words: {
    reference: string;
    rows: RankedWords[];
    published: Texts | null;
    why_methods_differ: string;
    faults: string[];
    notes: string[];
    paragraph: string;
    export: Export;
  };
}
export interface Matrix {
  names: string[];
  cells: { first: number; second: number; verdict: string; words: string[] }[];
  labels: Record<string, string>;
  faults: string[];
}
export interface Plan {
  words: { headline: string; detail: string; columns: string[]; rows: Texts };
}

export interface Preview {
  sheets: string[];
  sheet: string;
  header: number;
  columns: { name: string; kind: "numbers" | "codes" | "labels" | "text" | "empty" }[];
  rows: Texts;
}
export interface Optimum {
  position: number;
  text: string;
  rule: string;
  table: Cells;
  rows: Texts;
}
export interface Choice {
  criterion: string;
  label: string;
  rule: string;
  settings: string;
  note: string;
  interval: string;
  ties: string;
  optima: Optimum[];
  bedside: Record<string, string> | null;
}
export interface Choices {
  choices: Choice[];
  grey_zone: { edges: string[]; sentence: string } | null;
  out_of_bag: string;
  export: Export;
}
export interface MarkerWords {
  name: string;
  rows: string;
  direction: string;
  auc: string;
  auc_p: string;
  auc_note: string;
  flip: string;
  verdict: Verdict;
  choice: Choice;
}
export interface Markers {
  markers: { auc: Estimate; auc_se: number | null; beats_chance: boolean }[];
  words: { groups: string; markers: MarkerWords[]; comparisons: Texts; export: Export };
}
export type Measure = "sensitivity" | "specificity" | "ppv" | "npv" | "j" | "psi" | "nnd" | "nnp";
export type Point = Record<Measure, number | null>;
export interface AtCutoff {
  position: number;
  value: number;
  rule: string;
  table: Cells;
  point: Point;
  rows: Row[];
  note: string;
}
export interface RocCurve {
  name: string;
  texts: string[];
  values: number[];
  sensitivity: number[];
  specificity: number[];
  binormal: [number[], number[]] | null;
  row: string[];
}
export interface Distributions
  extends Record<
    "diseased" | "healthy",
    { n: number; dots: number[]; density: number[]; quartiles: string[] }
  > {
  grid: number[];
  log: boolean;
}
export interface Predictive {
  profile: Record<Measure, (number | null)[]>;
  unified: { value: number; rule: string; j: number }[];
  prevalence: string;
  index_areas: Texts;
  cutoff_areas: Texts;
}
export interface CutoffRows {
  columns: string[];
  rows: Texts;
  texts: string[];
}

export type PrevalenceMeasure = "sensitivity" | "specificity" | "ppv" | "one_minus_npv";
export interface PrevalenceSimulation {
  tables: number;
  patients: number;
  prevalence_edges: number[];
  counts: Record<PrevalenceMeasure, number[][][]>;
  means: Record<PrevalenceMeasure, (number | null)[][]>;
}
export interface CriteriaSimulation {
  runs: number;
  results: { shape: string; bias: number; low: number; high: number }[];
  words: Texts;
}

export interface Questions {
  "bedside.answer": Bedside;
  "chain.answer": Chain;
  "compare.two": Comparison;
  "compare.overlaps": Overlaps;
  "rank.names": { names: string[]; first: string; faults: string[] };
  "rank.against_reference": Ranking;
  "rank.matrix": Matrix;
  "rank.overlay": { tests: { name: string; curves: Curves }[] };
  "rank.as_text": { text: string; sheet: string; sheets: string[] };
  "plan.margin": Plan;
  "plan.power": Plan;
  "data.preview": Preview;
  "data.labels": { labels: { text: string; rows: number }[]; missing: number };
  "roc.markers": Markers;
  "cutoffs.choose": Choices;
  "cutoffs.ranges": { rows: Texts; export: Export };
  "cutoff_table.at": AtCutoff;
  "cutoff_table.page": CutoffRows &
    Record<"page" | "pages" | "cutoffs" | "full_export_up_to", number>;
  "cutoff_table.own": CutoffRows;
  "cutoff_table.csv": { csv: string };
  "marker_plots.roc_curves": { curves: RocCurve[]; problems: Problem[] };
  "marker_plots.distributions": Distributions;
  "predictive.views": Predictive;
  "predictive.place_test": { point: Point; rows: Texts };
  "learn.prevalence": PrevalenceSimulation;
  "learn.criteria": CriteriaSimulation;
  "export.table": { csv: string };
}
