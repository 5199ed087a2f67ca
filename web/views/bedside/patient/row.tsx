// A test's row on the sheet. Each button shows where its result leads, and a tap records it.

import { useId } from "preact/hooks";
import { patient } from "../../../documents/patient";
import { clearRow, toggleResult, unfold } from "../../../documents/patient-edits";
import type { ResultName, ResultWords, SheetRow } from "../../../generated/questions";
import { labelled, t } from "../../../language/text";
import { staleClass } from "../../../widgets/fresh";
import { Caution } from "../../../widgets/test-about";
import { Mark } from "../parts";
import { ownTests, type RowProps } from "./request";
import { UnfoldedRow } from "./unfolded";

const isBinary = ({ results }: { results: ResultName[] }) =>
  results.every(({ key }) => key === "positive" || key === "negative");

function ResultButton(props: RowProps & { result: ResultName; pressed: boolean }) {
  const { row, answer, result, pressed } = props;
  const id = useId();
  const { key, label, side } = result;
  const state = answer.value?.rows[row.key];
  const named = !isBinary({ results: [result] });
  const figure = pressed || state?.used_up ? "" : state?.leads_to[key];
  const keys = row.tests.map((test) => test.key);
  return (
    <button
      type="button"
      class={`outcome ${side} ${named ? "named" : ""}`}
      aria-describedby={figure ? id : undefined}
      aria-pressed={pressed}
      onClick={() =>
        state?.used_up && !pressed
          ? unfold({ kind: "test", id: row.key })
          : toggleResult({ test: row.key, result: key, label }, keys, pressed)
      }
    >
      <span class="spoken">{labelled(row.name, "")}</span>
      <span class="what">
        <Mark side={side} /> <span>{label}</span>
      </span>
      {figure && (
        <strong id={id} class={staleClass(answer)} aria-hidden="true">
          {figure}
        </strong>
      )}
    </button>
  );
}

/** Where a row has several cut-offs, one button unfolds it, or takes its result back. */
function Outcomes({ recorded, ...props }: RowProps & { recorded: ResultWords[] }) {
  const { row } = props;
  const [test, ...others] = row.tests;
  const last = recorded.at(-1);
  if (test && !others.length)
    return (
      <div class={isBinary(test) || test.results.length < 2 ? "outcomes" : "outcomes levels"}>
        {test.results.map((result) => (
          <ResultButton
            key={result.key}
            {...props}
            result={result}
            pressed={recorded.some(({ key }) => key === result.key)}
          />
        ))}
      </div>
    );
  const keys = row.tests.map(({ key }) => key);
  const text = last ? last.name : row.score ? t("Tick its items") : t("Enter its value");
  return (
    <div class="outcomes">
      <button
        type="button"
        class={`outcome whole ${last?.side ?? "neutral"}`}
        aria-label={labelled(row.name, text)}
        aria-pressed={Boolean(last)}
        onClick={() => (last ? clearRow(keys) : unfoldRow(row, true))}
      >
        <span class="what">
          {last && <Mark side={last.side} />} <span>{text}</span>
        </span>
      </button>
    </div>
  );
}

function unfoldRow({ key, score, tests }: SheetRow, toType = false): void {
  // A recorded value comes back into its field, to be corrected.
  const earlier = patient.value.results.find(({ test }) => tests.some((each) => each.key === test));
  const byScore = score && !earlier?.value;
  unfold(
    byScore ? { kind: "score", id: score } : { kind: "test", id: earlier?.test ?? key },
    earlier?.value,
  );
  // Within the tap, or a phone would not bring up its keyboard.
  if (toType && !score)
    queueMicrotask(() => document.querySelector<HTMLElement>(".measured input")?.focus());
}

/** What stands beside a recorded result: its ratio, any limit on its use, and its caution. */
function Recorded({ words, stale }: { words: ResultWords; stale: string }) {
  const { label, name, ratio_text, notes, caution } = words;
  const ratio = t("LR {ratios}", { ratios: ratio_text });
  return (
    <div class={`recorded stack tight ${stale}`}>
      <p class="hint">
        {label !== name && <strong>{label}. </strong>}
        {ratio}. {notes.join(" ")}
      </p>
      <Caution text={caution} />
    </div>
  );
}

export function Row({ open, ...props }: RowProps & { open: boolean }) {
  const { row, answer } = props;
  const state = answer.value?.rows[row.key];
  const recorded = answer.value?.results.filter((x) => x.row === row.key && x.key) ?? [];
  const stale = staleClass(answer);
  const mark = answer.value?.marks[row.key];
  const usedUp = !recorded.length && state?.used_up;
  const classes = ["test-row", open && "unfolded", usedUp && "used-up"];
  return (
    <li
      class={classes.filter(Boolean).join(" ")}
      data-tests={row.tests.map(({ key }) => key).join(" ")}
    >
      <div class="row line">
        <button
          type="button"
          class="unfolds"
          aria-expanded={open}
          onClick={() => (open ? unfold(null) : unfoldRow(row))}
        >
          <span>
            <span class="name">{row.name}</span>{" "}
            {ownTests().get(row.key)?.kind === "saved" && <span class="tag">{t("Mine")}</span>}{" "}
            {mark && <small class={`settles ${stale}`}>{mark}</small>}
          </span>
        </button>
        {!open && !(usedUp && state.in_prior) && <Outcomes {...props} recorded={recorded} />}
      </div>
      {usedUp && <p class={`hint ${stale}`}>{usedUp}</p>}
      {!open && !usedUp && state?.note && <p class={`hint ${stale}`}>{state.note}</p>}
      {open ? (
        <UnfoldedRow {...props} recorded={recorded} />
      ) : (
        recorded.map((words, n) => <Recorded key={n} words={words} stale={stale} />)
      )}
    </li>
  );
}
