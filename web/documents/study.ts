// What the Study view holds: where the sheet came from, and every choice made about it.
import { effect } from "@preact/signals";
import type { ReadingChoices } from "../generated/questions";
import { pageLocale, typedMarks } from "../language/locale";
import { ViewDocument } from "./document";
import { blank, type Fields, pick } from "./fields";

export const LAYOUTS = ["rows", "values", "counts"] as const;
export const GROUPS = ["diseased", "healthy", "out"] as const;
export const RESULTS = ["positive", "negative", "indeterminate", "not_done"] as const;
export const SIGNS = ["higher", "lower", "yes_no"] as const;
export const FORMS = ["auto", "as_is", "categories"] as const;
export const EXTRAS = ["zones", "decisions", "criteria", "areas", "index_areas"] as const;
/** A column's texts that hold numbers. */
export const COLUMN_TEXTS = [
  "cutoff",
  "edges",
  "area_low",
  "area_high",
  "zone_low",
  "zone_high",
] as const;
export const SETTINGS = {
  ...blank(["prevalence", "sensitivity", "specificity"]),
  criterion: "youden",
  target: "95",
  weight: "50",
  cost_fn: "1",
  cost_fp: "1",
  cost_tp: "0",
  cost_tn: "0",
  partial_low: "80",
  partial_high: "100",
  thresholds: "10; 20; 30",
  zone_sensitivity: "95",
  zone_specificity: "95",
};

/** A column holds the diagnosis, or each group has a column of its values or of its counts. */
export type Layout = (typeof LAYOUTS)[number];
export type Group = (typeof GROUPS)[number];
export type LabelResult = (typeof RESULTS)[number];
/** How a column shows the disease. */
export type Sign = (typeof SIGNS)[number];
/** How a column of numbers is taken: with its log if it is skewed, never so, or as categories. */
export type NumberForm = (typeof FORMS)[number];
/** An analysis that is done, or put in the report, only when asked for. */
export type Extra = (typeof EXTRAS)[number];
export type Meanings<T> = [label: string, meaning: T][];

/** The choices about one column. Its texts are in its own units, and never serve another. */
export interface ColumnUse extends Record<(typeof COLUMN_TEXTS)[number], string> {
  name: string;
  /** What results call it, and its unit, where those are not the sheet's own. */
  label: string;
  unit: string;
  /** Whether it is a test. Until the user says so of any column, a sheet's only likely one is. */
  used: boolean | null;
  /** Null until the user says. A marker shows no result before that. */
  sign: Sign | null;
  results: Meanings<LabelResult>;
  /** The directions under which its results have been shown. Two of them are two looks. */
  looks: Sign[];
  /** The user's word that the direction was decided before any result was seen. */
  foreseen: boolean;
  /** Which of a criterion's tied cut-offs it is read at, unless `cutoff` is typed. */
  position: number | null;
  /** Whether its plots have a log axis. With null, they do if it is skewed. */
  log: boolean | null;
  /** It is in the table of who the patients were. */
  described: boolean;
  /** It is one of the clinical variables that a marker should add to. */
  adjusted: boolean;
  form: NumberForm;
  /** The cross-validated risk of its model is analysed as a further marker. */
  risk: boolean;
}

/** All that a saved analysis holds. None of it is a patient's data. */
export interface Analysis {
  choices: ReadingChoices;
  layout: Layout;
  status: string;
  /** Of the status column's labels or, in the other layouts, of columns. */
  groups: Meanings<Group>;
  columns: ColumnUse[];
  by: string;
  subgroup: string | null;
  validate: string;
  held_out: string[];
  settings: typeof SETTINGS;
  /** The marker or test whose figures are shown, and the yes/no column that is set beside it. */
  marker: string;
  beside: string;
  extras: Extra[];
  dots: boolean;
  binormal: boolean;
  box_cox: boolean;
}

/** A file's bytes stay in the worker's memory, under the path `file`. */
export type Origin =
  { kind: "file"; name: string; file: string } | { kind: "pasted" } | { kind: "example" };

/** The sheet that an analysis was saved with. `digest` is its SHA-256, where that could be had. */
export interface SheetMark {
  name: string;
  digest: string;
}

export interface StudyState extends Analysis {
  origin: Origin | null;
  pasted: string;
  /** Set while the choices are those of a saved analysis, to be checked against the sheet. */
  savedWith: SheetMark | null;
  /** The choices about the sheet that this one replaced. */
  earlier: Analysis | null;
  /** The decimal marks that its numbers were typed with. Every other `Analysis` has a point. */
  marks: string;
}

