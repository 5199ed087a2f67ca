// The language in use, with its catalogue and the marks that its numbers are written with.
import { signal } from "@preact/signals";
import { block } from "../embedded/blocks";
import { gunzipJson } from "../embedded/payload";

/** A gettext catalogue, as bundler/catalogues.py compiles it. */
export interface Catalogue {
  /** By message id, after its context and \u0004 if it has one: each plural form's translation. */
  messages: Record<string, string[]>;
  /** The plural form of each number below 200. Those above go as their last two digits do. */
  plurals: number[];
}

export interface Locale extends Catalogue {
  /** The catalogue's name, such as "pt-BR". */
  tag: string;
  decimal: string;
  group: string;
}

export const ENGLISH: Locale = { tag: "en", decimal: ".", group: ",", messages: {}, plurals: [] };

/** The page's. Reading it in a component redraws that component when the language changes. */
export const pageLocale = signal(ENGLISH);

/** Every language in this file, by tag, under its own name. */
export const LANGUAGES: Record<string, string> = {
  en: "English",
  ...JSON.parse(document.querySelector<HTMLMetaElement>("meta[name=languages]")?.content ?? "{}"),
};

const primary = (tag: string) => tag.split("-")[0]?.toLowerCase();

/** The first of the browser's languages that this file has. */
export function browserLanguage(): string {
  const tags = Object.keys(LANGUAGES);
  const matches = navigator.languages.flatMap((wanted) => [
    ...tags.filter((tag) => tag === wanted),
    ...tags.filter((tag) => primary(tag) === primary(wanted)),
  ]);
  return matches[0] ?? ENGLISH.tag;
}

/** Where a translation has given an English 0.5 a comma, it gets its point back. */
function keepPoints({ messages }: Catalogue): void {
  for (const [english, forms] of Object.entries(messages)) {
    const pointed = (text: string) => {
      const number = text.replace(",", ".");
      return english.includes(number) && !english.includes(text) ? number : text;
    };
    messages[english] = forms.map((form) => form.replace(/\d+,\d+/g, pointed));
  }
}

/** The locale for one of `LANGUAGES`. Its marks are the region's: Mexico's are not Spain's. */
export async function loadLocale(tag: string): Promise<Locale> {
  if (tag === ENGLISH.tag) return ENGLISH;
  const region = navigator.languages.find((wanted) => primary(wanted) === primary(tag)) ?? tag;
  const parts = new Intl.NumberFormat(region).formatToParts(1_234_567.5);
  const mark = (type: string) => parts.find((part) => part.type === type)?.value ?? "";
  const catalogue: Catalogue = await gunzipJson(await block(`language:${tag}`));
  if (mark("decimal") === ".") keepPoints(catalogue);
  return { tag, decimal: mark("decimal"), group: mark("group"), ...catalogue };
}

/**
 * The decimal marks that this user may type with, the page's own first. A German browser gets
 * English text, and "Latin American Spanish" covers countries of either mark.
 */
export function typedMarks(): string {
  const { tag, decimal } = pageLocale.peek();
  const spanish = [tag, navigator.language].some((each) => primary(each) === "es");
  return [...new Set([decimal, browserMark(), ...(spanish ? [","] : [])])].join("");
}

let browserDecimal: string | undefined;
function browserMark(): string {
  try {
    browserDecimal ??= (0.5).toLocaleString(navigator.language).includes(",") ? "," : ".";
  } catch {
    browserDecimal = "."; // Some systems give a tag that is not valid, such as "en-US@posix".
  }
  return browserDecimal;
}

let borrowed: Locale | undefined;

export const locale = (): Locale => borrowed ?? pageLocale.value;

/** Word or draw something, such as a handout, in another language than the page's. */
export function inLanguage<T>(other: Locale, make: () => T): T {
  const before = borrowed;
  borrowed = other;
  try {
    return make();
  } finally {
    borrowed = before;
  }
}
