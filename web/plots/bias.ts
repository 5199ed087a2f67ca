// Signs of bias in a review: Deeks's funnel plot, and the QUADAS-2 judgements by domain.

import * as Plot from "@observablehq/plot";
import type { FunnelPlot, RiskOfBias } from "../generated/questions";
import { number } from "../language/numbers";
import { t } from "../language/text";
import {
  COLOURS,
  coordinate,
  type Drawing,
  FAINT,
  IN_PIXELS,
  INK,
  keyed,
  SURFACE,
  steps,
  sum,
  xAxis,
  yAxis,
  yTitle,
} from "./kit";

const axisTitles = () => [t("Diagnostic odds ratio"), t("1 ÷ √(effective sample size)")] as const;

export const funnel: Drawing<{ plot: FunnelPlot }> = {
  draw({ plot: { points, line } }, full) {
    const width = Math.min(full, 520);
    const [across, down] = axisTitles();
    const fitted = { stroke: COLOURS.positive, strokeWidth: 1.5, strokeDasharray: "6 4" };
    const key = [{ label: t("Weighted regression"), ...fitted }];
    const powers = points.map(({ odds_ratio }) => Math.log10(odds_ratio));
    const [first, last] = [Math.floor(Math.min(...powers)), Math.ceil(Math.max(...powers))];
    const stride = Math.ceil((last - first) / (width / 80)) || 1;
    const ticks = steps(Math.floor((last - first) / stride) + 1)
      .flatMap((n) =>
        (last - first > 2 ? [1] : [1, 2, 5]).map((x) => x * 10 ** (first + n * stride)),
      )
      .filter((x) => x <= 10 ** last);
    const at = { x: "odds_ratio", y: "inverse_root" };
    return keyed(width, 300, key, {
      x: xAxis(across, { type: "log", domain: [10 ** first, 10 ** last], ticks }),
      y: yAxis({ reverse: true, zero: true, nice: true, ticks: 5 }),
      marks: [
        yTitle(down),
        Plot.line(line, { ...at, ...fitted, clip: true }),
        Plot.dot(points, { ...at, fill: COLOURS.negative, stroke: SURFACE, r: 4.5, title: "name" }),
      ],
    });
  },
  notes: ({ plot }) => [plot.sentence],
  numbers: ({ plot }) => ({
    columns: [t("Study"), ...axisTitles()],
    rows: plot.points.map((x) => [x.name, coordinate(x.odds_ratio), coordinate(x.inverse_root)]),
  }),
};

// Low, unclear, high and not judged. Each part also says its count, and they keep this order.
const LOOKS = [COLOURS.negative, "var(--caution-ground)", COLOURS.positive, FAINT].map(
  (fill, n) => ({ fill, ink: n % 2 ? INK : SURFACE }),
);
const [TITLE, BAR, GAP] = [18, 20, 8];

/** Laid out in pixels, with each domain's name over its bar, which suits a phone. */
export const judgementBars: Drawing<{ quality: RiskOfBias }> = {
  draw({ quality: { domains, judgements } }, full) {
    const width = Math.min(full, 520);
    const key = judgements.map((label, n) => ({ label, y: 9 + 17 * n, ...LOOKS[n] }));
    const labels: { text: string; y: number; heading: boolean }[] = [];
    let y = 17 * key.length;
    const parts = domains.flatMap(({ heading, name, counts }, n) => {
      const opens = heading !== domains[n - 1]?.heading;
      if (opens) labels.push({ text: heading, y: y + GAP + TITLE / 2, heading: true });
      y += opens ? TITLE + GAP : 0;
      labels.push({ text: name, y: y + TITLE / 2, heading: false });
      const top = y + TITLE;
      y = top + BAR + GAP / 2;
      const x = (end: number) => 1 + ((width - 2) * sum(counts.slice(0, end))) / sum(counts);
      const bar = { top, bottom: top + BAR };
      return counts.map((count, k) => ({ count, x1: x(k), x2: x(k + 1), ...bar, ...LOOKS[k] }));
    });
    const filled = parts.filter(({ count }) => count);
    const roomy = parts.filter(({ x1, x2 }) => x2 - x1 > 14);
    const edge = { stroke: "var(--edge)", strokeWidth: 0.75 };
    const left = { textAnchor: "start" } as const;
    return {
      width,
      height: y,
      ...IN_PIXELS,
      color: { type: "identity" },
      marks: [
        Plot.dot(key, { x: 8, y: "y", symbol: "square", r: 6, fill: "fill", ...edge }),
        Plot.text(key, { x: 20, y: "y", text: "label", ...left }),
        [true, false].map((bold) =>
          Plot.text(
            labels.filter(({ heading }) => heading === bold),
            { x: 0, y: "y", text: "text", fontWeight: bold ? 700 : 400, ...left },
          ),
        ),
        Plot.rect(filled, { x1: "x1", x2: "x2", y1: "top", y2: "bottom", fill: "fill", ...edge }),
        Plot.text(roomy, {
          x: ({ x1, x2 }) => (x1 + x2) / 2,
          y: ({ top }) => top + BAR / 2,
          text: ({ count }) => number(count, 10),
          fill: "ink",
        }),
      ],
    };
  },
  notes: ({ quality }) => [quality.sentence, quality.table.note ?? ""].filter(Boolean),
  numbers: ({ quality: { domains, judgements } }) => ({
    columns: [t("Domain"), ...judgements],
    rows: domains.map(({ heading, name, counts }) => [
      `${heading}: ${name}`,
      ...counts.map((count) => number(count, 10)),
    ]),
  }),
};
