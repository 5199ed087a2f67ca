// The Learn view's two simulations.

import * as Plot from "@observablehq/plot";
import type { CriteriaReply, PrevalenceReply } from "../generated/questions";
import { number } from "../language/numbers";
import { t } from "../language/text";
import {
  COLOURS,
  coordinate,
  type Drawing,
  frame,
  INK,
  keyed,
  MUTED,
  PERCENT,
  SURFACE,
  xAxis,
  yAxis,
  yTitle,
  zip,
} from "./kit";

export const bandName = (band: number) =>
  t("J {low} to {high}", { low: number(band / 10), high: number((band + 1) / 10) });

interface PanelData {
  simulation: PrevalenceReply;
  measure: string;
  label: string;
  band: number;
}

const middles = (edges: number[]) => edges.slice(1).map((edge, n) => (edge + (edges[n] ?? 0)) / 2);

export const prevalencePanel: Drawing<PanelData> = {
  draw({ simulation, measure, label, band }, width) {
    const edges = simulation.prevalence_edges;
    const bins = (simulation.counts[measure]?.[band] ?? []).flatMap((column, x) =>
      column.flatMap((count, y) => {
        const [y1, y2] = [y / column.length, (y + 1) / column.length];
        return count ? { x1: edges[x], x2: edges[x + 1], y1, y2, count } : [];
      }),
    );
    const means = (simulation.means[measure] ?? []).map((values) => zip(middles(edges), values));
    const key = [
      {
        label: t("Mean for {band}, over its tables", { band: bandName(band) }),
        stroke: INK,
        strokeWidth: 3,
      },
      { label: t("Means of the other bands"), stroke: MUTED },
    ];
    return keyed(width, 250, key, {
      x: xAxis(t("Prevalence"), { ...PERCENT, grid: false }),
      y: yAxis({ ...PERCENT, grid: false }),
      opacity: { type: "sqrt", range: [0, 0.85] },
      marks: [
        yTitle(label),
        Plot.rect(bins, {
          x1: "x1",
          x2: "x2",
          y1: "y1",
          y2: "y2",
          fill: COLOURS.negative,
          fillOpacity: "count",
          shapeRendering: "crispEdges",
        }),
        means.map((line) => Plot.line(line, { stroke: MUTED, strokeWidth: 0.8 })),
        [SURFACE, INK].map((stroke, n) =>
          Plot.line(means[band], { stroke, strokeWidth: n ? 3 : 5 }),
        ),
      ],
    });
  },
  numbers: ({ simulation, measure }) => ({
    columns: [
      t("Prevalence"),
      ...(simulation.means[measure] ?? []).map((_, band) =>
        t("Mean, {band}", { band: bandName(band) }),
      ),
    ],
    rows: middles(simulation.prevalence_edges).map((x, n) =>
      [x, ...(simulation.means[measure] ?? []).map((means) => means[n])].map(coordinate),
    ),
  }),
};

function rowsOf({ results, words }: CriteriaReply, shape: string) {
  return results
    .map((result, n) => ({ ...result, words: words[n] ?? [] }))
    .filter((row) => row.shape === shape);
}

export const criteriaPanel: Drawing<{ simulation: CriteriaReply; shape: string }> = {
  draw({ simulation, shape }, width) {
    const rows = rowsOf(simulation, shape);
    const y = rows.map((row) => row.words[0]);
    return {
      ...frame(width, 210),
      marginTop: 6,
      marginLeft: 132,
      x: xAxis(t("Chosen minus true cut-off"), { nice: true, ticks: 4 }),
      y: { domain: y, label: null, tickSize: 0 },
      marks: [
        Plot.ruleX([0], { stroke: INK }),
        Plot.ruleY(rows, { y, x1: "low", x2: "high", stroke: COLOURS.negative, strokeWidth: 2 }),
        Plot.dot(rows, { y, x: "bias", fill: COLOURS.negative, r: 4.5 }),
      ],
    };
  },
  numbers: ({ simulation, shape }) => ({
    columns: [t("Criterion"), t("True cut-off"), t("Bias"), t("Spread (SD)")],
    rows: rowsOf(simulation, shape).map((row) => row.words),
  }),
};
