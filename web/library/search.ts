// The page's search: the library, and the user's own tests. It does no work until it is used.

import { computed } from "@preact/signals";
import { translated } from "../language/text";
import { tests } from "../saved/tests";
import { conditionKey, type Entry, entries, entryById, nameOf } from "./index";
import { type Found, Matcher } from "./matching";

export interface Match extends Pick<Entry, "kind" | "id" | "unit" | "quantity"> {
  /** The condition's key: see `conditionKey`. */
  condition: string;
  /** Both in the page's language. */
  name: string;
  conditionName: string;
  /** The typed words are its name, and not just the start or a part of one. */
  exact: boolean;
}

export type Search = Omit<Found, "matches"> & { matches: Match[] };

const matcher = computed(() => {
  const own = tests.value.map(
    ({ id, name, condition, population, cutoff, source }): Entry => ({
      kind: "saved",
      id,
      condition: conditionKey(condition),
      names: [name],
      more: [condition, population, cutoff, source],
      unit: null,
      tests: [],
      quantity: "",
    }),
  );
  const bilingual = (texts: string[]) => [...new Set([...texts.map(translated), ...texts])];
  return new Matcher([...entries(), ...own], bilingual);
});

/** Builds the index ahead of the first letter. */
export const prepareSearch = () => void matcher.value;

export function search(text: string, present = ""): Search {
  const found = matcher.value.search(text.slice(0, 200), present);
  const ids = new Set(found.matches.map(({ entry }) => entry.kind === "test" && entry.id));
  const matches = found.matches
    // Such a score is ticked in its test's row, so the two are one match.
    .filter(({ entry }) => !entry.tests.some((id) => ids.has(id)))
    .map(({ entry, exact }) => {
      const saved = entry.kind === "saved" && tests.value.find(({ id }) => id === entry.id);
      const { kind, id, condition, unit, quantity } = entry;
      const name = saved ? saved.name : nameOf(entry);
      const home = nameOf(entryById("condition", condition));
      const conditionName = home || (saved ? saved.condition : "");
      return { kind, id, condition, name, conditionName, exact, unit, quantity };
    });
  return { ...found, matches };
}

/** Shows a quantity's cut-offs as one match, since a value picks among them. */
export function byQuantity(matches: Match[]): Match[] {
  return matches.flatMap((match) => {
    const { quantity, condition } = match;
    const alike = matches.filter((x) => x.quantity === quantity && x.condition === condition);
    if (!quantity || alike.length < 2) return match;
    return alike[0] === match ? { ...match, name: translated(quantity) } : [];
  });
}
