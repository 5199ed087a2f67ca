// Matches typed words to entries, and puts them in order, before Python has started.
// youden/library/matching.py does the same and gives the reasons. tests/reference/search.json holds
// the two to one order.
import vocabulary from "../../py/youden/library/search_words.json";
import type { Entry } from "./index";

export interface Found {
  /** Each is `exact` unless the words are only the start, or a part, of its name. */
  matches: { entry: Entry; exact: boolean }[];
  /** A word was taken for a misspelling, or left out. */
  approximate: boolean;
  /** Words that name no test of the conditions that are the matches. */
  missing: string;
  /** A number among the words, with its sign and unit, that may be what the patient measured. */
  value: string;
}

interface Indexed {
  entry: Entry;
  phrases: string[][];
  conditionPhrases: string[][];
  ownWords: Set<string>;
  allWords: Set<string>;
  commonness: number;
}
interface Term {
  word: string;
  readings: Set<string>;
}
interface Ranked {
  rank: (number | string)[];
  partial: boolean;
  level: number;
  entry: Entry;
}

const [NAMED, BOTH_NAMED, NAMED_WITH_MORE, CONDITION_NAMED, CONDITION_WITH_MORE] = [0, 1, 2, 3, 4];
const [PART, PART_OF_CONDITION] = [5, 6];
const VALUE =
  /(?:(?<=[\s=:])|(?=[<>≤≥]))((?:[<>≤≥]=?\s*)?\d+(?:[.,]\d+)?(?:\s*(?:[^\s\d]*[/%°]\S*|kpa|mm|ml|points?))?)(?=\s|$)/gi;
