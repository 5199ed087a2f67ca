// Fagan's nomogram: a straight line from the prior, through the likelihood ratio, to the answer.

import * as Plot from "@observablehq/plot";
import type { PossibleResult, Start } from "../generated/questions";
import { number } from "../language/numbers";
import { t } from "../language/text";
import {
  type Drawing,
  HALO,
  INK,
  keyLines,
  legend,
  logit,
  percentTick,
  spot,
  steps,
  zip,
} from "./kit";
import { headline, resultLine } from "./results";

interface Data {
  from: Start;
  results: PossibleResult[];
  notes: string[];
}

const halfLog = (ratio: number) => Math.log(ratio) / 2;
const titles = () => [t("Before"), t("Likelihood ratio"), t("After")];

export const nomogram: Drawing<Data> = {
  draw(data, fullWidth) {
    const width = Math.min(fullWidth, 460);
    const start = -logit(data.from.value); // The prior's scale runs downward.
    const results = data.results.map((result) => ({
      ...result,
      style: resultLine(result, data.results),
      end: logit(result.probability ?? Number.NaN),
    }));
    const lines = results.filter(({ end }) => Number.isFinite(start + end));
    const farthest = Math.max(0, ...lines.flatMap(({ end }) => [Math.abs(start), Math.abs(end)]));
    const decades = Math.min(8, Math.max(3, Math.ceil(farthest / Math.LN10)));
    const reach = decades * Math.LN10;
    const rare = [
      ...(decades < 5 ? [0.3, 0.03] : []),
      ...steps(decades).map((n) => 10 ** -(n + 1)),
    ];
    const probabilities = [0.5, ...rare, ...rare.map((p) => 1 - p)];
    const ratios = steps(13)
      .map((n) => 10 ** (n - 6))
      .filter((_, n) => decades < 5 || n % 2 === 0);
    const axis = (
      x: number,
      ticks: number[],
      y: (tick: number) => number,
      text: (tick: number) => string,
      side: number,
    ) => [
      Plot.ruleX([x], { y1: -reach, y2: reach, stroke: INK }),
      Plot.ruleY(ticks, { y, x1: x - 0.03, x2: x + 0.03, stroke: INK }),
      Plot.text(ticks, {
        x,
        y,
        text,
        dx: 9 * side,
        textAnchor: side < 0 ? "end" : "start",
        fill: INK,
        ...HALO,
      }),
    ];
    const key = lines.map(({ label, words, ratio_text, style }) => ({
      label: t("{result}: {answer} (LR {ratio})", {
        result: label,
        answer: headline(words),
        ratio: ratio_text,
      }),
      ...style,
    }));
    const before = t("Before the test: {probability}", { probability: headline(data.from.words) });
    const margin = decades > 4 ? 82 : 56;
    return {
      width,
      height: 426 + 17 * keyLines(key, width),
      marginTop: 50 + 17 * keyLines(key, width),
      marginBottom: 12,
      marginLeft: margin,
      marginRight: margin,
      x: { domain: [0, 2], axis: null },
      y: { domain: [-reach, reach], axis: null },
      marks: [
        lines.map(({ style, end }) => {
          const ends = zip([0, 2], [start, end]);
          const inside = ends.filter(([, y]) => Math.abs(y) <= reach);
          return [Plot.line(ends, { ...style, clip: true }), spot(inside, style.stroke)];
        }),
        axis(0, probabilities, (p) => -logit(p), percentTick, -1),
        axis(1, ratios, halfLog, (r) => number(r, 6), 1),
        axis(2, probabilities, logit, percentTick, 1),
        Plot.text(width < 400 ? [t("Before"), t("LR"), t("After")] : titles(), {
          x: steps(3),
          y: reach,
          dy: -17,
          fontWeight: 600,
        }),
        legend([{ label: before }, ...key], width),
      ],
    };
  },
  notes: ({ notes }) => notes,
  numbers: ({ from, results }) => ({
    columns: [t("Result"), ...titles()],
    rows: results.map(({ label, ratio_text, words }) => [
      label,
      headline(from.words),
      ratio_text || "–",
      headline(words),
    ]),
  }),
};
