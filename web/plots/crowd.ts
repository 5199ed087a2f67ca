// Patients as people: an icon array and a frequency tree.

import * as Plot from "@observablehq/plot";
import type { CrowdGroup, DrawnCrowd, People, PeopleLikeThis } from "../generated/questions";
import { t } from "../language/text";
import {
  COLOURS,
  type Drawing,
  HALO,
  INK,
  keyLines,
  type LegendEntry,
  legend,
  MUTED,
  series,
  sum,
} from "./kit";
import { SIDES } from "./results";

/** People who are drawn alike. */
export interface Part {
  people: People;
  /** With their number. */
  label: string;
  colour: string;
  diseased: boolean;
}

// Those with the disease are solid squares, and the others pale discs.
const style = ({ colour, diseased }: Part) => ({
  stroke: colour,
  strokeLinecap: diseased ? "square" : "round",
  strokeOpacity: diseased ? 1 : colour === SIDES.positive ? 0.5 : 0.3,
});

/** Those with the disease first. Where an accent would serve two results, each takes its own colour. */
export function partsOf(groups: CrowdGroup[]): Part[] {
  const distinct = new Set(groups.map(({ side }) => side)).size === groups.length;
  return [true, false].flatMap((diseased) =>
    groups.map((group, n) => {
      const people = diseased ? group.diseased : group.healthy;
      const words = { n: people.text, result: group.label };
      return {
        people,
        label: diseased
          ? t("{n} with the disease, {result}", words)
          : t("{n} without it, {result}", words),
        colour: distinct ? SIDES[group.side] : series(n).stroke,
        diseased,
      };
    }),
  );
}

/** The current probability as people, with the figure's title. */
export function likeThePatient({ everyone, diseased, healthy }: PeopleLikeThis) {
  const parts: Part[] = [
    {
      people: diseased,
      label: t("{n} with the condition", { n: diseased.text }),
      colour: COLOURS.positive,
      diseased: true,
    },
    {
      people: healthy,
      label: t("{n} without it", { n: healthy.text }),
      colour: MUTED,
      diseased: false,
    },
  ];
  return { figure: t("{n} people like you", { n: everyone.text }), parts };
}

const MOST_ICONS = 1000;

/** Shares the icons among the parts. One of less than an icon's worth gets one icon, made smaller. */
function iconsFor(parts: Part[], each: number, total: number) {
  const icons = parts.map(({ people: { count } }) => ({
    count: count && Math.max(1, Math.round(count / each)),
    scale: Math.sqrt(Math.min(1, count / each)),
  }));
  const largest = icons.reduce((most, part) => (part.count > most.count ? part : most));
  largest.count += total - sum(icons.map(({ count }) => count));
  return icons;
}

export const iconArray: Drawing<{ parts: Part[]; notes: string[] }> = {
  draw({ parts }, fullWidth) {
    const width = Math.min(fullWidth, 560);
    const people = sum(parts.map(({ people }) => people.count));
    // More icons than this would merge into a block, so each then stands for several people.
    const each = 10 ** Math.max(0, Math.ceil(Math.log10(people / MOST_ICONS)));
    const size = Math.ceil(people / each);
    const across = size > 260 ? 50 : 20;
    const down = Math.ceil(size / across);
    const pitch = width / across;
    const key: LegendEntry[] = parts.map((part) => ({
      label: part.label,
      ...style(part),
      strokeWidth: 11,
    }));
    if (each > 1) key.push({ label: t("Each mark stands for {n} people.", { n: each }) });
    const marginTop = 17 * keyLines(key, width) + 8;
    const icons = iconsFor(parts, each, size);
    let next = 0;
    // A row of icons is one dashed line, which draws far faster than its icons would.
    const marks = parts.map((part, n) => {
      const { count = 0, scale = 1 } = icons[n] ?? {};
      const runs = [];
      for (const end = next + count; next < end; ) {
        const length = Math.min(end - next, across - (next % across));
        runs.push({ y: Math.floor(next / across) + 0.5, x: (next % across) + 0.5, length });
        next += length;
      }
      return Plot.ruleY(runs, {
        y: "y",
        x1: "x",
        x2: (run) => run.x + run.length - 0.2,
        ...style(part),
        strokeDasharray: `0.01 ${pitch - 0.01}`,
        strokeWidth: Math.max(2, pitch * 0.78 * scale),
      });
    });
    return {
      width,
      height: marginTop + down * pitch + 1,
      margin: 0,
      marginTop,
      marginBottom: 1,
      x: { domain: [0, across], axis: null },
      y: { domain: [down, 0], axis: null },
      marks: [marks, legend(key, width)],
    };
  },
  notes: ({ notes }) => notes,
  numbers: ({ parts }) => ({ columns: [t("Patients")], rows: parts.map(({ label }) => [label]) }),
};

interface Node {
  people: People;
  text: string;
  x: number;
  level: number;
  from?: number;
  fill?: string;
}

/** Of a test with two results. */
function tree({ everyone, diseased, healthy, groups }: DrawnCrowd): Node[] {
  const meanings: Record<string, string[]> = {
    positive: [t("true"), t("false alarm")],
    negative: [t("missed"), t("true")],
  };
  const leaves = [2, 6].flatMap((from, branch) =>
    groups.map((group, n) => {
      const meaning = meanings[group.key]?.[branch];
      return {
        people: branch ? group.healthy : group.diseased,
        text: meaning ? `${group.label}\n(${meaning})` : group.label,
        x: from - 1 + 2 * n,
        level: 2,
        from,
        fill: SIDES[group.side],
      };
    }),
  );
  return [
    { people: everyone, text: t("such patients"), x: 4, level: 0 },
    { people: diseased, text: t("with the disease"), x: 2, level: 1, from: 4 },
    { people: healthy, text: t("without it"), x: 6, level: 1, from: 4 },
    ...leaves,
  ];
}

export const frequencyTree: Drawing<{ crowd: DrawnCrowd; notes: string[] }> = {
  draw({ crowd }, width) {
    const at = { x: "x", y: "level", fill: (node: Node) => node.fill ?? INK, ...HALO };
    const count = (node: Node) => node.people.text;
    const nodes = tree(crowd);
    return {
      width: Math.min(width, 560),
      height: 270,
      margin: 0,
      marginTop: 14,
      marginBottom: 46,
      x: { domain: [0, 8], axis: null },
      y: { domain: [2, 0], axis: null },
      color: { type: "identity" },
      marks: [
        Plot.link(nodes.slice(1), {
          x1: "from",
          y1: (node) => node.level - 0.69,
          x2: "x",
          y2: (node) => node.level - 0.15,
          stroke: MUTED,
        }),
        Plot.text(nodes, {
          ...at,
          text: count,
          fontSize: (node) => (count(node).length > 8 ? 12 : 18),
          fontWeight: 700,
        }),
        Plot.text(nodes, { ...at, text: "text", lineAnchor: "top", dy: 14, lineHeight: 1.2 }),
      ],
    };
  },
  notes: ({ notes }) => notes,
  numbers: ({ crowd }) => iconArray.numbers({ parts: partsOf(crowd.groups), notes: [] }),
};
