// Tests set against each other: in ROC space, as a forest, as a matrix, and over their overlaps.

import * as Plot from "@observablehq/plot";
import type {
  Estimate,
  MatrixReply,
  OverlapsReply,
  RankedRow,
  RankedTest,
} from "../generated/questions";
import { number } from "../language/numbers";
import { t } from "../language/text";
import {
  COLOURS,
  clamp,
  coordinate,
  type Drawing,
  FAINT,
  HALO,
  INK,
  keyed,
  keyLines,
  legend,
  longest,
  MUTED,
  rocPlot,
  SURFACE,
  series,
  steps,
  swatch,
  xAxis,
  yAxis,
  yTitle,
} from "./kit";
import { shortName } from "./names";

type Named = Pick<RankedTest, "name" | "sensitivity" | "specificity">;
type Verdict = RankedTest["verdict"];

export const rocSpace: Drawing<{ chosen: Named[]; others: Named[] }> = {
  draw({ chosen, others }, width) {
    const at = {
      x: (test: Named) => 1 - (test.specificity.value ?? 0),
      y: (test: Named) => test.sensitivity.value,
    };
    const js = [0.2, 0.4, 0.6, 0.8];
    const key = chosen.map(({ name }, n) => swatch(`${n + 1}  ${name}`, series(n).stroke));
    return rocPlot(width, key, [
      Plot.link(js, {
        x1: 0,
        y1: (j) => j,
        x2: (j) => 1 - j,
        y2: 1,
        stroke: MUTED,
        strokeWidth: 0.7,
      }),
      Plot.text([0, ...js], {
        x: 0.01,
        y: (j) => j + 0.01,
        text: (j) => `J = ${number(j)}`,
        rotate: -45,
        textAnchor: "start",
        dx: 13,
        dy: -2,
        fill: MUTED,
        ...HALO,
      }),
      Plot.dot(others, { ...at, r: 3, stroke: MUTED }),
      chosen.map((test, n) => {
        const stroke = series(n).stroke;
        const { sensitivity: se, specificity: sp } = test;
        return [
          Plot.ruleX([test], { x: at.x, y1: se.low ?? 0, y2: se.high ?? 0, stroke }),
          Plot.ruleY([test], { y: at.y, x1: 1 - (sp.low ?? 0), x2: 1 - (sp.high ?? 0), stroke }),
          Plot.dot([test], { ...at, r: 8, fill: stroke, stroke: SURFACE }),
          Plot.text([test], { ...at, text: () => `${n + 1}`, fill: SURFACE, fontWeight: 700 }),
        ];
      }),
    ]);
  },
  numbers: ({ chosen, others }) => ({
    columns: [t("Test"), t("Sensitivity"), t("Specificity")],
    rows: [...chosen, ...others].map((test) => [
      test.name,
      coordinate(test.sensitivity.value),
      coordinate(test.specificity.value),
    ]),
  }),
};

const VERDICT_STYLES: Record<Verdict, { fill: string; sign: string; symbol: Plot.SymbolName }> = {
  better: { fill: COLOURS.negative, sign: "+", symbol: "square" },
  worse: { fill: COLOURS.positive, sign: "−", symbol: "square" },
  depends_on_overlap: { fill: "var(--series-4)", sign: "?", symbol: "diamond" },
  no_difference_shown: { fill: FAINT, sign: "", symbol: "circle" },
  not_comparable: { fill: SURFACE, sign: "×", symbol: "circle" },
};

const nameMargin = (names: string[], width: number) =>
  Math.round(Math.min(0.42 * width, 16 + 6.6 * longest(names)));

export interface WordedRank extends RankedRow {
  row: RankedTest;
}

export const forest: Drawing<{ ranks: WordedRank[]; summary: string; notes: string[] }> = {
  notes: ({ summary, notes }) => [summary, ...notes],
  savedWidth: 1000,
  draw({ ranks }, width) {
    const wide = width >= 600;
    const [names, verdicts] = [ranks.map((x) => x.words.name), ranks.map((x) => x.words.verdict)];
    const marginLeft = wide ? nameMargin(names, width) : 14;
    const marginRight = wide ? Math.round(14 + 6.2 * longest(verdicts)) : 14;
    const y = (_: WordedRank, n: number) => n;
    const x = (end: keyof Estimate) => (item: WordedRank) => item.row.difference[end];
    const style = (item: WordedRank) => VERDICT_STYLES[item.row.verdict];
    const colour = (item: WordedRank) =>
      ["better", "worse"].includes(item.row.verdict) ? style(item).fill : MUTED;
    const dy = wide ? 0 : -13;
    const verdict = (item: WordedRank) => item.words.verdict;
    const room = (item: WordedRank) =>
      wide ? marginLeft : width - 20 - 6.2 * verdict(item).length;
    return {
      width,
      height: 70 + ranks.length * (wide ? 22 : 36),
      marginTop: 22,
      marginBottom: 44,
      marginLeft,
      marginRight,
      x: xAxis(t("Difference in J (95% CI)"), { nice: true, ticks: wide ? 6 : 4 }),
      y: { domain: [ranks.length - 0.5, -0.5], axis: null },
      color: { type: "identity" },
      symbol: { type: "identity" },
      marks: [
        Plot.ruleX([0], { stroke: INK }),
        Plot.ruleY(ranks, { y, x1: x("low"), x2: x("high"), stroke: colour, strokeWidth: 2 }),
        Plot.dot(ranks, {
          y,
          x: x("value"),
          fill: colour,
          r: 4.5,
          symbol: (item: WordedRank) => style(item).symbol,
        }),
        Plot.text(ranks, {
          y,
          text: (item) => shortName(item.words.name, room(item)),
          frameAnchor: "left",
          dx: 3 - marginLeft,
          dy,
          fill: INK,
          ...HALO,
        }),
        Plot.text(ranks, {
          y,
          text: verdict,
          frameAnchor: "right",
          dx: marginRight - 3,
          dy,
          fill: colour,
          ...HALO,
        }),
      ],
    };
  },
  numbers: ({ ranks }) => ({
    columns: [t("Test"), t("Difference in J (95% CI)"), t("Verdict")],
    rows: ranks.map(({ words }) => [words.name, words.difference, words.verdict]),
  }),
};

