// A test's definition: all that is ever stored or put in a link. It has no place for a prior.
import { blank, pick } from "../documents/fields";
import { type Entry, entryOf } from "./entry";

/** The texts that a user writes about a test. */
export const TEXT_FIELDS = [
  "name",
  "condition",
  "population",
  "cutoff",
  "caution",
  "source",
] as const;
/** The fields that hold one of a few values. Each may also be empty. */
export const CHOICES = {
  kind: ["bedside", "laboratory", "imaging", "procedure"],
  role: ["rule-out", "rule-in", "both", "clue"],
  /** A prediction interval is for a new setting, and is not a confidence interval. */
  limits: ["prediction"],
} as const;
/** Tests that have the same `measurement` count as one. */
export const ABOUT_FIELDS = [...TEXT_FIELDS, "kind", "role", "limits", "measurement"] as const;
export const MAX_TEXT = 1000;

type Choices = { -readonly [K in keyof typeof CHOICES]: (typeof CHOICES)[K][number] | "" };
export type About = Record<(typeof TEXT_FIELDS)[number] | "measurement", string> & Choices;
export interface Definition extends About {
  entry: Entry;
}
/** A definition with its empty texts left out. */
export type PartialDefinition = Partial<Definition> & Pick<Definition, "entry">;

export const aboutOf = (test: Partial<About>): About =>
  pick({ ...blank(ABOUT_FIELDS), ...test }, ABOUT_FIELDS) as About;

export function definitionOf(test: PartialDefinition): Definition {
  return { ...aboutOf(test), entry: entryOf(test.entry) };
}

/** Equal for two tests just when all that is saved of them is equal. */
export const fingerprint = (test: Definition) => JSON.stringify(definitionOf(test));
