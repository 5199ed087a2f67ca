// A test's numbers, in any of the ways that they are reported.
import { type Fields, pick } from "../documents/fields";
import type { Description, Problem } from "../generated/questions";
import { t, tn } from "../language/text";
import type { Answer } from "../runtime/answer";
import { type Entry, type EntryForm, formOf } from "../saved/entry";
import { CountsTable } from "./counts";
import { Field, Form, Switch } from "./form";
import { staleClass } from "./fresh";
import { Button, Hint } from "./layout";
import { Table } from "./table";
import { LevelsEntry, Limits } from "./test-levels";

interface Props {
  form: EntryForm;
  /** An edit that discards typing comes with a `message` that says so, for its Undo. */
  onEdit(patch: Partial<EntryForm>, message?: () => string): void;
  description: Answer<Description>;
  /** It shows only the way of entry that is in use. */
  plain?: boolean;
}

/** What a test is, in one line, from its text. */
export function summarise(entry: Entry): string {
  const { mode, a, b, c, d, sensitivity, specificity, ...form } = formOf(entry);
  const rate = (text: string) => (/^[\d.,\s]+$/.test(text) ? `${text.trim()}%` : text);
  if (mode === "counts") return t("TP {a}, FP {b}, FN {c}, TN {d}", { a, b, c, d });
  if (mode === "rebuild") return t("A rebuilt table");
  if (mode === "rates")
    return t("Sensitivity {sensitivity}, specificity {specificity}", {
      sensitivity: rate(sensitivity),
      specificity: rate(specificity),
    });
  if (mode === "levels") {
    const filled = form.levels.filter((level) => Object.values(level).some(Boolean));
    return tn("{n} level", "{n} levels", filled.length);
  }
  return [
    form.lr_positive && `${t("LR+")} ${form.lr_positive}`,
    form.lr_negative && `${t("LR−")} ${form.lr_negative}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function Rates({ description }: Props) {
  const { echo, note } = description.value?.test ?? {};
  const stale = staleClass(description);
  const [optional, se, sp] = [t("optional"), t("Sensitivity"), t("Specificity")];
  return (
    <>
      <div class="triple">
        <Field name="sensitivity" label={se} unit="%" />
        <Limits name="sensitivity" of={se} />
      </div>
      <div class="triple">
        <Field name="specificity" label={sp} unit="%" />
        <Limits name="specificity" of={sp} />
      </div>
      <div class="pair">
        <Field name="n1" label={t("With the disease")} placeholder={optional} />
        <Field name="n0" label={t("Without it")} placeholder={optional} />
      </div>
      <p class={`hint ${stale}`}>
        {echo?.sensitivity &&
          t(
            "That is a sensitivity of {sensitivity} and a specificity of {specificity}.",
            echo,
          )}{" "}
        {note || t("Intervals need the published limits, or both of the study's group sizes.")}
      </p>
    </>
  );
}

function Ratios() {
  const names = { lr_positive: t("LR+"), lr_negative: t("LR−") };
  return (
    <>
      {Object.entries(names).map(([name, label]) => (
        <div key={name} class="triple">
          <Field name={name} label={label} />
          <Limits name={name} of={label} />
        </div>
      ))}
      <Hint>{t("One ratio is enough. Limits are those of its published 95% interval.")}</Hint>
    </>
  );
}

function Rebuild({ onEdit, description }: Props) {
  const rebuilt = description.value?.test?.rebuilt;
  const [a, b, c, d] = rebuilt?.cells ?? [];
  const counts = description.fresh && rebuilt?.counts;
  const problem = description.value?.problems.find(({ field }) => field === "test.rebuild");
  return (
    <>
      <Hint>{t("Enter whichever of these the paper printed.")}</Hint>
      <div class="pair">
        <Field name="sensitivity" label={t("Sensitivity")} unit="%" />
        <Field name="specificity" label={t("Specificity")} unit="%" />
        <Field name="ppv" label={t("PPV")} unit="%" />
        <Field name="npv" label={t("NPV")} unit="%" />
        <Field name="total" label={t("Patients in all")} />
        <Field name="prevalence" label={t("Prevalence")} unit="%" />
        <Field name="n1" label={t("With the disease")} />
        <Field name="n0" label={t("Without it")} />
        <Field name="positives" label={t("Tested positive")} />
        <Field name="negatives" label={t("Tested negative")} />
      </div>
      <p role="status">{problem?.message}</p>
      {rebuilt && (
        <div class={`stack tight ${staleClass(description)}`}>
          <Table
            caption={t("The rebuilt table")}
            columns={[t("The rebuilt table"), t("Disease"), t("No disease")]}
            rows={[
              [t("Test +"), a, b],
              [t("Test −"), c, d],
            ]}
          />
          <Hint>{rebuilt.note}</Hint>
          {counts && (
            <div class="row">
              <Button onClick={() => onEdit(pick(formOf(counts), ["mode", "a", "b", "c", "d"]))}>
                {t("Use these counts")}
              </Button>
            </div>
          )}
        </div>
      )}
    </>
  );
}

/** A request holds the test under "test.", and the form holds it alone. */
function inForm({ field, message, fix }: Problem): Problem {
  const bare = (path: string) => path.replace(/^test\./, "");
  const values = Object.entries(fix?.values ?? {}).map(([path, text]) => [bare(path), text]);
  return {
    field: field && bare(field),
    message,
    fix: fix && { ...fix, values: Object.fromEntries(values) },
  };
}

export function TestEntry(props: Props) {
  const { form, onEdit, description, plain = false } = props;
  const { levels: _, ...values } = form;
  const fields: Fields = { values, set: onEdit };
  const totals = description.value?.totals ?? {};
  const problems = description.value?.problems.map(inForm);
  const { mode } = form;
  return (
    <Form fields={fields} problems={problems}>
      <div class="entry-form stack">
        <div class="modes" hidden={plain}>
          <Switch
            label={t("Enter the test as")}
            options={{
              counts: t("2×2 counts"),
              rates: t("Sensitivity, specificity"),
              ratios: t("Likelihood ratios"),
              levels: t("Levels"),
              rebuild: t("Other figures"),
            }}
            value={mode}
            onChange={(mode) => onEdit({ mode })}
            quiet
          />
        </div>
        {mode === "counts" && (
          <CountsTable
            caption={t("The study's counts")}
            totals={totals}
            plain={plain}
            totalsClass={staleClass(description)}
          />
        )}
        {mode === "rates" && <Rates {...props} />}
        {mode === "ratios" && <Ratios />}
        {mode === "levels" && <LevelsEntry form={form} onEdit={onEdit} problems={problems} />}
        {mode === "rebuild" && <Rebuild {...props} />}
      </div>
    </Form>
  );
}
