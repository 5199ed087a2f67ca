// How a test's results look, the same in each plot.
import type { PooledFigure, PossibleResult, ProbabilityWords } from "../generated/questions";
import { COLOURS, MUTED, series } from "./kit";

type Result = Pick<PossibleResult, "key" | "side">;

export const SIDES = { ...COLOURS, neutral: MUTED };

/** Its colour is the way that it points. Its dashes tell it from each of the others. */
export function resultLine({ key, side }: Result, all: Result[]) {
  const { strokeDasharray } = series(all.findIndex((other) => other.key === key));
  return { stroke: SIDES[side], strokeWidth: 2.5, strokeDasharray };
}

export const withInterval = ({ value, interval }: PooledFigure) =>
  interval ? `${value} (${interval})` : value;

export const headline = (words: ProbabilityWords | null | undefined) =>
  words ? `${words.qualifier} ${words.figure}`.trim() : "–";
