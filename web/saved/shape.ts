// Readers that check the shape of a saved file's values, and throw `Unreadable`.

import type { ReadingChoices, Ruling } from "../generated/questions";
import { parseRecord, readVersion, record, Unreadable } from "./format";

export type Reader<T> = (value: unknown) => T;

export function checked<T>(holds: (value: unknown) => boolean): Reader<T> {
  return (value) => {
    if (!holds(value)) throw new Unreadable("damaged");
    return value as T;
  };
}

export const text = checked<string>((value) => typeof value === "string");
export const flag = checked<boolean>((value) => typeof value === "boolean");
export const whole = checked<number>(Number.isSafeInteger);
export const items = checked<unknown[]>(Array.isArray);
export const oneOf = <T>(options: readonly T[]) =>
  checked<T>((value) => options.includes(value as T));

export function list<T>(read: Reader<T>): Reader<T[]> {
  return (value) => items(value).map(read);
}

export function optional<T>(read: Reader<T>): Reader<T | null> {
  return (value) => (value === null ? null : read(value));
}

export function shape<T>(readers: { [K in keyof T]-?: Reader<T[K]> }): Reader<T> {
  const entries = Object.entries<Reader<unknown>>(readers);
  return (value) =>
    Object.fromEntries(entries.map(([key, read]) => [key, read(record(value)[key])])) as T;
}

export const texts = <K extends string>(keys: readonly K[]) =>
  Object.fromEntries(keys.map((key) => [key, text])) as Record<K, Reader<string>>;

/** For what is left out when it has its default. */
const textOrNone: Reader<string> = (value) => text(value ?? "");

const readRuling = shape<Required<Ruling>>({
  topic: text as Reader<Ruling["topic"]>, // Python refuses a topic that it does not know.
  value: text,
  column: textOrNone,
  subject: textOrNone,
});

export const readChoices = shape<Omit<ReadingChoices, "from_command">>({
  sheet: textOrNone,
  header: textOrNone,
  encoding: textOrNone,
  answers: (value) => list(readRuling)(value ?? []),
});

/** The record in a file of this format, whose version is from 1 to `newest`. */
export function versioned(json: string, format: string, newest: number) {
  const file = parseRecord(json);
  if (file.format !== format) throw new Unreadable("foreign");
  return Object.assign(file, { version: readVersion(file.version, newest) });
}
