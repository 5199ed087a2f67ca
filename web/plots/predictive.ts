// A marker's predictive values and indices, along its cut-offs.

import * as Plot from "@observablehq/plot";
import type {
  CutoffPoint,
  DrawnCurve,
  PredictiveCurves,
  ProfilePoint,
} from "../generated/questions";
import { t } from "../language/text";
import {
  complement,
  coordinate,
  type Drawing,
  HALO,
  INK,
  keyed,
  MUTED,
  PERCENT,
  percentTick,
  rocPlot,
  series,
  spot,
  type XY,
  xAxis,
  yAxis,
  yTitle,
  zip,
} from "./kit";
import { cutoffLabels, cutoffRule, markerAxis, pointKey, ruleText } from "./marker";

export interface PredictiveData {
  curve: DrawnCurve;
  views: PredictiveCurves;
  at: CutoffPoint | undefined;
  test: ProfilePoint | undefined;
  log: boolean;
}

type Measure = keyof ProfilePoint;

const nameOf = (measure: Measure) =>
  ({
    sensitivity: t("Sensitivity"),
    specificity: t("Specificity"),
    ppv: t("PPV"),
    npv: t("NPV"),
    j: "J",
    psi: t("PSI"),
    nnd: t("1/J, number needed to diagnose"),
    nnp: t("1/PSI, number needed to predict"),
  })[measure];

const along = ({ profile }: PredictiveCurves, measure: Measure) => profile[measure] ?? [];

/** What each of these plots gives as text. */
const described = (measures: Measure[]) => ({
  notes: ({ curve, views }: PredictiveData) => [curve.name, ...views.notes],
  numbers: ({ curve, views }: PredictiveData) => ({
    columns: [t("Cut-off"), ...measures.map(nameOf)],
    rows: curve.texts.map((text, n) => [
      text,
      ...measures.map((measure) => coordinate(along(views, measure)[n])),
    ]),
  }),
});

/** `unified` turns the unified cut-off's J into its height, on the plots that mark it. */
function againstCutoff(
  measures: Measure[],
  y: Plot.ScaleOptions,
  unified?: (j: number) => number,
): Drawing<PredictiveData> {
  return {
    ...described(measures),
    draw({ curve, views, at, test, log }, width) {
      const crossings = unified ? views.unified.map(({ value, j }): XY => [value, unified(j)]) : [];
      const key = [
        ...measures.map((measure, n) => ({ label: nameOf(measure), ...series(n) })),
        ...(unified ? views.unified : []).map(({ rule }) =>
          pointKey(t("Unified cut-off: {rule}", { rule }), MUTED, "square"),
        ),
        ...(test ? [{ label: t("Horizontal lines: the yes/no test") }] : []),
      ];
      const label = t("Cut-off of {name}", { name: curve.name });
      return keyed(width, 280, key, {
        x: markerAxis(label, curve, curve.values, log, width),
        y: yAxis(y),
        marks: [
          at && yTitle(ruleText(at)),
          cutoffRule(at),
          measures.map((measure, n) => [
            Plot.line(zip(curve.values, along(views, measure)), { ...series(n), clip: true }),
            test && Plot.ruleY([test[measure]], { ...series(n), strokeWidth: 1, clip: true }),
          ]),
          spot(crossings, MUTED, "square"),
        ],
      });
    },
  };
}

export const ratesByCutoff = againstCutoff(["sensitivity", "specificity", "ppv", "npv"], PERCENT);
export const indicesByCutoff = againstCutoff(
  ["j", "psi"],
  { zero: true, nice: true, ticks: 5 },
  (j) => j,
);
export const reciprocalsByCutoff = againstCutoff(
  ["nnd", "nnp"],
  { type: "log", domain: [1, 100], ticks: [1, 2, 5, 10, 20, 50, 100], tickFormat: "d" },
  (j) => 1 / j,
);