const AGE = /(?<=\d),? (?:aged? \d+|\d+ ?(?:yo|y\/o|years?(?: old)?))$/i;
const QUALIFIERS = /^(?:Acute|Serum|Plasma) |(?:, | \(| (?:in|above|below) ).*/g;
export const NOTHING = { matches: [], approximate: false, missing: "", value: "" };

function spelt(text: string): string[] {
  const bare = text
    .toLowerCase()
    .replace(/\bu\/s\b/g, "us")
    .normalize("NFKD")
    .replace(/\p{M}|['’]s\b/gu, "");
  return (bare.match(/\d+(?:[.,]\d+)?|\p{L}+(?:\d+\p{L}+)*/gu) ?? []).map((word) =>
    (word.length > 3 ? word.replace(/[ao]e/g, "e") : word)
      .replace(",", ".")
      .replaceAll("leuk", "leuc")
      .replaceAll("iz", "is")
      .replace(/(?<=..[^siu])s$|(?<=...o)u(?=r$)/, ""),
  );
}

const OPTIONAL = new Set(spelt(vocabulary.optional));
const SAME = new Map(
  Object.entries(vocabulary.same).flatMap(([usual, rest]) =>
    spelt(rest).map((word) => [word, spelt(usual)] as const),
  ),
);

const words = (text: string) => spelt(text).flatMap((word) => SAME.get(word) ?? word);
const isWord = (word: string) => /^\p{L}/u.test(word);
function meets({ readings }: Term, among: Iterable<string>): boolean {
  for (const word of among) if (readings.has(word)) return true;
  return false;
}
const covers = (terms: Term[], phrase: string[]) =>
  phrase.every((word) => terms.some(({ readings }) => readings.has(word)));

function needed(typed: string[]): string[] {
  const kept = typed.filter((word) => !OPTIONAL.has(word));
  return kept.length ? kept : typed;
}

function phrasesOf(names: string[]): string[][] {
  const heads = names.map((name) => name.replace(QUALIFIERS, ""));
  const phrases = [...new Set([...names, ...heads])]
    .map((text) => needed(words(text)))
    .filter((phrase) => phrase.length);
  const joined = phrases
    .filter((phrase) => phrase.length === 2 && phrase.some((word) => word.length < 3))
    .map((phrase) => phrase.join(""));
  return [...phrases, ...joined.filter((word) => /^\p{L}+$/u.test(word)).map((word) => [word])];
}

function near(first: string, second: string, edits: number): boolean {
  if (Math.abs(first.length - second.length) > edits) return false;
  if (first && first[0] === second[0]) return near(first.slice(1), second.slice(1), edits);
  if (!(first && second && edits)) return !(first && second);
  const skipping = (mine: number, theirs: number) =>
    near(first.slice(mine), second.slice(theirs), edits - 1);
  const swapped = first[0] === second[1] && first[1] === second[0];
  return skipping(1, 0) || skipping(0, 1) || skipping(1, 1) || (swapped && skipping(2, 2));
}

function levelOf(x: Indexed, typed: Term[]): number {
  const terms = typed.map((term) =>
    x.allWords.has(term.word) ? { ...term, readings: new Set([term.word]) } : term,
  );
  const own = x.phrases.filter((phrase) => covers(terms, phrase));
  const condition = x.conditionPhrases.filter((phrase) => covers(terms, phrase));
  const within = (phrase: string[]) => terms.every((term) => meets(term, phrase));
  if (own.some(within)) return NAMED;
  if (condition.some(within)) return CONDITION_NAMED;
  if (own.length) return within([...own, ...condition].flat()) ? BOTH_NAMED : NAMED_WITH_MORE;
  if (condition.length) return CONDITION_WITH_MORE;
  return terms.some((term) => meets(term, x.ownWords)) ? PART : PART_OF_CONDITION;
}

function byRank(x: { rank: (number | string)[] }, y: { rank: (number | string)[] }): number {
  const n = x.rank.findIndex((key, n) => key !== y.rank[n]);
  return n < 0 ? 0 : (x.rank[n] ?? 0) < (y.rank[n] ?? 0) ? -1 : 1;
}

/** A search of these entries, each condition before its own. `texts` adds a text's translation. */
export class Matcher {
  private readonly indexed: Indexed[] = [];
  private readonly known = new Set<string>();

  constructor(entries: Entry[], texts = (english: string[]) => english) {
    const conditions = new Map<string, Indexed>();
    for (const entry of entries) {
      const names = entry.kind === "saved" ? entry.names : texts(entry.names);
      const phrases = phrasesOf(names);
      const ownWords = new Set([...phrases.flat(), ...names.flatMap(words)]);
      const home = conditions.get(entry.condition);
      const place = vocabulary.common.indexOf(entry.condition);
      const indexed = {
        entry,
        phrases,
        conditionPhrases: entry.kind === "condition" ? phrases : (home?.phrases ?? []),
        ownWords,
        allWords: new Set([
          ...ownWords,
          ...(home?.ownWords ?? []),
          ...texts(entry.more).flatMap(words),
        ]),
        commonness: entry.kind === "saved" ? -1 : place < 0 ? vocabulary.common.length : place,
      };
      if (entry.kind === "condition") conditions.set(entry.id, indexed);
      for (const word of indexed.allWords) this.known.add(word);
      this.indexed.push(indexed);
    }
  }

  /** Of matches that are equally good, those for the condition `present` lead. */
  search(text: string, present = ""): Found {
    const id = text.trim().toLowerCase();
    const named = this.indexed.filter(({ entry }) => entry.id === id && id.includes("-"));
    const found = this.byWords(text.replace(AGE, ""), present);
    if (!named.length) return found;
    const rest = found.approximate || found.missing ? [] : found.matches;
    const first = named.map(({ entry }) => ({ entry, exact: true }));
    return { ...NOTHING, matches: [...first, ...rest.filter(({ entry }) => entry.id !== id)] };
  }

  private byWords(text: string, present: string): Found {
    const typed = words(text);
    if (!typed.length) return NOTHING;
    const last = [...text.matchAll(VALUE)].at(-1);
    for (const approximate of [false, true]) {
      const found = (ranked: Ranked[], value = "") => ({
        ...NOTHING,
        matches: ranked.map((x) => ({ entry: x.entry, exact: !x.partial && x.level < PART })),
        approximate,
        value,
      });
      const ranked = this.ranked(typed, approximate, [], present);
      if (last && !(ranked[0]?.level === NAMED && !ranked[0].partial)) {
        const rest = `${text.slice(0, last.index)} ${text.slice(last.index + last[0].length)}`;
        const tests = this.ranked(words(rest), approximate, words(last[0]), present).filter(
          ({ entry, level }) => entry.kind !== "condition" && level <= NAMED_WITH_MORE,
        );
        if (tests.length) return found(tests, last[0]);
      }
      if (ranked.length) return found(ranked);
    }
    return this.namedAmong(text);
  }

  private ranked(typed: string[], guess: boolean, preferred: string[], present: string): Ranked[] {
    const wanted = needed(typed);
    const [tries, last = ""] = [wanted.length ? [wanted] : [], wanted.at(-1)];
    if (wanted.length > 1 && !guess) {
      tries.push([wanted.join("")]);
      if (last.length > 1 && [...OPTIONAL].some((word) => word.startsWith(last)))
        tries.push(wanted.slice(0, -1));
    }
    for (const each of tries) {
      const ranked = this.rankedTerms(this.terms(each, guess), [...typed, ...preferred], present);
      if (ranked.length) return ranked;
    }
    return [];
  }

  private rankedTerms(terms: Term[], preferred: string[], present: string): Ranked[] {
    const ranked = this.indexed
      .filter((x) => terms.every((term) => meets(term, x.allWords)))
      .map((x) => {
        const { entry } = x;
        const partial = terms.some(({ word }) => !x.allWords.has(word));
        const level = levelOf(x, terms);
        const name = x.phrases[0] ?? [];
        const weak =
          level === NAMED && entry.kind === "condition"
            ? !covers(terms, name)
            : level === PART && !terms.every((term) => meets(term, name));
        const liked = preferred.filter((word) => x.ownWords.has(word)).length;
        const first = [partial, level, weak, entry.condition !== present];
        const within = level <= NAMED_WITH_MORE ? -liked : 0;
        const rank = [...first.map(Number), x.commonness, entry.condition, within];
        return { rank, partial, level, entry };
      })
      .sort(byRank);
    const [best] = ranked;
    const whole = best?.level === NAMED || (terms.at(-1)?.word.length ?? 0) < 4;
    return best && !best.partial && whole ? ranked.filter(({ partial }) => !partial) : ranked;
  }

  private terms(wanted: string[], guess: boolean): Term[] {
    return wanted.map((word, n) => {
      const starts = isWord(word) && (n === wanted.length - 1 || word.length > 2);
      const slip = guess && isWord(word) && word.length > 4 && !this.known.has(word);
      const others = [...this.known].filter(
        (x) =>
          (starts && x.startsWith(word)) ||
          (slip && x[0] === word[0] && x.length > 3 && near(word, x, word.length < 8 ? 1 : 2)),
      );
      return { word, readings: new Set([word, ...others]) };
    });
  }

  private namedAmong(text: string): Found {
    const typed = new Set(words(text));
    const named = this.indexed
      .flatMap(({ entry, phrases, commonness }) =>
        phrases
          .filter((phrase) => phrase.every((word) => typed.has(word)))
          .map((phrase) => ({ rank: [-phrase.length, commonness], phrase, entry })),
      )
      .sort(byRank);
    const conditions = named.filter(({ entry }) => entry.kind === "condition");
    const tests = named.filter(({ entry, phrase }) => {
      const home = conditions.find((x) => x.entry.id === entry.condition)?.phrase ?? phrase;
      const more = !conditions.length || phrase.some((word) => !home.includes(word));
      return entry.kind !== "condition" && more;
    });
    const best = tests.length ? tests : conditions;
    const used = best[0]?.phrase ?? [];
    const longest = best.filter(({ phrase }) => phrase.length === used.length);
    const entries = new Set(longest.map(({ entry }) => entry));
    const matches = [...entries].map((entry) => ({ entry, exact: false }));
    if (tests.length || !conditions.length)
      return { ...NOTHING, matches, approximate: matches.length > 0 };
    const unused = (word: string) => !used.includes(word) && !OPTIONAL.has(word);
    const missing = text.split(/\s+/).filter((part) => words(part).some(unused));
    return { ...NOTHING, matches, missing: missing.join(" ") };
  }
}
