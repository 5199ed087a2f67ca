// The user's thresholds, and the published ones that a tap takes.
import { patient } from "../../../documents/patient";
import { editThresholds, thresholds } from "../../../documents/patient-edits";
import type { OfferedThreshold } from "../../../generated/questions";
import { t } from "../../../language/text";
import { Field, Form, Select } from "../../../widgets/form";
import { Hint } from "../../../widgets/layout";
import { Source } from "../../../widgets/test-about";
import type { Props } from "./request";

const upperLabels = () => ({
  treat: t("Treat above"),
  refer: t("Refer above"),
  image: t("Image above"),
});

function Offer({ offer, place, answer }: Props & { offer: OfferedThreshold; place: number }) {
  const { action, probability, says, source } = offer;
  const inUse = action
    ? thresholds().action === action && answer.value?.treat_above
    : answer.value?.stop_below;
  const taken =
    patient.value.published.includes(place) &&
    Boolean(inUse) &&
    inUse &&
    inUse.value === probability.value;
  const text = taken ? "" : probability.typed;
  return (
    <div class="row offered-threshold screen-only">
      <button
        type="button"
        aria-pressed={Boolean(taken)}
        onClick={() =>
          editThresholds(action ? { treat_above: text, action } : { stop_below: text }, [place])
        }
      >
        {action ? upperLabels()[action] : t("Stop below")} {probability.percent}
      </button>
      <Hint>
        {says} <Source text={source} />
      </Hint>
    </div>
  );
}

export function Thresholds({ layout, answer }: Props) {
  const values = thresholds();
  const set = (patch: object) => editThresholds(patch);
  return (
    <section class="card stack">
      <h3>{t("Your thresholds")}</h3>
      {layout.thresholds.map((offer, place) => (
        <Offer key={place} offer={offer} place={place} layout={layout} answer={answer} />
      ))}
      <Form fields={{ values: { ...values }, set }} problems={answer.value?.problems}>
        <div class="thresholds">
          <Field name="stop_below" label={t("Stop below")} unit="%" placeholder={t("optional")} />
          <Field
            name="treat_above"
            label={upperLabels()[values.action]}
            unit="%"
            placeholder={t("optional")}
          />
          {values.treat_above && (
            <Select
              label={t("Action")}
              options={{ treat: t("Treat"), refer: t("Refer"), image: t("Image") }}
              value={values.action}
              onChange={(action) => editThresholds({ action })}
            />
          )}
        </div>
      </Form>
      {patient.value.condition && (
        <p class="hint screen-only">{t("They are remembered for this condition.")}</p>
      )}
    </section>
  );
}
