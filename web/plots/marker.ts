// A marker's ROC curve and its two distributions.

import * as Plot from "@observablehq/plot";
import type {
  AccuracyTable,
  CutoffPoint,
  DrawnCurve,
  FittedCurve,
  MarkerSpread,
} from "../generated/questions";
import { number } from "../language/numbers";
import { t } from "../language/text";
import {
  COLOURS,
  complement,
  coordinate,
  type Drawing,
  HALO,
  INK,
  keyed,
  rocPlot,
  rocPoints,
  series,
  shorten,
  spot,
  steps,
  swatch,
  type XY,
  xAxis,
  yTitle,
  zip,
} from "./kit";

/** A point's line in a key. Keys stand above the frame, where none can be taken for a point. */
export const pointKey = (label: string, stroke = INK, shape = "round") =>
  swatch(label, stroke, shape, 10);

export const ruleText = ({ rule }: CutoffPoint) => t("Positive when {rule}", { rule });

/** Cut-off values along a curve, as many as have room. None stands by the point `selected`. */
export function cutoffLabels(
  points: XY[],
  values: number[],
  texts: string[],
  selected: XY[],
  span: XY = [1, 1],
  fill = INK,
): Plot.Markish {
  const kept: number[] = [];
  const apart = ([x, y]: XY, [u, v]: XY = [0, 0]) =>
    Math.hypot((x - u) / span[0], (y - v) / span[1]) > 0.2;
  points.forEach((point, n) => {
    const inside = point[0] < 0.88 * span[0] && Math.abs(point[1]) > 0.06 * span[1];
    const others = [...selected, ...kept.map((other) => points[other])];
    if (inside && others.every((other) => apart(point, other))) kept.push(n);
  });
  const at = { x: (n: number) => points[n]?.[0], y: (n: number) => points[n]?.[1] };
  const text = (n: number) =>
    (texts[n]?.length ?? 0) > 8 ? `≈${coordinate(values[n])}` : texts[n];
  return [
    Plot.dot(kept, { ...at, r: 2.5, fill }),
    Plot.text(kept, {
      ...at,
      text,
      dx: 6,
      dy: 10,
      textAnchor: "start",
      fill,
      fontSize: 11,
      ...HALO,
    }),
  ];
}

/** A curve's name in a key, with the number of its patients. */
export const withSize = (name: string, n: number) => t("{name} (n = {n})", { name, n });

interface RocData {
  curves: DrawnCurve[];
  /** The selected marker's curve, whose cut-offs are labelled. */
  chosen: DrawnCurve | undefined;
  /** It has each curve's cut-off, and the yes/no tests. */
  table: AccuracyTable | undefined;
  fits: (FittedCurve | null)[] | undefined;
}

/** The table's row for each curve. */
const onCurves = (table: AccuracyTable | undefined) =>
  (table?.markers ?? []).filter(({ held_out }) => !held_out);

const PALE = { strokeWidth: 5, strokeOpacity: 0.28 };

export const rocCurves: Drawing<RocData> = {
  draw({ curves, chosen, table, fits }, width) {
    const tests = table?.tests ?? [];
    const spots = onCurves(table).map(({ at, finding }) =>
      at && finding ? zip(complement([at.point.specificity]), [at.point.sensitivity]) : [],
    );
    const points = tests.flatMap(({ rates, ...test }, n) =>
      rates ? [{ ...test, at: [1 - rates[1], rates[0]] as XY, ...series(curves.length + n) }] : [],
    );
    const differ = new Set([...curves, ...points].map(({ n }) => n)).size > 1;
    const label = ({ name, n }: { name: string; n: number }) => (differ ? withSize(name, n) : name);
    const key = [
      ...curves.map((curve, n) => ({ label: label(curve), ...series(n) })),
      ...points.map((test) => pointKey(label(test), test.stroke)),
      ...(fits ? [{ label: t("Binormal fit"), stroke: INK, ...PALE }] : []),
    ];
    const shown = chosen ? curves.indexOf(chosen) : -1;
    const taken = [...spots.flat(), ...points.map(({ at }) => at)];
    const { stroke } = series(shown);
    return rocPlot(width, key, [
      fits?.map(
        (fit, n) => fit && Plot.line(rocPoints(fit), { stroke: series(n).stroke, ...PALE }),
      ),
      curves.map((each, n) => Plot.line([...rocPoints(each), [0, 0]], series(n))),
      chosen && cutoffLabels(rocPoints(chosen), chosen.values, chosen.texts, taken, [1, 1], stroke),
      points.map(({ at, stroke }) => spot([at], stroke, "diamond")),
      Plot.text(spots[shown] ?? [], {
        text: () => shorten(onCurves(table)[shown]?.at?.rule ?? "", 110),
        dx: 8,
        dy: 12,
        textAnchor: "start",
        fill: stroke,
        fontWeight: 700,
        ...HALO,
      }),
      spots.map((each, n) => spot(each, series(n).stroke)),
    ]);
  },
  notes: ({ curves, table }) => {
    const rules = onCurves(table).flatMap(({ at, finding }, n) =>
      at && finding ? [`${curves[n]?.name} ${at.rule}`] : [],
    );
    return rules.length ? [t("Dots mark the cut-offs: {rules}.", { rules: rules.join("; ") })] : [];
  },
  numbers: ({ curves, table }) => ({
    columns: [t("Marker"), t("Cut-off"), t("Sensitivity"), t("Specificity")],
    rows: [
      ...(table?.tests ?? []).flatMap(({ name, rates }) =>
        rates ? [[name, "–", ...rates.map((x) => coordinate(x))]] : [],
      ),
      ...curves.flatMap((curve) =>
        curve.texts.map((text, n) => [
          curve.name,
          text,
          coordinate(curve.sensitivity[n]),
          coordinate(curve.specificity[n]),
        ]),
      ),
    ],
  }),
};

