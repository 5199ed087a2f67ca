// Each text for users is one whole sentence or label, written in English inside `t`, `tn` or `tc`,
// with named parameters. Those calls are extracted into the gettext catalogues in locales/.
import type { ComponentChildren } from "preact";
import { locale } from "./locale";
import { number } from "./numbers";

type Parameters = Record<string, string | number>;

function filled(message: string, parameters: Parameters = {}): string {
  return message.replace(/\{(\w+)\}/g, (slot, name) => {
    const value = parameters[name] ?? slot;
    return typeof value === "number" ? number(value) : value;
  });
}

/** Text that the catalogue takes from our own data, such as a built-in test's caution. */
export const translated = (text: string) => locale().messages[text]?.[0] ?? text;

export const t = (message: string, parameters?: Parameters) =>
  filled(translated(message), parameters);

/** `t`, in the form that suits `n`, which is also the parameter {n}. */
export function tn(one: string, many: string, n: number, parameters?: Parameters): string {
  const { messages, plurals } = locale();
  const form = plurals[n < 200 ? n : 100 + (n % 100)] ?? 1;
  return filled(messages[one]?.[form] ?? (n === 1 ? one : many), { n, ...parameters });
}

/** `t`, for a short text whose translation depends on where it stands. */
export const tc = (context: string, message: string, parameters?: Parameters) =>
  filled(locale().messages[`${context}\u0004${message}`]?.[0] ?? message, parameters);

/** Puts a name, if there is one, before a text about it. */
export const labelled = (name: string, text: string) =>
  name ? t("{name}: {text}", { name, text }) : text;

/** Puts markup, or users' text, in the slots that `t` left: rich(t("From {x}"), { x: <b /> }). */
export function rich(message: string, slots: Record<string, ComponentChildren>): ComponentChildren {
  return message.split(/\{(\w+)\}/).map((part, n) => (n % 2 ? slots[part] : part));
}
