// A form's text, exactly as typed. Only Python reads it as numbers.

export interface Fields<K extends string = string> {
  /** What stands before each name in a problem's field, such as "first.". */
  readonly path?: string;
  readonly values: Record<K, string>;
  set(patch: Partial<Record<K, string>>): void;
}

/** The keys of `T` that hold text. */
export type Texts<T> = { [K in keyof T]: T[K] extends string ? K : never }[keyof T] & string;

export function pick<T, K extends keyof T>(values: T, keys: readonly K[]): Pick<T, K> {
  return Object.fromEntries(keys.map((key) => [key, values[key]])) as Pick<T, K>;
}

export function blank<K extends string>(keys: readonly K[]): Record<NoInfer<K>, string> {
  return Object.fromEntries(keys.map((key) => [key, ""])) as Record<K, string>;
}