const MIRRORED: Partial<Record<Verdict, Verdict>> = { better: "worse", worse: "better" };

export const pairMatrix: Drawing<{ matrix: MatrixReply }> = {
  savedWidth: 1000,
  draw({ matrix: { names, cells, labels } }, width) {
    const marginLeft = width >= 600 ? nameMargin(names, width) + 24 : 24;
    const pitch = Math.min(30, (width - marginLeft - 2) / names.length);
    const both = cells.flatMap(({ first, second, verdict }) => [
      { row: second, column: first, ...VERDICT_STYLES[verdict] },
      { row: first, column: second, ...VERDICT_STYLES[MIRRORED[verdict] ?? verdict] },
    ]);
    const meaning = (verdict: Verdict) =>
      verdict in MIRRORED
        ? t("{verdict}: the row, against the column", { verdict: labels[verdict] })
        : labels[verdict];
    const key = Object.entries(VERDICT_STYLES).map(([verdict, { sign, fill }]) =>
      swatch(`${sign || "  "} ${meaning(verdict as Verdict)}`, fill, "square"),
    );
    const numbered = steps(names.length).filter((n) => pitch >= 16 || n % 5 === 4 || n === 0);
    const domain = steps(names.length);
    const named = marginLeft > 24;
    const band = { type: "band", domain, padding: 0.06, round: false, axis: null } as const;
    const marginTop = 17 * keyLines(key, width) + 26;
    return {
      width: Math.max(Math.min(width, 300), marginLeft + pitch * names.length + 2),
      height: marginTop + pitch * names.length + 2,
      marginTop,
      marginLeft,
      marginBottom: 2,
      x: { ...band, range: [marginLeft, marginLeft + pitch * names.length] },
      y: band,
      color: { type: "identity" },
      marks: [
        Plot.cell(both, { x: "column", y: "row", fill: "fill" }),
        Plot.text(both, {
          x: "column",
          y: "row",
          text: "sign",
          fontSize: pitch * 0.9,
          fill: (cell) => (cell.sign === "×" ? MUTED : SURFACE),
        }),
        Plot.text(numbered, {
          x: numbered,
          text: (n) => `${n + 1}`,
          frameAnchor: "top",
          dy: -14,
          fontSize: 10,
        }),
        Plot.text(named ? domain : numbered, {
          y: (n) => n,
          text: (n) => `${named ? `${shortName(names[n] ?? "", marginLeft - 24)}  ` : ""}${n + 1}`,
          frameAnchor: "left",
          textAnchor: "end",
          dx: -4,
          fontSize: named ? clamp(pitch, 7, 11) : 10,
        }),
        legend(key, width),
      ],
    };
  },
  numbers: ({ matrix: { names, cells } }) => ({
    columns: [
      t("Test"),
      t("Against"),
      t("Difference in J"),
      "p",
      t("Holm p"),
      t("Design"),
      t("Verdict"),
    ],
    rows: cells.map(({ first, second, words }) => [
      ...[second, first].map((n) => `${n + 1}. ${names[n]}`),
      ...words,
    ]),
  }),
};

const ALPHA = 0.05;

export const overlapMap: Drawing<{ map: OverlapsReply }> = {
  draw({ map: { strips, diseased, healthy, significant, otherwise } }, fullWidth) {
    const width = Math.min(fullWidth, 560);
    const padded = ([low, high]: [number, number]): [number, number] => [low - 0.5, high + 0.5];
    const [[left, right], [bottom, top]] = [padded(diseased), padded(healthy)];
    const between = (n: number, other: number, end: number) => {
      const [here, there] = [strips[n], strips[other]];
      return here && there ? (here.diseased + there.diseased) / 2 : end;
    };
    const outline = strips.flatMap((strip, n) =>
      [between(n, n - 1, left), between(n, n + 1, right)].map((x) => [
        x,
        strip.significant_from - 0.5,
      ]),
    );
    const whole = {
      tickFormat: (n: number) => (Number.isInteger(n) ? number(n) : ""),
      ticks: 5,
      grid: false,
      tickSize: 0,
    };
    const key = [
      swatch(`p < ${number(ALPHA)}: ${significant}`, COLOURS.negative, "square"),
      swatch(`p ≥ ${number(ALPHA)}: ${otherwise}`, FAINT, "square"),
    ];
    return keyed(width, 280, key, {
      x: xAxis(t("With the disease and positive on both"), { domain: [left, right], ...whole }),
      y: yAxis({ domain: [bottom, top], ...whole }),
      marks: [
        yTitle(t("Without the disease and positive on both")),
        Plot.frame({ fill: FAINT }),
        Plot.areaY(outline, { x: "0", y1: "1", y2: top, fill: COLOURS.negative }),
      ],
    });
  },
  numbers: ({ map: { strips, healthy } }) => ({
    columns: [
      t("With the disease and positive on both"),
      t("p < 0.05 when, without it, that number is"),
    ],
    rows: strips.map((strip) => [
      number(strip.diseased),
      strip.significant_from > healthy[1]
        ? t("never")
        : t("{low} to {high}", { low: strip.significant_from, high: healthy[1] }),
    ]),
  }),
};
