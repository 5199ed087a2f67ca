// The form for a test with any number of named results, or a single finding.

import type { Problem } from "../generated/questions";
import { t } from "../language/text";
import { type EntryForm, emptyLevel, type Level, MAX_LEVELS } from "../saved/entry";
import { Field, Form, Select, Switch } from "./form";
import { Button, Fault, Hint } from "./layout";

/** The two limits of the field `name`, whose label is `of`. */
export function Limits({ name, of }: { name: string; of: string }) {
  return (
    <>
      <Field
        name={`${name}_low`}
        label={t("Lower limit")}
        aria-label={t("Lower limit of {name}", { name: of })}
        placeholder={t("optional")}
      />
      <Field
        name={`${name}_high`}
        label={t("Upper limit")}
        aria-label={t("Upper limit of {name}", { name: of })}
        placeholder={t("optional")}
      />
    </>
  );
}

interface Props {
  form: EntryForm;
  onEdit(patch: Partial<EntryForm>, message?: () => string): void;
  problems: Problem[] | undefined;
}

function LevelRow({ form, onEdit, problems, place }: Props & { place: number }) {
  const { levels, level_form, closed } = form;
  const [n, values] = [place + 1, levels[place] ?? emptyLevel()];
  const set = (patch: Partial<Level>) =>
    onEdit({ levels: levels.map((level, k) => (k === place ? { ...level, ...patch } : level)) });
  const remove = () =>
    onEdit({ levels: levels.filter((_, k) => k !== place) }, () =>
      t("Level {n} was removed.", { n }),
    );
  const labelled = (label: string) => ({
    label,
    "aria-label": t("{label}, level {n}", { label, n }),
  });
  return (
    <Form fields={{ path: `levels.${place}.`, values, set }} problems={problems}>
      <div class="level stack tight">
        <div class="row">
          <Field
            name="label"
            label={t("Level {n}", { n })}
            placeholder={t("its name")}
            maxLength={100}
            free
          />
          {(n < levels.length || values.upto) && (
            <Field
              name="upto"
              {...labelled(closed === "upper" ? t("Up to") : t("Below"))}
              placeholder={t("optional")}
              signed
            />
          )}
          {levels.length > 1 && (
            <Button quiet aria-label={t("Remove level {n}", { n })} onClick={remove}>
              ✕
            </Button>
          )}
        </div>
        {level_form === "counts" ? (
          <div class="pair">
            <Field name="diseased" {...labelled(t("With the disease"))} />
            <Field name="healthy" {...labelled(t("Without it"))} />
          </div>
        ) : (
          <div class="triple">
            <Field name="lr" {...labelled(t("LR"))} />
            <Limits name="lr" of={t("{label}, level {n}", { label: t("LR"), n })} />
          </div>
        )}
      </div>
    </Form>
  );
}

export function LevelsEntry(props: Props) {
  const { form, onEdit, problems } = props;
  const problem = problems?.find(({ field }) => field === "levels");
  const begun = form.levels.some((level) => Object.values(level).some(Boolean));
  return (
    <>
      <Hint>
        {t(
          "Name each result, lowest first. A single finding needs only one. For a measurement, give where each band ends.",
        )}
      </Hint>
      <Switch
        label={t("Each level has")}
        options={{ ratios: t("Its ratio"), counts: t("Its counts") }}
        value={form.level_form}
        onChange={(level_form) => onEdit({ level_form })}
        quiet
      />
      {form.levels.map((_, place) => (
        <LevelRow key={place} {...props} place={place} />
      ))}
      <Fault text={begun && problem?.message} />
      {form.levels.some(({ upto }) => upto) && (
        <div class="row">
          <Field name="unit" label={t("Unit")} placeholder={t("optional")} maxLength={30} free />
          <Select
            label={t("A value on the line")}
            options={{ upper: t("is in the lower band"), lower: t("is in the higher band") }}
            value={form.closed}
            onChange={(closed) => onEdit({ closed })}
          />
        </div>
      )}
      <div class="row">
        <Button
          disabled={form.levels.length >= MAX_LEVELS}
          onClick={() => onEdit({ levels: [...form.levels, emptyLevel()] })}
        >
          {t("Add a level")}
        </Button>
      </div>
    </>
  );
}
