// Small pieces that the Calculator and the patient's sheet share.

import type { OwnTest } from "../../documents/own-test";
import { definition } from "../../documents/own-test";
import type {
  ChosenTest,
  DescribedTest,
  PossibleResult,
  ProbabilityWords,
} from "../../generated/questions";
import { t } from "../../language/text";
import { withInterval } from "../../plots/results";
import { summarise } from "../../widgets/test-entry";

const SIGNS = { positive: "+", negative: "−", neutral: "·" };

export function Mark({ side }: Pick<PossibleResult, "side">) {
  return (
    <span class="mark" aria-hidden="true">
      {SIGNS[side]}
    </span>
  );
}

/** A probability, as large as its place allows. */
export function Headline({ words }: { words: ProbabilityWords | null | undefined }) {
  const figure = words?.figure ?? "–";
  return (
    <>
      {words?.qualifier && <span class="qualifier">{words.qualifier} </span>}
      <span class="figure" style={{ "--characters": figure.length }}>
        {figure}
      </span>
    </>
  );
}

export const hasKeyboard = () => matchMedia("(hover: hover)").matches;

/** Gives an own test as a question takes it, or nothing if it has been deleted. */
export function chosenTest(own: OwnTest): ChosenTest | undefined {
  const test = definition(own);
  if (!test) return undefined;
  const { entry: typed, name, population, cutoff, caution, source } = test;
  const { kind, role, limits, measurement } = test;
  const unnamed =
    typed.mode === "rebuild"
      ? t("Own test")
      : t("Own test ({figures})", { figures: summarise(typed) });
  const saved = own.kind === "saved" ? own.id : "";
  const about = { population, cutoff, caution, source, kind, role, limits, measurement };
  return { typed, saved, name: name || unnamed, ...about };
}

/** A label and a text. One with no text is left out. */
export type Note = [label: string, text: string | undefined];

/** Gives the lines beneath a saved plot, so that it means the same on its own. */
export function plotNotes(notes: Note[], test: DescribedTest): string[] {
  const measures = test.measures.headline.map((row) => `${row.label} ${withInterval(row)}`);
  const all: Note[] = [...notes, [t("The test's measures"), measures.join("; ")]];
  return all.flatMap(([label, text]) => (text ? `${label}: ${text}` : []));
}
