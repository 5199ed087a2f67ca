// The probability of disease after each result, against the prior.
import * as Plot from "@observablehq/plot";
import type { Curves, ResultCurve, TestAnswers } from "../generated/questions";
import { t } from "../language/text";
import {
  clamp,
  type Drawing,
  diagonal,
  expit,
  frame,
  HALO,
  INK,
  type LegendEntry,
  legendRows,
  logit,
  MUTED,
  PERCENT,
  percentTick,
  series,
  spot,
  steps,
  type XY,
  xAxis,
  yAxis,
  yTitle,
} from "./kit";
import { headline, resultLine, SIDES } from "./results";

const DECADES = [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999];
export const PRIOR_REACH = logit(0.9999);

/** Both axes in probability, or both in log odds, where the curves are straight and rare diseases have room. */
function axes(logOdds: boolean, width: number, points: XY[], legendLines = 0) {
  const place = logOdds ? (p: number) => clamp(logit(p), -40, 40) : (p: number) => p;
  const scale = (axis: 0 | 1, sparse: boolean): Plot.ScaleOptions => {
    if (!logOdds) return PERCENT;
    const least = Math.min(1e-4, ...points.map((point) => point[axis]).filter((p) => p > 0));
    const ticks = DECADES.filter((p) => p * 10 > least * 1.001);
    const fromMiddle = (p: number) => Math.abs(DECADES.indexOf(p) - DECADES.indexOf(0.5));
    const kept = sparse
      ? ticks.filter((p) => fromMiddle(p) % (ticks.length > 9 ? 3 : 2) === 0)
      : ticks;
    return {
      domain: [logit(ticks[0] ?? 1e-8), PRIOR_REACH],
      ticks: kept.map(logit),
      tickFormat: (x) => percentTick(expit(x)),
    };
  };
  const marginLeft = logOdds ? 70 : 46;
  const title = logOdds
    ? t("Probability before the test (log-odds scale)")
    : t("Probability before the test");
  const options: Plot.PlotOptions = {
    ...frame(width, clamp(width * 0.8, 270, 340), legendLines),
    marginLeft,
    x: xAxis(title, scale(0, width < 560)),
    y: yAxis(scale(1, false)),
  };
  const line = (priors: number[], values: number[]) =>
    priors.map((prior, n): XY => [place(prior), place(values[n] ?? 0)]);
  return {
    place,
    line,
    options,
    backdrop: [diagonal(place(0), place(1)), yTitle(t("Probability after the result"), marginLeft)],
  };
}

/** The result's name, and whether its line is only a confidence limit. */
function named({ label, bound }: ResultCurve): string {
  if (bound === "lower") return t("{result}, at least", { result: label });
  return bound ? t("{result}, at most", { result: label }) : label;
}

const tabulated = (curves: Curves) =>
  curves.texts.map((prior, n) => [prior, ...curves.results.map(({ texts }) => texts[n] ?? "–")]);

export interface CurvesData {
  curves: Curves;
  /** What the bands are. */
  limits: string;
  test: TestAnswers | null | undefined;
  thresholds: { value: number; text: string }[];
  logOdds: boolean;
  notes: string[];
}

type Axes = ReturnType<typeof axes>;

/** Draws each threshold as a line across. */
function thresholdMarks(lines: CurvesData["thresholds"], { place }: Axes) {
  return lines.map(({ value, text }) => [
    Plot.ruleY([place(value)], { stroke: MUTED, strokeDasharray: "6 3", clip: true }),
    Plot.text([text], {
      y: place(value),
      frameAnchor: "right",
      dx: -3,
      dy: value > 0.9 ? 10 : -9,
      fill: MUTED,
      ...HALO,
      clip: true,
    }),
  ]);
}

/** A key of one or two columns. */
function inColumns(entries: LegendEntry[], columns: number, width: number): Plot.RenderFunction[] {
  const rows = Math.ceil(entries.length / columns);
  return steps(columns).map((n) => (...context) => {
    const column = legendRows(entries.slice(n * rows, (n + 1) * rows), width / columns)(...context);
    column?.setAttribute("transform", `translate(${n * Math.min(width / 2, 200)})`);
    return column;
  });
}

interface Readout {
  at: XY;
  text: string;
  colour: string;
}

