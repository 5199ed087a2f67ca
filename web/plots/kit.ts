// What the plots share: their shape as functions, colours, axes and labels.

import * as Plot from "@observablehq/plot";
import type { FittedCurve } from "../generated/questions";
import { number, percent } from "../language/numbers";
import { t } from "../language/text";
import type { Outcome } from "../runtime/outcomes";

/** A plot is a pure function of its data and width, and can also give its numbers as text. */
export interface Drawing<Data> {
  draw(data: Data, width: number): Plot.PlotOptions;
  /** Of a saved plot, where long names need more than the usual. */
  savedWidth?: number;
  /** Lines that a saved plot carries beneath it, so that it means the same on its own. */
  notes?(data: Data): string[];
  numbers(data: Data): { columns: string[]; rows: string[][] };
}

export type XY = [x: number, y: number];

export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const FAINT = "var(--line)";
export const SURFACE = "var(--surface)";
export const COLOURS: Record<Outcome, string> = {
  positive: "var(--positive)",
  negative: "var(--negative)",
};
export const HALO = { stroke: SURFACE, strokeWidth: 4, paintOrder: "stroke" };

const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "12 4"];

/** The nth of several lines differs in dashes too, so that colour is never the only cue. */
export function series(n: number) {
  return {
    stroke: `var(--series-${(n % 6) + 1})`,
    strokeDasharray: DASHES[(n + Math.floor(n / 6)) % 6] ?? "none",
    strokeWidth: 2,
  };
}

export const logit = (p: number) => Math.log(p / (1 - p));
export const expit = (x: number) => 1 / (1 + Math.exp(-x));
export const clamp = (x: number, low: number, high: number) => Math.min(high, Math.max(low, x));
export const steps = (count: number) => Array.from({ length: count }, (_, n) => n);

/** Points from two columns; a missing value leaves a gap in the line. */
export function zip(x: readonly (number | null)[], y: readonly (number | null)[]): XY[] {
  return x.map((value, n) => [value ?? Number.NaN, y[n] ?? Number.NaN]);
}

export const complement = (xs: readonly (number | null)[]) =>
  xs.map((x) => (x === null ? null : 1 - x));

/** For ticks, which are round numbers. It takes no second argument, as Plot passes an index. */
export const percentTick = (p: number) => percent(p);

const numberTick = (x: unknown) => (typeof x === "number" ? number(x, 10) : x);

/** A plotted coordinate, for a plot's table of numbers. */
export function coordinate(x: number | null | undefined): string {
  if (x === null || x === undefined || Number.isNaN(x)) return "–";
  return number(x, Number(x.toPrecision(4)) === 1 ? 12 : 4);
}

const lettersIn = (width: number) => Math.floor(width / 6.6);

export function shorten(text: string, width: number): string {
  const room = lettersIn(width);
  return text.length > room ? `${text.slice(0, room - 1)}…` : text;
}

/** Margins and centred axis titles. `legend` is the number of legend lines above the plot. */
export function frame(width: number, height: number, legend = 0): Plot.PlotOptions {
  const marginTop = legend ? 35 + 17 * legend : 28;
  return {
    width,
    height: height + marginTop,
    marginTop,
    marginRight: 22,
    marginBottom: 44,
    marginLeft: 46,
  };
}

export function xAxis(label: string, scale: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return {
    label,
    labelAnchor: "center",
    labelArrow: "none",
    labelOffset: 38,
    tickFormat: numberTick,
    grid: true,
    ...scale,
  };
}

/** Its title is the `yTitle` mark. */
export function yAxis(scale: Plot.ScaleOptions = {}): Plot.ScaleOptions {
  return { label: null, grid: true, tickFormat: numberTick, ...scale };
}

export const PERCENT: Plot.ScaleOptions = {
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormat: percentTick,
};

/** A framed plot under its key, which is drawn last. */
export function keyed(
  width: number,
  height: number,
  key: LegendEntry[],
  { marks = [], ...options }: Plot.PlotOptions,
): Plot.PlotOptions {
  const framed = frame(width, height, keyLines(key, width));
  return { ...framed, ...options, marks: [...marks, legend(key, width)] };
}

