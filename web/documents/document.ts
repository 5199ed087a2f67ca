// A view's state: one value, of plain JSON, that only ever changes by being replaced.
import { type Signal, signal } from "@preact/signals";
import type { Route } from "../route";
import { ignoreSecondTap } from "../runtime/taps";
import type { Fields, Texts } from "./fields";

export interface Replacement {
  /** What happened, as a sentence. */
  message(): string;
  undone: boolean;
  /** The views that show what was replaced. */
  routes: Route[];
  /** Undo, or redo. Either keeps the value that it displaces, so neither loses anything. */
  swap(): void;
}

/** The last time that something took the place of a user's input. */
export const replacement = signal<Replacement | null>(null);

type Forms<T> = { [K in keyof T]: T[K] extends object ? K : never }[keyof T];

export class ViewDocument<T extends object> {
  private readonly state: Signal<T>;

  constructor(
    readonly initial: T,
    private readonly routes: Route[],
  ) {
    this.state = signal(initial);
  }

  get value(): T {
    return this.state.value;
  }

  /** An edit by the user. */
  set(patch: Partial<T>): void {
    this.state.value = { ...this.state.peek(), ...patch };
  }

  /** A change that takes the place of what the user entered, and so can be undone. */
  replace(patch: Partial<T>, message: () => string): void {
    let other = this.state.peek();
    this.set(patch);
    ignoreSecondTap();
    const before = JSON.stringify(other);
    if ([this.initial, this.state.peek()].some((same) => JSON.stringify(same) === before)) return;
    const offer = (undone: boolean) => {
      const swap = () => {
        [this.state.value, other] = [other, this.state.peek()];
        offer(!undone);
      };
      replacement.value = { message, undone, swap, routes: this.routes };
    };
    offer(false);
  }

  /** Withdraws this document's offer to undo. */
  endUndo(): void {
    if (replacement.peek()?.routes === this.routes) replacement.value = null;
  }

  /** The texts at the top of the value, for a form. */
  fields(): Fields<Texts<T>> {
    return view(
      () => this.value,
      (patch) => this.set(patch),
    );
  }

  /** The texts under `key`. `path`, such as "first.", is where a request holds them. */
  fieldsOf<K extends Forms<T>>(key: K, path = ""): Fields<Texts<T[K]>> {
    const set = (patch: object) =>
      this.set({ [key]: { ...this.state.peek()[key], ...patch } } as object);
    return view(() => this.value[key] as object, set, path);
  }
}

function view<K extends string>(
  get: () => object,
  set: (patch: object) => void,
  path = "",
): Fields<K> {
  return {
    path,
    get values() {
      return get() as Record<K, string>;
    },
    set,
  };
}
