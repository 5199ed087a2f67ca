// The one way that a result reaches the screen.
import type { ComponentChildren } from "preact";
import type { Answer } from "../runtime/answer";
import type { Fields } from "./fields";

/** Hides an outdated result before it can be read. Each reply restarts the short grace. */
export function staleClass({ fresh, beat }: Answer<unknown>): string {
  return fresh ? "" : `stale beat-${beat % 2}`;
}

interface Props<T> {
  answer: Answer<T>;
  /** Forms whose inputs show their own problems. Any other problem shows here. */
  forms?: Fields[];
  /** What long work is doing, beside its progress. */
  doing?: string;
  children?: (value: T) => ComponentChildren;
}

export function Fresh<T>({ answer, forms = [], doing = "Working", children }: Props<T>) {
  const { value, problems, progress, cancelled } = answer;
  const loose = problems.filter(
    ({ field }) => !forms.some((form) => `${field}` in form.values || field?.endsWith("table")),
  );
  return (
    <div class="fresh">
      {progress !== null && (
        <div class="progress">
          <label>
            {doing}… <progress value={progress} />
          </label>
          <button type="button" onClick={answer.cancel}>
            Cancel
          </button>
        </div>
      )}
      {answer.pending && progress === null && value === undefined && !problems.length && (
        <div class="progress unhurried">
          <label>
            {doing}… <progress />
          </label>
        </div>
      )}
      {cancelled && (
        <div class="progress" role="status">
          <span>Cancelled.</span>
          <button type="button" onClick={answer.retry}>
            Start again
          </button>
        </div>
      )}
      {loose.map(({ message }) => (
        <p key={message} class="message" role="alert">
          {message}
        </p>
      ))}
      {value !== undefined && children && (
        <div class={`stack ${staleClass(answer)}`} aria-busy={!answer.fresh}>
          {children(value)}
        </div>
      )}
    </div>
  );
}
