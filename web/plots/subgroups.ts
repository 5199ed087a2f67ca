// One test in each subgroup: its estimates side by side, and its ROC curves overlaid.

import * as Plot from "@observablehq/plot";
import type { Estimate, SplitTest } from "../generated/questions";
import { t } from "../language/text";
import {
  coordinate,
  type Drawing,
  frame,
  HALO,
  INK,
  longest,
  MUTED,
  rocPlot,
  rocPoints,
  series,
  shorten,
  xAxis,
} from "./kit";
import { withSize } from "./marker";

/** More curves than this cannot be told apart. */
export const MAX_CURVES = 12;

const LINE_HEIGHT = 19;
const TEXT_WIDTH = 164;

interface Data {
  split: SplitTest;
}

/** A block for each measure: its name, then a line for each subgroup. */
function forestLines({ measures, groups }: SplitTest) {
  const block = groups.length + 1.6;
  return {
    height: measures.length * block - 0.6,
    headings: measures.map((text, m) => ({ y: m * block, text })),
    lines: measures.flatMap((_, m) =>
      groups.map((group, n) => ({
        y: m * block + n + 1,
        label: group.label,
        colour: groups.length > MAX_CURVES ? INK : series(n).stroke,
        text: group.texts[m] ?? "–",
        estimate: group.estimates[m],
      })),
    ),
  };
}

const finite = (x: Estimate[keyof Estimate] | undefined) =>
  typeof x === "number" ? x : Number.NaN;

export const forest: Drawing<Data> = {
  draw({ split }, width) {
    const { height, headings, lines } = forestLines(split);
    const marginLeft = Math.min(width / 4, 7 * longest(lines.map(({ label }) => label)) + 12);
    const [value, low, high] = (["value", "low", "high"] as const).map((key) =>
      lines.map(({ estimate }) => finite(estimate?.[key])),
    );
    const least = Math.min(0.5, ...[...(low ?? []), ...(value ?? [])].filter(Number.isFinite));
    const roomy = width >= 440; // Otherwise the figures are left to the table beneath.
    const left = { frameAnchor: "left", dx: -marginLeft, y: "y" } as const;
    return {
      ...frame(width, height * LINE_HEIGHT + 30),
      marginTop: 8,
      marginBottom: 28,
      marginLeft,
      marginRight: roomy ? TEXT_WIDTH : 12,
      x: xAxis("", { domain: [least, 1], nice: true, ticks: 4, label: null }),
      y: { axis: null, domain: [height - 0.4, -0.5] },
      marks: [
        Plot.text(headings, { ...left, text: "text", fontWeight: 600, fill: INK, ...HALO }),
        Plot.text(lines, { ...left, text: ({ label }) => shorten(label, marginLeft - 4) }),
        Plot.ruleY(lines, { y: "y", x1: low, x2: high, stroke: "colour", strokeWidth: 2 }),
        Plot.dot(lines, { y: "y", x: value, fill: "colour", symbol: "square", r: 4 }),
        Plot.text(roomy ? lines : [], {
          y: "y",
          text: "text",
          frameAnchor: "right",
          dx: TEXT_WIDTH,
          fill: MUTED,
        }),
      ],
      color: { type: "identity" },
    };
  },
  notes: ({ split }) => [split.table.note].filter(Boolean),
  numbers: ({ split }) => split.table,
};

export const overlaidRoc: Drawing<Data> = {
  draw({ split }, width) {
    const drawn = split.groups.flatMap(({ curve, label, n }, place) =>
      curve ? { curve, label: withSize(label, n), line: series(place) } : [],
    );
    const key = drawn.map(({ label, line }) => ({ label, ...line }));
    const marks = drawn.map(({ curve, line }) => Plot.line([...rocPoints(curve), [0, 0]], line));
    return rocPlot(Math.min(width, 420), key, marks);
  },
  numbers: ({ split }) => ({
    columns: [t("Subgroup"), t("Sensitivity"), t("Specificity")],
    rows: split.groups.flatMap(
      ({ label, curve }) =>
        curve?.sensitivity.map((sensitivity, n) => [
          label,
          coordinate(sensitivity),
          coordinate(curve.specificity[n]),
        ]) ?? [],
    ),
  }),
};
