// A row unfolded: whom its test is for, its answers, and then its curves, pictures and source.

import { patient } from "../../../documents/patient";
import { record, typeMeasured } from "../../../documents/patient-edits";
import { editCopy, editTest, saveFromSheet } from "../../../documents/tests";
import type { ResultWords, SheetTest } from "../../../generated/questions";
import { t } from "../../../language/text";
import { withInterval } from "../../../plots/results";
import { savedTest } from "../../../saved/tests";
import { Field, Form, Switch } from "../../../widgets/form";
import { staleClass } from "../../../widgets/fresh";
import { Button, Fold, Hint } from "../../../widgets/layout";
import { Caution, CopyLink, Facts, Source, unreviewed } from "../../../widgets/test-about";
import { Answers } from "../answers";
import { isWide, TestFigures, useDescription } from "./figures";
import { Priors } from "./priors";
import { ownTests, type Props, type RowProps, replacedBy } from "./request";
import { ScoreItems } from "./score";

function Measured({ row, answer, test }: RowProps & { test: SheetTest }) {
  const { value, age } = patient.value;
  if (row.unit === null) return null;
  const typed = value.trim() !== "";
  return (
    <Form fields={{ values: { value, age }, set: typeMeasured }} problems={answer.value?.problems}>
      <div class="measured row">
        <Field
          name="value"
          label={row.score ? t("Total") : t("Measured value")}
          unit={row.unit}
          placeholder={t("optional")}
          signed={ownTests().has(row.key)}
        />
        {row.asks_age && <Field name="age" label={t("Age")} unit={t("years")} />}
      </div>
      {row.tests.length > 1 && !typed && (
        <Switch
          label={t("Or by a cut-off")}
          options={row.tests.map(({ key, cutoff }) => [key, cutoff])}
          value={test.key}
          onChange={(id) => patient.set({ unfolded: { kind: "test", id } })}
        />
      )}
    </Form>
  );
}

function Evidence({ layout, test }: Pick<Props, "layout"> & { test: SheetTest }) {
  const { description } = useDescription(test.key, layout);
  const described = description.value?.test;
  const own = ownTests().get(test.key);
  const saved = own?.kind === "saved" && savedTest(own.id);
  const { name, population, positive_means: cutoff, caution, source } = test;
  const copy = { name, population, cutoff, caution, source, condition: patient.value.condition };
  return (
    <div class="stack tight">
      <div class={staleClass(description)}>
        <Facts
          facts={described?.measures.headline.map((row) => [row.label, withInterval(row)]) ?? []}
        />
      </div>
      <Facts facts={[[t("Fit for"), test.role], ...test.evidence]} />
      <Hint>{!own && <Source text={source} />}</Hint>
      <div class="row">
        {!own && (
          <Button
            actsOn={description}
            disabled={!described}
            onClick={() => described && editCopy({ ...copy, entry: described.portable })}
          >
            {t("Edit a copy")}
          </Button>
        )}
        {saved && <Button onClick={() => editTest(saved)}>{t("Edit")}</Button>}
        {saved && <CopyLink test={saved} />}
      </div>
    </div>
  );
}

export function UnfoldedRow({ recorded, ...props }: RowProps & { recorded: ResultWords[] }) {
  const { row, layout, answer } = props;
  const { unfolded, prior_in_row, value } = patient.value;
  const byKey = (key?: string) => row.tests.find((test) => test.key === key);
  const answered = byKey(answer.value?.open_test);
  const test = answered ?? byKey(unfolded?.id) ?? (row.tests[0] as SheetTest);
  const state = answer.value?.rows[row.key];
  const score = layout.scores.find(({ id }) => id === row.score);
  const replaces = replacedBy(row.key, answer);
  const instead = replaces.length > 0;
  const own = ownTests().get(row.key);
  const unsaved = own && "test" in own && own.kind !== "example" && own;
  const items = score && !state?.in_prior && (
    <ScoreItems
      score={score}
      note={state?.note}
      caution={test.caution && test.caution !== score.caution ? score.caution : ""}
      answer={answer}
      instead={instead && !recorded.length}
      onUse={() => record({ test: row.key, result: "", label: score.name, scored: true }, replaces)}
    />
  );
  // Until a value has picked among the cut-offs, none of their answers is the patient's.
  const undecided = row.tests.length > 1 && value.trim() !== "" && !answer.value?.open?.picked;
  const itemsFirst = unfolded?.kind === "score";
  return (
    <div class="stack tight">
      <Facts
        facts={[
          [t("Studied in"), test.population],
          [
            own ? t("Cut-off") : t("Positive means"),
            undecided || answer.value?.open?.picked === "between" ? "" : test.positive_means,
          ],
          [t("Recorded"), recorded.map(({ label }) => label).join("; ")],
        ]}
      />
      <Caution text={test.caution || (score?.caution ?? "")} />
      {itemsFirst && items}
      {prior_in_row && <Priors {...props} suggested={row.priors} brief />}
      {!state?.in_prior && (
        <>
          <Measured {...props} test={test} />
          {!undecided && (
            <Answers
              valueText={`${value} ${/\d$/.test(value) ? row.unit : ""}`.trim()}
              answer={answer}
              test={answered && answer.value?.open}
              awaited={test.results}
              hasValue={value.trim() !== ""}
              instead={instead}
              onRecord={({ key, label }) =>
                record(
                  { test: test.key, result: key, label, ...(value.trim() && { value }) },
                  replaces,
                )
              }
            />
          )}
        </>
      )}
      {!itemsFirst && items && <h4>{t("Or tick its items")}</h4>}
      {!itemsFirst && items}
      {unsaved && (
        <div class="row">
          <Button onClick={() => saveFromSheet(unsaved)}>{t("Save test")}</Button>
        </div>
      )}
      {!isWide.value && (
        <Fold title={t("Curves and pictures")} name="row-figures" plain>
          <TestFigures {...props} test={test} />
        </Fold>
      )}
      <Fold title={t("Evidence: {figures}", { figures: test.summary })} name="evidence" plain>
        <Evidence layout={layout} test={test} />
      </Fold>
      <Hint>
        {own ? (
          test.source
        ) : (
          <>
            <Source text={test.cited} />. {unreviewed()}
          </>
        )}
      </Hint>
    </div>
  );
}
