// A review's studies: as a pair of forests, and in ROC space with their pooled regions.

import * as Plot from "@observablehq/plot";
import type {
  OneTest,
  PlottedTest,
  PooledFigure,
  PoolSummary,
  RatePair,
  TwoTests,
} from "../generated/questions";
import { t } from "../language/text";
import {
  COLOURS,
  complement,
  type Drawing,
  FAINT,
  IN_PIXELS,
  INK,
  longest,
  MUTED,
  percentTick,
  rocPlot,
  rocPoints,
  series,
  spot,
  steps,
  sum,
  swatch,
  type XY,
  zip,
} from "./kit";
import { shortName } from "./names";
import { withInterval } from "./results";

const RATES = ["sensitivity", "specificity"] as const;
const rateNames = () => [t("Sensitivity"), t("Specificity")];
const cited = (figure?: PooledFigure) => (figure ? withInterval(figure) : "");

const countNames = () => [t("TP"), t("FP"), t("FN"), t("TN")];

function rateTable(rows: RatePair[]) {
  const counted = rows.some(({ counts }) => counts.length) ? countNames() : [];
  return {
    columns: [t("Study"), ...counted, ...rateNames()],
    rows: rows.map(({ name, counts, words }) => [
      name,
      ...counted.map((_, n) => counts[n] ?? ""),
      cited(words[0]),
      cited(words[1]),
    ]),
  };
}

export interface Forests {
  rows: RatePair[];
  /** Beneath the rows, in bold. The first one's values are ruled through the plot. */
  summaries: RatePair[];
  /** Start each axis near its lowest limit, where the rows lie too close to tell apart from 0. */
  zoomed?: boolean;
  note: string;
  /** Which page of a long list `rows` is. */
  part?: string;
}

/** From a round figure to 100%, in whole steps. */
function rateTicks(lowest: number, count: number): number[] {
  const step = [0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.25].find((x) => 1 - count * x <= lowest);
  return steps(count + 1).map((n) => 1 - (count - n) * (step ?? 1 / count));
}

