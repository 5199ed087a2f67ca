// How good the test is, whatever the prior.
import { calculator } from "../../../documents/calculator";
import { inPercent } from "../../../documents/prior";
import { t } from "../../../language/text";
import { bound, Field, Form, Switch } from "../../../widgets/form";
import { Fresh } from "../../../widgets/fresh";
import { Button, Fold, Hint, NoticeBox } from "../../../widgets/layout";
import { Measures } from "../../../widgets/table";
import type { Drawn } from "../curves";

type Described = Pick<Drawn, "description">;

export function Quality({ description }: Described) {
  return (
    <Fresh answer={description}>
      {({ test }) =>
        test ? (
          <>
            <NoticeBox notice={test.measures.verdict} />
            <Measures
              caption={t("The test's measures")}
              rows={test.measures.headline}
              columns={[t("Measure"), t("Value"), test.limits_name]}
            />
          </>
        ) : (
          <Hint>{t("No answer until the test is complete.")}</Hint>
        )
      }
    </Fresh>
  );
}

function takePrevalence(prior: string): void {
  calculator.replace({ ...inPercent(prior), prior_is_example: false }, () =>
    t("The prior is now the study's prevalence."),
  );
}

export function MoreMeasures({ description }: Described) {
  const fields = calculator.fields();
  const { test } = description.value ?? {};
  return (
    <Form fields={fields} problems={description.value?.problems}>
      {test?.sample_prevalence && (
        <div class="row end">
          <Switch
            label={t("Intervals for proportions")}
            options={{ wilson: t("Wilson"), "clopper-pearson": t("Clopper-Pearson") }}
            {...bound(fields, "proportions")}
          />
          <Field
            name="weight"
            label={t("Weight on sensitivity")}
            unit="%"
            placeholder={t("optional")}
          />
        </div>
      )}
      <Fresh answer={description}>
        {({ test }) => {
          if (!test?.sample_prevalence)
            return <Hint>{t("These need the study's counts or its group sizes.")}</Hint>;
          const { measures, sample_prevalence } = test;
          return (
            <>
              <div class="stack">
                <h3>{t("At any prevalence")}</h3>
                <Measures caption={t("At any prevalence")} rows={measures.further} />
                <Fold title={t("J as published")} name="published" plain>
                  <Measures
                    caption={t("J as published")}
                    columns={[t("Method"), t("J"), t("95% CI")]}
                    rows={measures.methods}
                  />
                  <Hint>{measures.why_methods_differ}</Hint>
                </Fold>
              </div>
              <div class="stack">
                <h3>{t("In the study's sample only")}</h3>
                <Measures caption={t("In the study's sample only")} rows={measures.sample} />
                <div class="row">
                  <Button onClick={() => takePrevalence(sample_prevalence)}>
                    {t("Use its prevalence as the prior")}
                  </Button>
                </div>
              </div>
            </>
          );
        }}
      </Fresh>
    </Form>
  );
}