/** The selected cut-off, on any plot whose x is the marker. */
export function cutoffRule(at: CutoffPoint | undefined): Plot.Markish {
  return at && Plot.ruleX([at.value], { stroke: INK, strokeWidth: 2, clip: true });
}

/** Grades and titres are ticked by their own names, never by the numbers that stand for them. */
export function markerAxis(
  label: string,
  curve: DrawnCurve,
  span: number[],
  log: boolean,
  width: number,
): Plot.ScaleOptions {
  const most = width < 480 ? 4 : 7;
  const every = Math.ceil(curve.values.length / (most + 1));
  return xAxis(curve.unit ? `${label} (${curve.unit})` : label, {
    type: log ? "log" : "linear",
    domain: [Math.min(...span), Math.max(...span)],
    ticks: most,
    ...(log && { ticks: logTicks(span, most) }),
    ...(curve.named && {
      ticks: curve.values.filter((_, n) => n % every === 0),
      tickFormat: (value: number) => curve.texts[curve.values.indexOf(value)],
    }),
  });
}

/** Round values within `span`, as many to each power of ten as there is room for. */
function logTicks(span: number[], most: number): number[] | number {
  const [low, high] = [Math.min(...span), Math.max(...span)];
  const first = Math.floor(Math.log10(low));
  const powers = steps(Math.ceil(Math.log10(high)) - first + 1).map((n) => 10 ** (first + n));
  const [fine = [], coarse = []] = [[1, 2, 5], [1]].map((leads) =>
    powers
      .flatMap((power) => leads.map((lead) => lead * power))
      .filter((x) => x >= low && x <= high),
  );
  if (fine.length < 2) return most;
  if (fine.length <= most + 1) return fine;
  return coarse.filter((_, n) => n % Math.ceil(coarse.length / most) === 0);
}

const groupLooks = () =>
  [
    { key: "diseased", label: t("With the disease"), colour: COLOURS.positive, dashes: "none" },
    { key: "healthy", label: t("Without it"), colour: COLOURS.negative, dashes: "6 3" },
  ] as const;

const pen = ({ colour, dashes }: { colour: string; dashes: string }) => ({
  stroke: colour,
  strokeDasharray: dashes,
  strokeWidth: 2,
});

interface DistributionData {
  curve: DrawnCurve;
  groups: MarkerSpread;
  at: CutoffPoint | undefined;
  dots: boolean;
}

export const distributions: Drawing<DistributionData> = {
  draw({ curve: drawn, groups, at, dots }, width) {
    const scatter = (n: number) => ((n * 0.618034) % 1) * 0.7 - 0.35; // Even, and the same each time.
    const looks = groupLooks();
    const label = ({ key, label: group }: (typeof looks)[number]) => {
      const { n, dots: shown } = groups[key];
      return dots && shown.length < n
        ? t("{group} ({n}, as {shown} quantiles)", { group, n, shown: shown.length })
        : `${group} (${number(n)})`;
    };
    const marks = looks.map((group, row) => {
      const { dots: values, density } = groups[group.key];
      const curve = zip(groups.grid, density);
      return dots
        ? [
            Plot.dot(values, {
              x: values,
              y: (_, n) => 1 - row + scatter(n),
              r: 2.4,
              fill: group.colour,
              fillOpacity: 0.6,
            }),
            Plot.text([label(group)], {
              y: 1.5 - row,
              frameAnchor: "left",
              dx: 2,
              dy: 2,
              fill: group.colour,
              fontWeight: 600,
              ...HALO,
            }),
          ]
        : [
            Plot.areaY(curve, { x: "0", y: "1", fill: group.colour, fillOpacity: 0.16 }),
            Plot.line(curve, pen(group)),
          ];
    });
    const key = dots ? [] : looks.map((group) => ({ label: label(group), ...pen(group) }));
    return keyed(width, 280, key, {
      marginLeft: 16,
      x: markerAxis(drawn.name, drawn, groups.grid, groups.log, width),
      y: { axis: null, ...(dots && { domain: [-0.5, 1.6] }) },
      marks: [cutoffRule(at), marks, at && yTitle(ruleText(at), 16)],
    });
  },
  numbers: ({ groups }) => ({
    columns: [t("Group"), t("Patients"), t("Lower quartile"), t("Median"), t("Upper quartile")],
    rows: groupLooks().map(({ key, label }) => [
      label,
      number(groups[key].n),
      ...groups[key].quartiles,
    ]),
  }),
};
