import { current, useAnswer } from "../../runtime/answer";
import { Form } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Button, Faults, Fold, VerdictNote } from "../../widgets/layout";
import { Measures } from "../../widgets/table";
import { Answers } from "./answers";
import { Chain } from "./chain";
import { Curves, Decision, MoreMeasures, Pictures } from "./details";
import { TestEntry } from "./entry";
import { Keep, Picker } from "./picker";
import { Prior } from "./prior";
import { assumeStudy, entry, form, linkFault, newPatient, origin, setMode } from "./state";

export function BedsideView() {
  const answer = useAnswer("bedside.answer", {
    ...entry.value,
    ...form.pick("prior", "prior_unit", "threshold", "proportions", "weight"),
  });
  const valid = Boolean(current(answer)?.test);
  const from = origin.value;
  return (
    <Form fields={form} problems={answer.value?.problems}>
      <Faults messages={linkFault.value ? [linkFault.value] : []} />
      <div class="bedside">
        <section class="card stack test">
          <div class="row heading">
            <h2>Test</h2>
            <Picker />
          </div>
          <TestEntry mode={form.values.mode} onMode={setMode} answer={answer}>
            {from?.kind === "example" && !form.values.n1 && (
              <div class="row">
                <Button onClick={() => assumeStudy(from.test)}>Assume a study of 250 + 250</Button>
              </div>
            )}
          </TestEntry>
        </section>
        <section class="card stack patient">
          <h2 class="spoken">This patient</h2>
          <Prior answer={answer} />
          <Answers answer={answer} />
          <div class="row">
            <Button
              onClick={() => {
                newPatient();
                document.querySelector<HTMLElement>(".prior input")?.focus();
              }}
            >
              New patient
            </Button>
          </div>
        </section>
        <section class="card stack summary">
          <h2>How good is the test?</h2>
          <Fresh answer={answer} forms={[form]}>
            {({ test }) =>
              test && (
                <>
                  <VerdictNote verdict={test.verdict} />
                  <Measures caption="The test's measures" rows={test.headline} />
                </>
              )
            }
          </Fresh>
          <Keep valid={valid} />
        </section>
        <section class="card curves">
          <Curves answer={answer} />
        </section>
      </div>
      <Fold title="Will the result change what I do?">
        <Decision answer={answer} />
      </Fold>
      <Fold title="Several tests">
        <Chain valid={valid} />
      </Fold>
      <Fold title="Pictures for a patient or student">
        <Pictures answer={answer} />
      </Fold>
      <Fold title="More measures">
        <MoreMeasures answer={answer} />
      </Fold>
    </Form>
  );
}
