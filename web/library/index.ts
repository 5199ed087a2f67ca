// The names of all that the library holds. The figures stay with Python, which loads them on need.
import { ENTRIES, KEYS } from "../generated/library";
import { type Locale, locale } from "../language/locale";
import { translated } from "../language/text";

/** As `youden.library.matching.Entry`. Its texts are English. */
export interface Entry {
  kind: "condition" | "score" | "test" | "saved";
  id: string;
  condition: string;
  /** Its own name, then its synonyms. */
  names: string[];
  more: string[];
  /** Null unless it takes a value. */
  unit: string | null;
  /** Those that a score's totals are results of. */
  tests: string[];
  /** What it is a cut-off of, if it is one of several. */
  quantity: string;
}

let parsed: Entry[] | undefined;

export function entries(): Entry[] {
  const named = (row: unknown[]) => Object.fromEntries(KEYS.map((key, n) => [key, row[n]]));
  parsed ??= JSON.parse(ENTRIES).map(named) as Entry[];
  return parsed;
}

export const entriesOf = (kind: Entry["kind"]) => entries().filter((each) => each.kind === kind);
export const entryById = (kind: Entry["kind"], id: string) =>
  entries().find((each) => each.id === id && each.kind === kind);
/** In the page's language. */
export const nameOf = (entry?: Entry) => translated(entry?.names[0] ?? "");

/** Without case, accents or odd spaces. */
export const folded = (text: string) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();

const byName = new WeakMap<Locale, Map<string, Entry>>();

/** The library's condition that has this name, in English or the page's language. */
export function conditionNamed(name: string): Entry | undefined {
  const names =
    byName.get(locale()) ??
    new Map(
      entriesOf("condition").flatMap((each) =>
        [each.names[0] ?? "", nameOf(each)].map((text) => [folded(text), each] as const),
      ),
    );
  byName.set(locale(), names);
  return names.get(folded(name));
}

/** That, or the only condition that has this synonym, as "PE". */
export function conditionMeant(name: string): Entry | undefined {
  const known = entriesOf("condition").filter(({ names }) =>
    names.some((text) => [text, translated(text)].map(folded).includes(folded(name))),
  );
  // A synonym may be a symptom or a test, which names no condition, so only initials count.
  const initials = /^\p{Lu}{2,5}$/u.test(name.trim());
  return conditionNamed(name) ?? (initials && known.length === 1 ? known[0] : undefined);
}

/** Tells conditions apart: the library's by id, and any other by its name. Empty for none. */
export function conditionKey(name: string): string {
  return name.trim() && (conditionNamed(name)?.id ?? `own.${folded(name)}`);
}
