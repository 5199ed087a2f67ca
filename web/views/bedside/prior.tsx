// The field for a pre-test probability, in percent or as "1 in".
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { inUnit, type PriorUnit, type TypedPrior } from "../../documents/prior";
import type { GivenProbability, Problem } from "../../generated/questions";
import { locale } from "../../language/locale";
import { typed } from "../../language/numbers";
import { t } from "../../language/text";
import { Form, Input, Message, Switch } from "../../widgets/form";

/** Writes a probability for the field, in its unit. */
export function priorText(p: number, unit: PriorUnit, digits: number): string {
  const round = (x: number) => Number(x.toPrecision(digits));
  if (unit !== "one-in") return typed(p > 0.9 ? 100 - round(100 - 100 * p) : round(100 * p), 12);
  const text = typed(p > 0.2 ? 1 + round(1 / p - 1) : round(1 / p), 12);
  // Three decimals would read as thousands: "1 in 1.234" is 1 in 1,234.
  if (text.split(locale().decimal)[1]?.length !== 3) return text;
  return p < 0.9 ? priorText(p, unit, digits - 1) : `${text}0`;
}

interface Props {
  entry: TypedPrior;
  /** The prior as Python read it, while that is up to date. */
  read: GivenProbability | null | undefined;
  problems: Problem[] | undefined;
  /** Shows the switch of the unit. */
  units: boolean;
  onChange(entry: TypedPrior): void;
  /** Goes after the label. */
  children?: ComponentChildren;
}

export function PriorField({ entry, read, problems, units, onChange, children }: Props) {
  const id = useId();
  const { prior, prior_unit: unit } = entry;
  const set = (patch: { prior?: string }) =>
    onChange({ prior: patch.prior ?? prior, prior_unit: unit, converted: null });

  function showIn(to: PriorUnit): void {
    onChange(inUnit(entry, to, read?.value ? priorText(read.value, to, 4) : undefined));
  }

  return (
    <Form fields={{ values: { prior }, set }} problems={prior.trim() ? problems : []}>
      <div class="prior row">
        <label for={id}>
          {t("Pre-test probability")}{" "}
          <span class="spoken">{unit === "one-in" ? t("(1 in how many)") : "(%)"}</span>
          {children}
        </label>
        <div class={`entry ${unit}`}>
          <Input name="prior" id={id} />
          {units || unit === "one-in" ? (
            <Switch
              label={t("Unit of the prior")}
              options={{ percent: "%", "one-in": t("1 in") }}
              value={unit}
              onChange={showIn}
              quiet
            />
          ) : (
            <span aria-hidden="true">%</span>
          )}
        </div>
      </div>
      <Message name="prior" id={id} />
    </Form>
  );
}
