// The patient, pinned in sight: their probability, where it stands, and the line for the chart.
import { useId, useState } from "preact/hooks";
import { doubtPatient, patient } from "../../../documents/patient";
import type { CurrentProbability } from "../../../generated/questions";
import { t, translated } from "../../../language/text";
import { current } from "../../../runtime/answer";
import { status } from "../../../runtime/python";
import { staleClass } from "../../../widgets/fresh";
import { Copy } from "../../../widgets/transfer";
import { Headline } from "../parts";
import { isWide } from "./figures";
import type { Props } from "./request";

/** On a phone a long verdict shows its first lines, and a tap the rest. */
function Verdict({ verdict, what_next }: Pick<CurrentProbability, "verdict" | "what_next">) {
  const [whole, setWhole] = useState(false);
  if (!verdict) return null;
  const detail = `${verdict.detail} ${what_next}`.trim();
  const text = (
    <span>
      <strong>{verdict.headline}.</strong> {detail}
    </span>
  );
  return detail && !isWide.value ? (
    <button
      type="button"
      class={`standing unfolds ${verdict.tone}`}
      aria-expanded={whole}
      onClick={() => setWhole(!whole)}
    >
      {text}
    </button>
  ) : (
    <p class={`standing ${verdict.tone}`}>{text}</p>
  );
}

function whyNoProbability({ value, problems }: Props["answer"]): string {
  if (status.value.state === "error") return t("No answer: the calculator is not running.");
  if (!value) return problems[0]?.message ?? t("Starting.");
  if (value.results.some(({ fault }) => fault)) return t("No answer until each result can count.");
  return t("No answer without a pre-test probability.");
}

/** Says that a typed value is not in the probability, lest it be charted without. */
function Unrecorded() {
  const { value, results } = patient.value;
  if (!value.trim() || results.some((result) => result.value === value)) return null;
  return (
    <p class="unrecorded">{t("{value} is not recorded yet.", { value: value.slice(0, 20) })}</p>
  );
}

function showThresholds(): void {
  document.querySelector(".thresholds")?.scrollIntoView({ block: "center" });
}

export function Summary({ answer }: Pick<Props, "answer">) {
  const id = useId();
  const [shown, now] = [answer.value?.current, current(answer)?.current];
  const stale = staleClass(answer);
  const [first, ...results] = shown?.path ?? [];
  return (
    <section class="summary" aria-label={t("This patient")}>
      <label for={id}>
        {translated(patient.value.condition) || t("This patient")}
        <span class="spoken">: {t("Probability now")}</span>
      </label>
      <div class="reading">
        {results.length > 0 && <span class={`from ${stale}`}>{first?.figure} → </span>}
        <output
          id={id}
          name="probability"
          class={shown ? stale : ""}
          data-value={now?.value ?? undefined}
          data-zone={now?.zone ?? undefined}
          aria-atomic="true"
        >
          <Headline words={shown?.words} />
        </output>
        <p class={`interval ${shown ? stale : ""}`}>
          {shown ? shown.words.interval : whyNoProbability(answer)}
        </p>
      </div>
      {shown && (
        <div
          class="chart screen-only"
          onClickCapture={({ target }) => (target as Element).closest("button") && doubtPatient()}
        >
          <Copy primary label={t("Copy for the chart")} text={shown.chart} actsOn={answer} />
        </div>
      )}
      <div class={stale} role="status">
        {shown && <Unrecorded />}
        {shown && <Verdict {...shown} />}
        {results.length > 0 && !shown?.verdict && !isWide.value && (
          <button type="button" class="standing unfolds screen-only" onClick={showThresholds}>
            {t("Set a threshold, to see where this stands")}
          </button>
        )}
      </div>
    </section>
  );
}
