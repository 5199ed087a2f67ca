// How many patients a study needs.
import { plan } from "../../documents/compare";
import { t } from "../../language/text";
import { useAnswer } from "../../runtime/answer";
import { bound, Field, Form, Switch } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Card, Hint } from "../../widgets/layout";
import { Table } from "../../widgets/table";

const form = plan.fields();
const rates = {
  first: plan.fieldsOf("first", "first."),
  second: plan.fieldsOf("second", "second."),
};

export function Plan() {
  const { goal, patients, first, second, prevalence, margin, power } = plan.value;
  const two = goal === "difference";
  const answer = useAnswer("compare.plan.study", {
    first,
    prevalence,
    power,
    margin: goal === "margin" ? margin : null,
    second: two ? second : null,
    paired: two && patients === "paired",
  });
  const expected = (test: keyof typeof rates, n: number) => (
    <Form fields={rates[test]} problems={answer.problems}>
      <Field
        name="sensitivity"
        label={two ? t("Sensitivity, test {n}", { n }) : t("Sensitivity")}
        unit="%"
      />
      <Field
        name="specificity"
        label={two ? t("Specificity, test {n}", { n }) : t("Specificity")}
        unit="%"
      />
    </Form>
  );
  return (
    <div class="columns close">
      <Card title={t("What should the study do?")}>
        <Switch
          label={t("Goal")}
          options={{
            margin: t("Measure to a margin"),
            chance: t("Show that J > 0"),
            difference: t("Show that two J differ"),
          }}
          {...bound(form, "goal")}
          quiet
        />
        {two && (
          <Switch
            label={t("Who takes the two tests?")}
            options={{ independent: t("Different patients"), paired: t("The same patients") }}
            {...bound(form, "patients")}
          />
        )}
        <div class="pair">
          {expected("first", 1)}
          {two && expected("second", 2)}
          <Form fields={form} problems={answer.problems}>
            <Field name="prevalence" label={t("Prevalence")} unit="%" />
            <Field name="power" label={t("Power")} unit="%" />
            {goal === "margin" && <Field name="margin" label={t("Margin")} unit={t("± points")} />}
          </Form>
        </div>
        <Hint>
          {t(
            "Replace these starting figures with what you expect. Prevalence is the share of recruits who will have the disease. Power is the chance that the study meets its goal.",
          )}
        </Hint>
      </Card>
      <Card title={t("Patients to recruit")}>
        <Fresh answer={answer} forms={[form, rates.first, rates.second]}>
          {({ words }) => (
            <>
              <div class="stack tight" role="status">
                <p class="figure">{words.headline}</p>
                <p>{words.promise}</p>
              </div>
              <Table caption={t("Patients to recruit")} columns={words.columns} rows={words.rows} />
              <Hint>{words.method}</Hint>
            </>
          )}
        </Fresh>
      </Card>
    </div>
  );
}