/** Each answer beside its point, moved apart where they would overlap. */
function readouts(points: Readout[], { options }: Axes): Plot.Markish {
  const [bottom = 0, top = 1] = [...(options.y?.domain ?? [])];
  const [left = 0, right = 1] = [...(options.x?.domain ?? [])];
  const height = (options.height ?? 0) - (options.marginTop ?? 0) - (options.marginBottom ?? 0);
  const gap = (15 * (top - bottom)) / height;
  let last = bottom;
  return [...points]
    .sort((a, b) => a.at[1] - b.at[1])
    .map(({ at: [x, y], text, colour }, n) => {
      // The curves rise to the right, so the room is below them, except at the floor.
      const clear = y < bottom + 1.5 * gap ? y + gap : y - 0.6 * gap;
      last = Math.min(
        Math.max(clear, last + gap * (n ? 1 : 0.7)),
        top - gap * (points.length - n - 0.5),
      );
      const side = x > left + 0.7 * (right - left) ? -1 : 1;
      return Plot.text([[x, last]], {
        text: () => text,
        dx: 11 * side,
        textAnchor: side < 0 ? "end" : "start",
        fill: colour,
        fontWeight: 700,
        ...HALO,
      });
    });
}

export const postTestCurves: Drawing<CurvesData> = {
  draw({ curves, test, thresholds, logOdds }, width) {
    const from = test?.start?.value ?? null;
    const answers = (test?.on_curves ? test.results : []).flatMap(({ side, probability, words }) =>
      from !== null && probability !== null ? { side, words, at: [from, probability] as XY } : [],
    );
    const columns = curves.results.every((curve) => named(curve).length * 6.6 + 36 < width / 2)
      ? 2
      : 1;
    const places = answers.map(({ at }) => at);
    const plane = axes(logOdds, width, places, Math.ceil(curves.results.length / columns));
    const { place, line, options, backdrop } = plane;
    const inside = (value: number, scale?: Plot.ScaleOptions | null) => {
      const [low, high] = [...(scale?.domain ?? [])];
      return value >= low - 1e-9 && value <= high + 1e-9;
    };
    const points = answers
      .map(({ side, words, at: [x, y] }) => ({
        side,
        at: [place(x), place(y)] as XY,
        text: headline(words),
        colour: SIDES[side],
      }))
      .filter(({ at: [x, y] }) => inside(x, options.x) && inside(y, options.y));
    const style = (curve: ResultCurve) => resultLine(curve, curves.results);
    const lines = curves.results.map((curve) => [
      curve.low &&
        curve.high &&
        Plot.areaY(curves.priors, {
          x: place,
          y1: curve.low.map(place),
          y2: curve.high.map(place),
          fill: SIDES[curve.side],
          fillOpacity: 0.17,
          clip: true,
        }),
      Plot.line(line(curves.priors, curve.line), { ...style(curve), clip: true }),
    ]);
    return {
      ...options,
      marks: [
        backdrop,
        from === null ? null : Plot.ruleX([place(from)], { stroke: INK, clip: true }),
        lines,
        thresholdMarks(thresholds, plane),
        points.map(({ at, side, colour }) =>
          spot([at], colour, side === "negative" ? "square" : "circle"),
        ),
        readouts(points, plane),
        inColumns(
          curves.results.map((curve) => ({ label: named(curve), ...style(curve) })),
          columns,
          width,
        ),
      ],
    };
  },
  notes: ({ notes }) => notes,
  numbers: ({ curves, limits }) => ({
    columns: [t("Before"), ...curves.results.map(({ label }) => `${label} (${limits})`)],
    rows: tabulated(curves),
  }),
};

export const overlaidCurves: Drawing<{
  tests: { name: string; curves: Curves }[];
  logOdds: boolean;
}> = {
  draw({ tests, logOdds }, width) {
    const { line, options, backdrop } = axes(logOdds, width, [], tests.length);
    const label = (name: string, { results }: Curves) =>
      results.some(({ bound }) => bound) ? t("At its limit: {name}", { name }) : name;
    const corner = { fill: MUTED, ...HALO };
    return {
      ...options,
      marks: [
        backdrop,
        tests.map(({ curves }, n) =>
          // Thick for a positive: a test that points the wrong way has it under the diagonal.
          curves.results.map((curve) =>
            Plot.line(line(curves.priors, curve.line), {
              ...series(n),
              strokeWidth: curve.side === "positive" ? 2.6 : 1.3,
              clip: true,
            }),
          ),
        ),
        Plot.text([t("Thick: after a positive")], {
          frameAnchor: "top-left",
          dx: 6,
          dy: 6,
          ...corner,
        }),
        Plot.text([t("Thin: after a negative")], {
          frameAnchor: "bottom-right",
          dx: -6,
          dy: -6,
          ...corner,
        }),
        legendRows(
          tests.map(({ name, curves }, n) => ({ label: label(name, curves), ...series(n) })),
          width,
        ),
      ],
    };
  },
  numbers: ({ tests }) => ({
    columns: [t("Test"), t("Result"), t("Before"), t("After (95% CI)")],
    rows: tests.flatMap(({ name, curves }) =>
      curves.results.flatMap(({ label, texts }) =>
        texts.map((after, n) => [name, label, curves.texts[n] ?? "", after]),
      ),
    ),
  }),
};
