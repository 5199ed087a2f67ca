// Ties a question to its input, so that no view can mistake an old answer for the present one.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Problem, Questions } from "../generated/questions";
import { ENGLISH, type Locale, locale } from "../language/locale";
import type { Reply } from "./protocol";
import { ask, generation, status } from "./python";

export interface Answer<T> {
  /** The latest result. Unless `fresh`, it belongs to earlier input: show it only inside `Fresh`. */
  value: T | undefined;
  fresh: boolean;
  /** Not fresh, and for longer than a reply should take. */
  overdue: boolean;
  problems: Problem[];
  /** Asked, and not yet answered. */
  pending: boolean;
  /** The share done, once the work has proved long. */
  progress: number | null;
  /** Counts replies, so that a stream of them can be told from a stall. */
  replyCount: number;
  cancelled: boolean;
  cancel(): void;
  retry(): void;
}

/** Keeps one job in flight. Input that changes meanwhile waits for it, unless it is long work. */
class Asker<T> {
  value: T | undefined;
  problems: Problem[] = [];
  progress: number | null = null;
  replyCount = 0;
  answered: string | null = null;
  cancelled: string | null = null;
  private language = ENGLISH;
  private wanted: string | null = null;
  private drop: (() => void) | undefined;

  constructor(
    private readonly question: string,
    private readonly changed: () => void,
  ) {}

  want(input: string | null, language = this.language): void {
    this.language = language;
    this.wanted = input;
    this.cancelled = null;
    const quick = this.progress === null && status.peek().state === "ready";
    if (!this.drop || !quick || input === null) this.send();
  }

  cancel = (): void => {
    this.stop();
    this.cancelled = this.wanted;
    this.changed();
  };

  retry = (): void => {
    this.want(this.wanted);
    this.changed();
  };

  stop(): void {
    this.drop?.();
    this.drop = undefined;
    this.progress = null;
  }

  private send(): void {
    this.stop();
    const input = this.wanted;
    if (input === null || input === this.answered) return;
    const request = input.slice(input.indexOf("\n") + 1);
    this.drop = ask(this.question, request, this.language, (reply) =>
      this.hear(input, reply as Reply<T>),
    );
  }

  private hear(input: string, reply: Reply<T>): void {
    if ("progress" in reply) this.progress = reply.progress;
    else {
      this.value = "result" in reply ? reply.result : undefined;
      this.problems = "problems" in reply ? reply.problems : [];
      this.answered = input;
      this.replyCount++;
      this.stop();
    }
    if (input !== this.wanted) this.send();
    this.changed();
  }
}

/** A reply takes a frame or two. Within this grace nothing is hidden, so a key brings no flicker. */
const GRACE_MS = 150;

function useOverdue(fresh: boolean, replyCount: number): boolean {
  const wait = useMemo(() => ({}), [fresh, replyCount]);
  const [over, setOver] = useState<object | null>(null);
  useLayoutEffect(() => {
    if (fresh) return;
    const timer = setTimeout(() => setOver(wait), GRACE_MS);
    return () => clearTimeout(timer);
  }, [wait]);
  return over === wait;
}

export type RequestOf<Q extends keyof Questions> = Questions[Q]["request"];
export type ReplyOf<Q extends keyof Questions> = Questions[Q]["reply"];

type KeyOf<S> = S extends object ? keyof S : never;
type At<S, K> = S extends object ? (K extends keyof S ? S[K] : never) : never;
/** `T` with no key, at any depth, that `S` lacks. TypeScript alone lets a spread bring one in. */
export type Exact<T, S> = T extends readonly (infer Item)[]
  ? readonly Exact<Item, At<S, number>>[]
  : T extends object
    ? { [K in keyof T]: K extends KeyOf<S> ? Exact<T[K], At<S, K>> : never }
    : T;

/** The answer to `question` for `input`, in the page's language. With null, nothing is asked. */
export function useAnswer<Q extends keyof Questions, I extends RequestOf<Q>>(
  question: Q,
  input: (I & NoInfer<Exact<I, RequestOf<Q>>>) | null,
  language: Locale = locale(),
): Answer<ReplyOf<Q>> {
  const [, redraw] = useState(0);
  const started = generation.value;
  const asker = useMemo(
    () => new Asker<ReplyOf<Q>>(question, () => redraw((n) => n + 1)),
    [question, started],
  );
  const key = input && `${language.tag}\n${JSON.stringify(input)}`;
  useLayoutEffect(() => asker.want(key, language), [asker, key]);
  useLayoutEffect(() => () => asker.stop(), [asker]);

  const fresh = key !== null && key === asker.answered;
  const cancelled = key !== null && key === asker.cancelled;
  const gone = key === null || (!fresh && (cancelled || status.value.state === "error"));
  return {
    value: gone ? undefined : asker.value,
    fresh,
    overdue: useOverdue(fresh, asker.replyCount),
    pending: !gone && !fresh,
    problems: gone || asker.progress !== null ? [] : asker.problems,
    progress: gone || fresh ? null : asker.progress,
    replyCount: asker.replyCount,
    cancelled,
    cancel: asker.cancel,
    retry: asker.retry,
  };
}

/** `answer`, for something that rests on more than it, and is `fresh` only when all of that is. */
export function useJoined<T>(answer: Answer<T>, fresh: boolean): Answer<T> {
  return { ...answer, fresh, overdue: useOverdue(fresh, answer.replyCount) };
}

/** The result, but only while it is right for the present input. */
export function current<T>(answer: Answer<T>): T | undefined {
  return answer.fresh ? answer.value : undefined;
}
