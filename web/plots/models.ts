// A model's calibration, and decision curves.

import * as Plot from "@observablehq/plot";
import type { BenefitPlot, RiskGroup, WordedTable } from "../generated/questions";
import { t } from "../language/text";
import {
  coordinate,
  type Drawing,
  diagonal,
  frame,
  INK,
  keyed,
  MUTED,
  percentTick,
  series,
  xAxis,
  yAxis,
  yTitle,
  zip,
} from "./kit";

const RISK_TOPS = [0.05, 0.1, 0.2, 0.4, 0.6];

export const calibration: Drawing<{ groups: RiskGroup[]; table: WordedTable }> = {
  draw({ groups }, width) {
    const points = groups.map(({ predicted, observed: { value, low, high } }) => ({
      x: predicted,
      y: Number(value),
      low: Number(low),
      high: Number(high),
    }));
    const most = Math.max(...points.flatMap(({ x, high }) => [x, high]));
    const top = RISK_TOPS.find((risk) => risk >= most) ?? 1;
    const scale = { domain: [0, top], ticks: 5, tickFormat: percentTick };
    const side = Math.min(width, 400);
    return {
      ...frame(side, side - 24),
      x: xAxis(t("Predicted risk"), scale),
      y: yAxis(scale),
      marks: [
        yTitle(t("Observed risk")),
        diagonal(0, top),
        Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: series(0).stroke }),
        Plot.dot(points, { x: "x", y: "y", fill: series(0).stroke, r: 4 }),
      ],
    };
  },
  notes: ({ table }) => [table.note],
  numbers: ({ table }) => table,
};

export const decisionCurves: Drawing<BenefitPlot> = {
  draw({ thresholds, curves, treat_all, low, high }, full) {
    const width = Math.min(full, 640);
    const lines = [
      ...curves.map((curve, n) => ({ ...curve, pen: series(n) })),
      { ...treat_all, pen: { stroke: MUTED, strokeWidth: 1 } },
    ];
    const none = { stroke: INK, strokeWidth: 1.5 };
    const key = [
      ...lines.map(({ label, pen }) => ({ label, ...pen })),
      { label: t("Treat none"), ...none },
    ];
    return keyed(width, 300, key, {
      x: xAxis(t("Threshold: the risk at which to act"), {
        domain: [0, Math.max(...thresholds)],
        ticks: 5,
        tickFormat: percentTick,
      }),
      y: yAxis({ domain: [low, high], ticks: 5 }),
      marks: [
        yTitle(t("Net benefit")),
        Plot.ruleY([0], none),
        lines.map(({ values, pen }) => Plot.line(zip(thresholds, values), { ...pen, clip: true })),
      ],
    });
  },
  notes: ({ note }) => [note],
  numbers({ thresholds, curves, treat_all }) {
    const lines = [...curves, treat_all];
    return {
      columns: [t("Threshold"), ...lines.map(({ label }) => label)],
      rows: thresholds.map((threshold, n) => [
        percentTick(threshold),
        ...lines.map(({ values }) => coordinate(values[n])),
      ]),
    };
  },
};