/** Both panels share one plot, laid out in pixels, so that they are saved as one figure. */
export const pairedForests: Drawing<Forests> = {
  savedWidth: 1080,
  draw({ rows, summaries, zoomed }, width) {
    const all = [...rows, ...summaries];
    const counted = rows.some(({ counts }) => counts.length);
    const columns = steps(counted ? 4 : 0).map(
      (k) => 14 + 7 * Math.max(2, ...rows.map(({ counts }) => counts[k]?.length ?? 0)),
    );
    const across = (count: number) => sum(columns.slice(0, count));
    const wide = width >= 800 + across(4);
    // A summary has no counts, so its name may run on under them.
    const letters = longest((counted ? rows : all).map(({ name }) => name));
    const names = wide ? Math.min(0.22 * width, 20 + 7 * Math.max(12, letters)) : 0;
    const before = wide ? names + across(4) + (counted ? 12 : 0) : 0;
    const [gap, figures, pitch] = wide ? [20, 172, 22] : [22, 0, 50];
    const panel = (width - before - gap) / 2;
    const [top, fontSize] = [wide || !counted ? 24 : 40, wide ? 12 : 10.5];
    const y = (n: number) => top + (n + 0.5) * pitch + (rows.length && n >= rows.length ? 10 : 0);
    const bottom = y(all.length - 1) + pitch / 2;
    const fontWeight = (n: number) => (n < rows.length ? 400 : 700);
    const left = { textAnchor: "start" } as const;

    const panels = RATES.map((rate, side) => {
      const start = before + side * (panel + gap);
      const [from, to] = [start + 12, start + panel - (figures || 18)];
      const lowest = zoomed ? Math.min(...all.map((row) => row[rate].low ?? 1)) : 0;
      const ticks = rateTicks(lowest, to - from > 170 ? 4 : to - from > 80 ? 2 : 1);
      const least = ticks[0] ?? 0;
      const x = (p: number | null) => from + ((to - from) * ((p ?? 0) - least)) / (1 - least);
      const having = (end: "value" | "low") =>
        steps(all.length).filter((n) => all[n]?.[rate][end] !== null);
      const known = having("low");
      const at = (end: "value" | "low" | "high") => (n: number) => x(all[n]?.[rate][end] ?? null);
      const colour = (n: number) => (n < rows.length ? INK : COLOURS.negative);
      // On a narrow screen a row's words stand over its bar, so the rules are cut to the bars.
      const bar = (n: number) => y(n) + (wide ? 0 : 15);
      const spans: XY[] = wide ? [[top, bottom]] : all.map((_, n) => [bar(n) - 6, bar(n) + 6]);
      const rule = (p: number | null, style: Plot.RuleXOptions) =>
        Plot.ruleX(spans, { x: x(p), y1: "0", y2: "1", ...style });
      const [first] = summaries;
      return [
        Plot.text([rateNames()[side]], {
          x: wide ? from : start,
          y: top - 16,
          fontWeight: 600,
          ...left,
        }),
        ticks.map((p) => rule(p, { stroke: FAINT })),
        !wide && Plot.ruleY(known, { y: bar, x1: from, x2: to, stroke: FAINT }),
        first?.[rate].value != null &&
          rule(first[rate].value, { stroke: COLOURS.negative, strokeDasharray: "3 3" }),
        Plot.text(ticks, { x, y: bottom + 12, text: percentTick, fill: MUTED, fontSize }),
        Plot.ruleY(known, {
          y: bar,
          x1: at("low"),
          x2: at("high"),
          stroke: colour,
          strokeWidth: (n: number) => (n < rows.length ? 1.5 : 2.5),
        }),
        Plot.dot(having("value"), {
          x: at("value"),
          y: bar,
          fill: colour,
          r: 4,
          symbol: (n: number) => (n < rows.length ? "square" : "diamond2"),
        }),
        Plot.text(steps(all.length), {
          x: wide ? to + 14 : start,
          y,
          text: (n) => (panel < 125 ? all[n]?.words[side]?.value : cited(all[n]?.words[side])),
          fill: wide ? INK : MUTED,
          fontSize,
          ...left,
        }),
      ];
    });
    const height = bottom + 24;
    // On a narrow screen the four counts share the name's line.
    const cells = [
      { counts: countNames(), y: 8 },
      ...rows.map(({ counts }, n) => ({ counts, y: y(n) - (wide ? 0 : 14) })),
    ];
    const joined = (counts: string[] = []) => counts.join(" / ");
    const countStyle = { y: "y", textAnchor: "end", fontSize, fill: wide ? INK : MUTED } as const;
    const countMarks = wide
      ? steps(4).map((k) =>
          Plot.text(cells, {
            ...countStyle,
            x: names + across(k + 1),
            text: ({ counts }) => counts[k],
          }),
        )
      : [Plot.text(cells, { ...countStyle, x: width, text: ({ counts }) => joined(counts) })];
    const room = (n: number) =>
      wide ? (n < rows.length ? names : before) : width - 6.2 * joined(all[n]?.counts).length;
    return {
      width,
      height,
      ...IN_PIXELS,
      marks: [
        ...panels.flat(2).map((mark) => mark || null),
        counted ? countMarks : null,
        [400, 700].map((weight) =>
          Plot.text(
            steps(all.length).filter((n) => fontWeight(n) === weight),
            {
              x: 0,
              y: (n) => y(n) - (wide ? 0 : 14),
              text: (n) => shortName(all[n]?.name ?? "", room(n)),
              fontWeight: weight,
              ...left,
            },
          ),
        ),
      ],
    };
  },
  notes: ({ note, part }) => (part ? [note, part] : [note]),
  numbers: ({ rows, summaries }) => rateTable([...rows, ...summaries]),
};