export const NO_ANALYSIS: Analysis = {
  ...blank(["status", "by", "validate", "marker", "beside"]),
  choices: {},
  layout: "rows",
  groups: [],
  columns: [],
  subgroup: null,
  held_out: [],
  settings: SETTINGS,
  extras: [],
  dots: true,
  binormal: false,
  box_cox: true,
};

export const studyDocument = new ViewDocument<StudyState>(
  {
    ...NO_ANALYSIS,
    origin: null,
    pasted: "",
    savedWith: null,
    earlier: null,
    marks: ".",
  },
  ["cutoff"],
);

/** Rewrite each of the texts that hold numbers. */
export function rewritten(analysis: Analysis, rewrite: (text: string) => string) {
  const each = <K extends string>(texts: Record<K, string>) =>
    Object.fromEntries(
      Object.entries<string>(texts).map(([key, text]) => [key, rewrite(text)]),
    ) as Record<K, string>;
  return {
    settings: each(analysis.settings),
    columns: analysis.columns.map((column) => ({ ...column, ...each(pick(column, COLUMN_TEXTS)) })),
  };
}

/** Matches 1.505 and 1,505, whose mark may part a fraction or a thousand. */
export const TWO_WAYS = /(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d)/g;

/** Keep the value of a number that was typed with the decimal marks `from`, under those `to`. */
const withDecimalMarks = (from: string, to: string) => (text: string) => {
  const doubtful = (mark: string) => mark === from && to.length > 1;
  const plain = text.replace(TWO_WAYS, (number, mark) => (doubtful(mark) ? `${number}0` : number));
  if (from[0] === to[0]) return plain;
  return plain.replace(/[.,](?=\d)/g, (mark) => (mark === "." ? "," : "."));
};

// A typed 1.505 must not become a thousand, or a fault, when the language changes.
effect(() => {
  const [state, marks] = [studyDocument.value, pageLocale.value && typedMarks()];
  if (state.origin && state.marks !== marks)
    studyDocument.set({ ...rewritten(state, withDecimalMarks(state.marks, marks)), marks });
});

/** The choices alone, with decimal points whatever the language. */
export const analysisOf = (state: StudyState): Analysis => ({
  ...pick(state, Object.keys(NO_ANALYSIS) as (keyof Analysis)[]),
  ...rewritten(state, withDecimalMarks(state.marks, ".")),
});

/** The patch that puts these choices in the document. */
export const asChosen = (analysis: Analysis) => ({ ...analysis, marks: "." });

export const untouched = (state: StudyState) =>
  JSON.stringify(analysisOf(state)) === JSON.stringify(NO_ANALYSIS);

export function newColumn(name: string): ColumnUse {
  return {
    name,
    ...blank(["label", "unit", ...COLUMN_TEXTS]),
    ...{ used: null, sign: null, position: null, log: null },
    ...{ foreseen: false, described: false, adjusted: false, risk: false },
    ...{ results: [], looks: [], form: "auto" as const },
  };
}

export function setExtra(extra: Extra, on: boolean): void {
  const { extras } = studyDocument.value;
  studyDocument.set({
    extras: EXTRAS.filter((each) => (each === extra ? on : extras.includes(each))),
  });
}

export const columnOf = ({ columns }: Analysis, name: string) =>
  columns.find((column) => column.name === name) ?? newColumn(name);

/** The document's columns, with one of them changed. */
export function withColumn(name: string, patch: Partial<ColumnUse>): ColumnUse[] {
  const state = studyDocument.value;
  const others = state.columns.filter((column) => column.name !== name);
  return [...others, { ...columnOf(state, name), ...patch }];
}

export const setColumn = (name: string, patch: Partial<ColumnUse>) =>
  studyDocument.set({ columns: withColumn(name, patch) });

export function columnFields(name: string): Fields<(typeof COLUMN_TEXTS)[number]> {
  return {
    values: pick(columnOf(studyDocument.value, name), COLUMN_TEXTS),
    set: (patch) => setColumn(name, patch),
  };
}

/** Some of the settings, for the form that shows them. */
export function settingFields<K extends keyof typeof SETTINGS>(...names: K[]): Fields<K> {
  const { values, set } = studyDocument.fieldsOf("settings");
  return { values: pick(values, names), set };
}

export const meaningOf = <T>(meanings: Meanings<T>, label: string) =>
  meanings.find(([text]) => text === label)?.[1];

export const labelsMeaning = <T>(meanings: Meanings<T>, meaning: NoInfer<T>) =>
  meanings.filter(([, each]) => each === meaning).map(([text]) => text);

export function withMeaning<T>(
  meanings: Meanings<T>,
  label: string,
  meaning: T | undefined,
): Meanings<T> {
  const others = meanings.filter(([text]) => text !== label);
  return meaning === undefined ? others : [...others, [label, meaning]];
}
