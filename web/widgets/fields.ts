import { type Signal, signal } from "@preact/signals";

/** A form's text, exactly as typed. Only Python reads it as numbers. */
export class Fields<K extends string = string> {
  private readonly state: Signal<Record<K, string>>;

  constructor(initial: Record<K, string>) {
    this.state = signal(initial);
  }

  get values(): Record<K, string> {
    return this.state.value;
  }

  set(patch: Partial<Record<K, string>>): void {
    this.state.value = { ...this.state.peek(), ...patch };
  }

  pick<P extends K>(...keys: P[]): Record<P, string> {
    return pick(this.values, keys);
  }
}

export function pick<K extends string>(
  values: Record<K, string>,
  keys: readonly K[],
): Record<K, string> {
  return Object.fromEntries(keys.map((key) => [key, values[key]])) as Record<K, string>;
}

export function blank<K extends string>(keys: readonly K[]): Record<NoInfer<K>, string> {
  return Object.fromEntries(keys.map((key) => [key, ""])) as Record<K, string>;
}