const place = ({ sensitivity, specificity }: RatePair): XY[] =>
  zip(complement([specificity.value]), [sensitivity.value]);

function studyDots({ studies }: PlottedTest, colour: string, symbol: Plot.SymbolName) {
  const r = studies.map(({ patients }) => patients);
  const style = { stroke: colour, strokeWidth: 1, fill: colour, fillOpacity: 0.2 };
  return Plot.dot(studies.flatMap(place), { r, symbol, ...style });
}

function oneTest(test: PlottedTest, { curve, prediction_region }: OneTest, level: string) {
  const summary = { stroke: INK, strokeWidth: 1.5 };
  const credible = { stroke: COLOURS.negative, strokeWidth: 2 };
  const predicted = { stroke: COLOURS.positive, strokeWidth: 1.5, strokeDasharray: "6 4" };
  return {
    key: [
      { ...swatch(t("A study, sized by its patients"), MUTED), strokeOpacity: 0.5 },
      swatch(t("Average study"), COLOURS.negative),
      { label: t("{level} credible region of the average", { level }), ...credible },
      { label: t("{level} prediction region, for a new setting", { level }), ...predicted },
      ...(curve.sensitivity.length ? [{ label: t("Summary ROC curve"), ...summary }] : []),
    ],
    marks: [
      studyDots(test, MUTED, "circle"),
      Plot.line(rocPoints(curve), summary),
      Plot.line(rocPoints(prediction_region), predicted),
      Plot.line(rocPoints(test.credible_region), credible),
      spot([test.centre], COLOURS.negative),
    ],
  };
}

const SYMBOLS = [
  ["circle", "○"],
  ["square", "□"],
] as const;

function twoTests(tests: PlottedTest[], { pairs }: TwoTests, level: string) {
  const joining = { stroke: MUTED, strokeWidth: 1, strokeOpacity: 0.6 };
  const ends = (pair: number[]) => pair.flatMap((at, n) => tests[n]?.studies[at] ?? []);
  const gap: XY = [Number.NaN, Number.NaN];
  return {
    key: [
      ...tests.map(({ label }, n) => ({ label: `${SYMBOLS[n]?.[1]} ${label}`, ...series(n) })),
      ...(pairs.length ? [{ label: t("One study's two tests"), ...joining }] : []),
      { label: t("Filled: the average, in its {level} credible region", { level }) },
    ],
    marks: [
      Plot.line(
        pairs.flatMap((pair) => [...ends(pair).flatMap(place), gap]),
        joining,
      ),
      tests.map((test, n) => studyDots(test, series(n).stroke, SYMBOLS[n]?.[0] ?? "circle")),
      tests.map((test, n) => [
        Plot.line(rocPoints(test.credible_region), series(n)),
        spot([test.centre], series(n).stroke, SYMBOLS[n]?.[0]),
      ]),
    ],
  };
}

export const pooledRoc: Drawing<{ summary: PoolSummary }> = {
  draw({ summary: { one, two, tests, level } }, width) {
    const [first] = tests;
    const drawn = two ? twoTests(tests, two, level) : one && first && oneTest(first, one, level);
    const { key = [], marks = [] } = drawn || {};
    const sizes = tests.flatMap(({ studies }) => studies.map(({ patients }) => patients));
    const range = [2, sizes.length > 50 ? 5 : two ? 9 : 13];
    return { ...rocPlot(width, key, marks), r: { domain: [0, Math.max(...sizes)], range } };
  },
  notes: ({ summary }) => [`${summary.size} ${summary.left_out}`],
  numbers: ({ summary: { tests } }) =>
    rateTable(
      tests.flatMap(({ label, studies, summaries }) =>
        [...studies, ...summaries].map((row) =>
          tests.length > 1 ? { ...row, name: `${label}: ${row.name}` } : row,
        ),
      ),
    ),
};
