// A score as a list of ticks. It counts only once the user says that it is complete.
import { useId } from "preact/hooks";
import { patient } from "../../../documents/patient";
import { tick, typeMeasured } from "../../../documents/patient-edits";
import type { ScoreForm } from "../../../generated/questions";
import { t } from "../../../language/text";
import { Field, Form } from "../../../widgets/form";
import { staleClass } from "../../../widgets/fresh";
import { Button, Hint } from "../../../widgets/layout";
import { Caution, Source } from "../../../widgets/test-about";
import type { Props } from "./request";

interface AnswerProps {
  label: string;
  points: string;
  /** The name of its group, if it is one of several choices. */
  group?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

function ItemAnswer({ label, points, group, checked, onChange }: AnswerProps) {
  return (
    <label class="check">
      <input
        type={group ? "radio" : "checkbox"}
        name={group}
        checked={checked}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{label}</span>
      <span class="points" aria-hidden="true">
        {points}
      </span>
    </label>
  );
}

interface ScoreProps extends Pick<Props, "answer"> {
  score: ScoreForm;
  /** The score's own caution, if that is not in sight already. */
  caution?: string;
  /** What limits its use in this patient. */
  note?: string | undefined;
  /** It would take the place of a result that is recorded. */
  instead?: boolean;
  onUse(): void;
}

export function ScoreItems({ score, caution = "", note = "", answer, instead, onUse }: ScoreProps) {
  const id = useId();
  const answers = patient.value.ticks[score.id] ?? [];
  const sum = answer.value?.score;
  const { value } = patient.value;
  // A total comes from the search box. A row has a field of its own for it.
  const total = score.sets_prior && value !== "";
  const unanswered =
    !total && score.items.some(({ choices }, n) => choices.length && (answers[n] ?? null) === null);
  return (
    <div class="score">
      {total && (
        <Form fields={{ values: { value }, set: typeMeasured }} problems={answer.value?.problems}>
          <Field name="value" label={t("Total")} />
        </Form>
      )}
      {!total &&
        score.items.map(({ label, points, choices }, n) =>
          choices.length ? (
            <fieldset key={n}>
              <legend>{label}</legend>
              {choices.map((choice, place) => (
                <ItemAnswer
                  key={place}
                  {...choice}
                  group={`${id}-${n}`}
                  checked={answers[n] === place}
                  onChange={() => tick(score.id, n, place)}
                />
              ))}
            </fieldset>
          ) : (
            <ItemAnswer
              key={n}
              label={label}
              points={points}
              checked={answers[n] === 1}
              onChange={(checked) => tick(score.id, n, Number(checked))}
            />
          ),
        )}
      <Caution text={`${note} ${caution}`.trim()} />
      <Hint>
        {!total &&
          score.items.some(({ choices }) => !choices.length) &&
          t("What is not ticked will count as absent.")}
      </Hint>
      <div class="row between total">
        <p class={staleClass(answer)} role="status">
          <strong>{sum?.total}</strong>{" "}
          <small>
            {unanswered
              ? t("Answer every question.")
              : [sum?.band, sum?.leads_to].filter(Boolean).join(" → ")}
          </small>
        </p>
        <Button primary actsOn={answer} disabled={unanswered || !sum?.band} onClick={onUse}>
          {instead ? t("Use this score instead") : t("Use this score")}
        </Button>
      </div>
      <Hint>
        <Source text={score.source} />
      </Hint>
    </div>
  );
}