/** A plot in ROC space, with its line of chance. */
export function rocPlot(
  width: number,
  key: LegendEntry[],
  marks: Plot.Markish[],
  [across, up] = [t("1 − specificity (false alarms)"), t("Sensitivity")],
): Plot.PlotOptions {
  const side = Math.min(width, 520);
  const axes = { x: xAxis(across, PERCENT), y: yAxis(PERCENT) };
  return keyed(side, side - 24, key, { ...axes, marks: [yTitle(up), diagonal(), ...marks] });
}

export const rocPoints = (curve: FittedCurve) =>
  zip(complement(curve.specificity), curve.sensitivity);

/** For a plot that is laid out in pixels. */
export const IN_PIXELS: Plot.PlotOptions = {
  margin: 0,
  x: { type: "identity", axis: null },
  y: { type: "identity", axis: null },
};

export const longest = (texts: string[]) => Math.max(0, ...texts.map(({ length }) => length));
export const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

export function diagonal(from = 0, to = 1): Plot.Markish {
  const ends = zip([from, to], [from, to]);
  return Plot.line(ends, { stroke: MUTED, strokeDasharray: "3 4", strokeWidth: 1, clip: true });
}

/** A point that the user's choice puts on a curve. */
export function spot(points: XY[], fill = INK, symbol: Plot.SymbolName = "circle"): Plot.Markish {
  return Plot.dot(points, { fill, symbol, r: 6, stroke: SURFACE, strokeWidth: 2 });
}

export interface LegendEntry {
  label: string;
  stroke?: string;
  strokeWidth?: number;
  strokeDasharray?: string;
  strokeLinecap?: string;
  strokeOpacity?: number;
}

/** A key's line for a dot or, with "square", for a filled area. */
export const swatch = (
  label: string,
  stroke: string,
  strokeLinecap = "round",
  strokeWidth = 11,
) => ({ label, stroke, strokeLinecap, strokeWidth });

/** A long label goes on to a second line, which has no sample of its own. */
function wrapped(entries: LegendEntry[], width: number): LegendEntry[] {
  const room = lettersIn(width - 36);
  return entries.flatMap(({ label, ...line }) => {
    const gap = label.length > room ? label.lastIndexOf(" ", room) : -1;
    if (gap < 1) return [{ label, ...line }];
    return [{ label: label.slice(0, gap), ...line }, { label: label.slice(gap + 1) }];
  });
}

export const keyLines = (entries: LegendEntry[], width: number) => wrapped(entries, width).length;

/** A key in the top margin, `keyLines` high. It is part of the SVG, so a saved plot keeps it. */
export const legend = (entries: LegendEntry[], width: number) =>
  legendRows(wrapped(entries, width), width);

/** A key of one line for each entry. */
export function legendRows(entries: LegendEntry[], width: number): Plot.RenderFunction {
  return (_index, _scales, _values, _dimensions, { document }) => {
    const element = (name: string, attributes: Record<string, string | number | undefined>) => {
      const node = document.createElementNS("http://www.w3.org/2000/svg", name);
      for (const [key, value] of Object.entries(attributes)) {
        if (value !== undefined)
          node.setAttribute(
            key.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`),
            `${value}`,
          );
      }
      return node;
    };
    const group = element("g", { textAnchor: "start" });
    entries.forEach(({ label, ...line }, n) => {
      const y = 9 + 17 * n;
      const [x1, x2] = line.strokeLinecap ? [16, 16.01] : [4, 28];
      const text = element("text", { x: 34, y: y + 4 });
      text.textContent = shorten(label, width - 36);
      group.append(element("line", { x1, x2, y1: y, y2: y, ...line }), text);
    });
    return group;
  };
}

/** A y-axis title that stays just above the frame, under any legend. */
export function yTitle(label: string, marginLeft = 46): Plot.Markish {
  return Plot.text([label], { frameAnchor: "top-left", dx: 3 - marginLeft, dy: -23 });
}
