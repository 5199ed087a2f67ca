// A marker's further areas, and its values in the two groups.
import { setColumn, settingFields, studyDocument } from "../../documents/study";
import type { StudyRequest } from "../../generated/questions";
import { t } from "../../language/text";
import { Figure } from "../../plots/figure";
import { distributions } from "../../plots/marker";
import { useAnswer } from "../../runtime/answer";
import { Check, Field, Form, Switch } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { dragging, onLogAxis, type Plotted } from "./cutoff";
import { ExtraCheck, Worded } from "./parts";

export function Areas({ study }: { study: StudyRequest }) {
  const { binormal, box_cox } = studyDocument.value;
  const fields = settingFields("partial_low", "partial_high");
  const answer = useAnswer("study.curves.areas", { study, ...fields.values, box_cox });
  return (
    <>
      <Form fields={fields} problems={[...answer.problems, ...(answer.value?.problems ?? [])]}>
        <div class="row grid-on-phone">
          <Field name="partial_low" label={t("From specificity")} unit="%" />
          <Field name="partial_high" label={t("To specificity")} unit="%" />
        </div>
      </Form>
      <Fresh answer={answer} forms={[fields]}>
        {({ table }) => <Worded table={table} />}
      </Fresh>
      <div class="checks">
        <Check
          label={t("Box-Cox transform before the binormal fit")}
          checked={box_cox}
          onChange={(on) => studyDocument.set({ box_cox: on })}
        />
        <Check
          label={t("Show the binormal fit on the ROC curve")}
          checked={binormal}
          onChange={(on) => studyDocument.set({ binormal: on })}
        />
        <ExtraCheck extra="areas" />
      </div>
    </>
  );
}

export function Spread(plotted: Plotted) {
  const { ask, column, curve, at } = plotted;
  const { dots } = studyDocument.value;
  const log = onLogAxis(plotted);
  const answer = useAnswer("study.curves.spread", { ...ask, log });
  const title = t("The two groups");
  return (
    <>
      <Fresh answer={answer}>
        {(groups) => (
          <Figure
            title={title}
            drawing={distributions}
            data={{ curve, groups, at, dots }}
            drag={dragging(plotted, title)}
          />
        )}
      </Fresh>
      <div class="row screen-only">
        <Switch
          quiet
          label={t("Show the groups as")}
          options={{ dots: t("Dots"), densities: t("Densities") }}
          value={dots ? "dots" : "densities"}
          onChange={(shape) => studyDocument.set({ dots: shape === "dots" })}
        />
        <Check
          label={t("Log axis")}
          checked={log}
          onChange={(on) => setColumn(column.name, { log: on })}
        />
      </div>
    </>
  );
}