/** A plot of measures against the complements of others, on which a cut-off is a point. */
export interface Path extends Drawing<PredictiveData> {
  paths(views: PredictiveCurves): XY[][];
}

type Axes = [x: Measure, y: Measure];

const pathOf = (views: PredictiveCurves, [x, y]: Axes) =>
  zip(complement(along(views, x)), along(views, y));

const known = (points: XY[]) => points.filter(([x, y]) => Number.isFinite(x + y));

const placeOf = (point: ProfilePoint | undefined, [x, y]: Axes) =>
  point ? known(zip(complement([point[x]]), [point[y]])) : [];

/** A yes/no test set beside a marker. */
function yesNoTest(points: XY[]): Plot.Markish {
  const fill = "var(--series-4)";
  return [
    Plot.line(points, { stroke: fill, strokeWidth: 1 }),
    spot(points, fill, "diamond"),
    Plot.text(points.slice(0, 1), {
      text: () => t("Yes/no test"),
      dy: -13,
      fill,
      fontWeight: 600,
      ...HALO,
    }),
  ];
}

function path(axes: Axes, xLabel: () => string, filled: boolean): Path {
  return {
    ...described(axes),
    paths: (views) => [pathOf(views, axes)],
    draw({ curve, views, at, test }, width) {
      const line = pathOf(views, axes);
      const all = known([...line, ...placeOf(test, axes)]);
      const span: XY = [
        Math.max(1e-9, ...all.map(([u]) => u)),
        Math.max(0.1, ...all.map(([, v]) => Math.abs(v))),
      ];
      const key = at ? [pointKey(ruleText(at))] : [];
      const shade = { x: "0", y1: 0, y2: "1", fill: series(0).stroke, fillOpacity: 0.12 };
      return keyed(width, 300, key, {
        x: xAxis(xLabel(), { domain: [0, span[0]], nice: true, ticks: 4, tickFormat: percentTick }),
        y: yAxis(filled ? { zero: true, nice: true, ticks: 5 } : PERCENT),
        marks: [
          yTitle(nameOf(axes[1])),
          filled ? Plot.areaY(line, shade) : null,
          Plot.line(line, series(0)),
          cutoffLabels(line, curve.values, curve.texts, placeOf(at?.point, axes), span),
          yesNoTest(placeOf(test, axes)),
          spot(placeOf(at?.point, axes)),
        ],
      });
    },
  };
}

const ROC: Axes = ["specificity", "sensitivity"];
const PV_ROC: Axes = ["npv", "ppv"];

export const pvRoc = path(PV_ROC, () => t("1 − NPV (disease after a negative)"), false);
export const jCurve = path(["specificity", "j"], () => t("1 − specificity (false alarms)"), true);
export const psiCurve = path(["npv", "psi"], () => t("1 − NPV (disease after a negative)"), true);

/** One cut-off is a point on each curve, and a line joins the two. */
export const bothCurves: Path = {
  ...described([...ROC, ...PV_ROC]),
  paths: (views) => [pathOf(views, ROC), pathOf(views, PV_ROC)],
  draw({ views, at, test }, width) {
    const key = [
      { label: t("ROC: sensitivity, 1 − specificity"), ...series(0) },
      { label: t("PV-ROC: PPV, 1 − NPV"), ...series(1) },
      ...(at ? [pointKey(ruleText(at))] : []),
    ];
    const onBoth = (point: ProfilePoint | undefined) =>
      [ROC, PV_ROC].flatMap((axes) => placeOf(point, axes));
    const marks = [
      Plot.line([...pathOf(views, ROC), [0, 0]], series(0)),
      Plot.line(pathOf(views, PV_ROC), series(1)),
      Plot.line(onBoth(at?.point), { stroke: INK, strokeWidth: 1 }),
      yesNoTest(onBoth(test)),
      spot(onBoth(at?.point)),
    ];
    return rocPlot(width, key, marks, [t("1 − specificity, or 1 − NPV"), t("Sensitivity, or PPV")]);
  },
};
