// Reading a test that came from storage, a file or a link, in any version that was ever written.
import { t } from "../language/text";
import {
  ABOUT_FIELDS,
  type About,
  CHOICES,
  type Definition,
  definitionOf,
  MAX_TEXT,
} from "./definition";
import { ENTRY_FIELDS, isMode, LEVEL_FIELDS, MAX_LEVELS, MODE_FIELDS } from "./entry";

export const FORMAT_VERSION = 3;

/** Each turns a test of the version that is its key into one of the next. Version 3 only adds fields. */
const MIGRATIONS: Record<number, (test: Definition) => Definition> = {
  // Version 1 read a ratio of 1.234 as a fraction. Only 1.2340 is one in every language.
  1(test) {
    const ratios = MODE_FIELDS.ratios.flatMap((key) => {
      const text = test.entry[key]?.normalize("NFKC").trim() ?? "";
      return /^\+?[1-9]\d{0,2}\.\d{3}$/.test(text) ? [[key, `${text}0`]] : [];
    });
    return { ...test, entry: { ...test.entry, ...Object.fromEntries(ratios) } };
  },
};

const CAUSES = {
  damaged: () => t("It is damaged."),
  short: () => t("It is damaged or cut short."),
  newer: () => t("It was made by a newer version of Youden."),
  foreign: () => t("It holds no test of Youden's."),
  large: () => t("It holds over {n} tests.", { n: MAX_IMPORT }),
};
export const MAX_IMPORT = 5000;
export type Cause = keyof typeof CAUSES;
export const causeText = (cause: Cause) => CAUSES[cause]();

export class Unreadable extends Error {
  constructor(override readonly cause: Cause) {
    super(cause);
  }
}

/** Why something could not be read. Any other error is passed on. */
export function causeOf(error: unknown): Cause {
  if (error instanceof Unreadable) return error.cause;
  throw error;
}

/** Says why a file cannot be opened. `foreign` is for one that is not ours. */
export function whyUnreadable(error: unknown, name: string, foreign: string): string {
  if (causeOf(error) === "foreign") return foreign;
  return `${t("“{name}” could not be read.", { name })} ${causeText(causeOf(error))}`;
}

export function record(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new Unreadable("damaged");
  return value as Record<string, unknown>;
}

export function parseRecord(text: string): Record<string, unknown> {
  try {
    return record(JSON.parse(text));
  } catch {
    throw new Unreadable("damaged");
  }
}

export function readVersion(version: unknown, newest = FORMAT_VERSION): number {
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw new Unreadable("damaged");
  if (version > newest) throw new Unreadable("newer");
  return version;
}

function texts<K extends string>(from: unknown, keys: readonly K[]): Record<K, string> {
  const found = keys.map((key) => [key, record(from)[key] ?? ""] as const);
  if (found.some(([, text]) => typeof text !== "string" || text.length > MAX_TEXT))
    throw new Unreadable("damaged");
  return Object.fromEntries(found) as Record<K, string>;
}

function readAbout(value: unknown): About {
  const about: Record<string, string> = texts(value, ABOUT_FIELDS);
  for (const [key, allowed] of Object.entries(CHOICES)) {
    if (!["", ...allowed].includes(about[key] ?? "")) throw new Unreadable("damaged");
  }
  return about as About;
}

/** This checks the shape. Python checks the numbers. */
export function readDefinition(version: number, value: unknown): Definition {
  const entry = record(record(value).entry);
  const { mode, levels = [], level_form = "ratios", closed = "upper" } = entry;
  if (
    !isMode(mode) ||
    (level_form !== "counts" && level_form !== "ratios") ||
    (closed !== "upper" && closed !== "lower") ||
    !Array.isArray(levels) ||
    levels.length > MAX_LEVELS
  )
    throw new Unreadable("damaged");
  let test = definitionOf({
    ...readAbout(value),
    entry: {
      ...texts(entry, ENTRY_FIELDS),
      mode,
      level_form,
      closed,
      levels: levels.map((level) => texts(level, LEVEL_FIELDS)),
    },
  });
  for (let from = version; from < FORMAT_VERSION; from++) test = MIGRATIONS[from]?.(test) ?? test;
  return test;
}
