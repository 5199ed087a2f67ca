import { Figure } from "../../plots/figure";
import { steps } from "../../plots/kit";
import { bandName, criteriaPanel, prevalencePanel } from "../../plots/simulations";
import { useAnswer } from "../../runtime/answer";
import type { PrevalenceMeasure } from "../../runtime/questions";
import { Fields } from "../../widgets/fields";
import { bound, Field, Form, Select } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Card, Hint } from "../../widgets/layout";

const tables = new Fields({ seed: "1", band: "6" });
const studies = new Fields({ seed: "1", size: "50" });

const MEASURES: [PrevalenceMeasure, string, string][] = [
  ["sensitivity", "Sensitivity", "Sensitivity stays level"],
  ["specificity", "Specificity", "Specificity stays level"],
  ["ppv", "PPV (disease after a positive)", "PPV rises with prevalence"],
  ["one_minus_npv", "1 − NPV (disease after a negative)", "1 − NPV rises with prevalence"],
];
const SHAPES = {
  equal: "Normal, equal variances",
  unequal: "Normal, unequal variances",
  skewed: "Skewed (log-normal)",
};

function Prevalence() {
  const answer = useAnswer("learn.prevalence", tables.pick("seed"));
  const band = Number(tables.values.band);
  return (
    <Card title="Which measures depend on prevalence?">
      <p class="prose">
        Random 2×2 tables, with prevalence from 1% to 99%, are sorted into bands of Youden's J. For
        tests that are equally good, sensitivity and specificity stay level while the predictive
        values follow prevalence. That is why a study's PPV is not your patient's.
      </p>
      <Form fields={tables} problems={answer.problems}>
        <div class="row grid-on-phone">
          <Select
            label="Band"
            options={steps(10).map((n) => [`${n}`, bandName(n)])}
            {...bound(tables, "band")}
          />
          <Field name="seed" label="Seed" />
        </div>
      </Form>
      <Fresh answer={answer} forms={[tables]} doing="Drawing tables">
        {(simulation) => (
          <>
            <Hint>
              {simulation.tables.toLocaleString("en")} tables of {simulation.patients} patients.
              Stronger shading is more tables.
            </Hint>
            <div class="columns">
              {MEASURES.map(([measure, label, title]) => (
                <Figure
                  key={measure}
                  title={title}
                  drawing={prevalencePanel}
                  data={{ simulation, measure, label, band }}
                />
              ))}
            </div>
          </>
        )}
      </Fresh>
    </Card>
  );
}

function Criteria() {
  const answer = useAnswer("learn.criteria", studies.values);
  return (
    <Card title="How far off is a chosen cut-off?">
      <p class="prose">
        Each criterion picks a cut-off in many simulated studies of a marker whose true optimum is
        known. The dot is its bias, and the line holds the middle 95% of its errors. Each is judged
        against its own optimum: a steady criterion may still not be the one that you want.
      </p>
      <Form fields={studies} problems={answer.problems}>
        <div class="row grid-on-phone">
          <Field name="size" label="Patients in each group" />
          <Field name="seed" label="Seed" aria-label="Seed of the studies" />
        </div>
      </Form>
      <Fresh answer={answer} forms={[studies]} doing="Running studies">
        {(simulation) => (
          <>
            <Hint>{simulation.runs.toLocaleString("en")} studies of each marker.</Hint>
            <div class="columns three">
              {Object.entries(SHAPES).map(([shape, title]) => (
                <Figure
                  key={shape}
                  title={title}
                  drawing={criteriaPanel}
                  data={{ simulation, shape }}
                />
              ))}
            </div>
          </>
        )}
      </Fresh>
    </Card>
  );
}

export function LearnView() {
  return (
    <>
      <Prevalence />
      <Criteria />
    </>
  );
}
