// The one way that a result reaches the screen.

import type { ComponentChildren } from "preact";
import type { Fields } from "../documents/fields";
import { t } from "../language/text";
import type { Answer } from "../runtime/answer";
import { Button, Fault } from "./layout";

/** Where a fault of four counts together is told. */
export const TABLE_FIELD = "table";

/** Marks an outdated result, and hides it before it can be read. */
export function staleClass({ fresh, overdue }: Answer<unknown>): string {
  return fresh ? "" : overdue ? "stale overdue" : "stale";
}

interface Props<T> {
  answer: Answer<T>;
  /** Forms whose inputs show their own problems. Any other problem shows here. */
  forms?: Fields[];
  /** What long work is doing, beside its progress. */
  doing?: string;
  children?: (value: T) => ComponentChildren;
}

export function Fresh<T>({ answer, forms = [], doing = t("Working"), children }: Props<T>) {
  const { value, problems, progress, cancelled } = answer;
  const placed = forms.flatMap(({ path = "", values }) =>
    [...Object.keys(values), TABLE_FIELD].map((name) => path + name),
  );
  const loose = problems.filter(({ field }) => field === null || !placed.includes(field));
  return (
    <div class="fresh">
      {progress !== null && (
        <div class="progress">
          <label>
            {doing}… <progress value={progress} />
          </label>
          <Button onClick={answer.cancel}>{t("Cancel")}</Button>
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
          <span>{t("Cancelled.")}</span>
          <Button onClick={answer.retry}>{t("Start again")}</Button>
        </div>
      )}
      {loose.map(({ message }) => (
        <Fault key={message} text={message} />
      ))}
      {value !== undefined && children && (
        <div class={`stack ${staleClass(answer)}`} aria-busy={!answer.fresh}>
          {children(value)}
        </div>
      )}
    </div>
  );
}
