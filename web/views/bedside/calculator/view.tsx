// The Calculator: a test's numbers, a prior, the two answers and the curves. The rest is folded.

import { signal } from "@preact/signals";
import { recordFromCalculator } from "../../../documents/bedside";
import {
  calculator,
  editForm,
  formInView,
  setPrior,
  testInView,
} from "../../../documents/calculator";
import { definition } from "../../../documents/own-test";
import { exactPrior } from "../../../documents/prior";
import type { CalculatorReply } from "../../../generated/questions";
import { t, translated } from "../../../language/text";
import { type Answer, current, useAnswer } from "../../../runtime/answer";
import { status } from "../../../runtime/python";
import { MODE_FIELDS } from "../../../saved/entry";
import { causeText } from "../../../saved/format";
import { Field, Form } from "../../../widgets/form";
import { staleClass } from "../../../widgets/fresh";
import { Button, Faults, Fold } from "../../../widgets/layout";
import { OwnFacts, StorageWarning } from "../../../widgets/test-about";
import { summarise, TestEntry } from "../../../widgets/test-entry";
import { Answers, positiveAndNegative } from "../answers";
import { Curves } from "../curves";
import { chosenTest, type Note } from "../parts";
import { Pictures } from "../pictures";
import { PriorField } from "../prior";
import { Keep, SaveForm } from "./keep";
import { MoreMeasures, Quality } from "./measures";
import { dragOnCurves, Slider } from "./slider";

const otherWays = signal(false);
const details = signal(false);

function toggleWays(): void {
  otherWays.value = !otherWays.value;
}

function Title() {
  const own = testInView();
  const example = own.kind === "example";
  const name = example ? translated(own.test.name) : definition(own)?.name;
  const badge = example ? t("Example") : own.kind === "link" && t("From a link");
  return (
    <div class="row title">
      <h2>
        {badge && <span class="badge">{badge}</span>} {name || t("My own numbers")}
      </h2>
      <Button quiet aria-expanded={otherWays.value} onClick={toggleWays}>
        {t("Other ways to enter")}
      </Button>
    </div>
  );
}

/** One cell that was missed would give a plausible, wrong answer. */
function LeftOver() {
  const { form, left_over } = calculator.value;
  const fields = MODE_FIELDS[form.mode].filter((field) => left_over.includes(field) && form[field]);
  if (!fields.length) return null;
  const numbers = fields.map((field) => form[field]).join("; ");
  return (
    <p class="notice caution" role="status">
      {t("Still from the example: {numbers}.", { numbers })}
    </p>
  );
}

function whyNoAnswer({ value, problems }: Answer<CalculatorReply>): string {
  if (status.value.state === "error") return t("No answer: the calculator is not running.");
  if (!value) return problems[0]?.message ?? t("Starting. You can type already.");
  if (!value.test) return t("No answer until the test is complete.");
  return value.prior ? "" : t("No answer without a pre-test probability.");
}

export function Calculator() {
  const now = calculator.value;
  const { value, proportions, weight, link_fault } = now;
  const [own, form] = [testInView(), formInView()];
  const [about, chosen] = [definition(own), chosenTest(own) ?? {}];
  const answer = useAnswer("bedside.calculator.answer", {
    ...exactPrior(now),
    test: chosen,
    value,
  });
  const description = useAnswer("bedside.description.describe", {
    test: chosen,
    proportions,
    weight,
  });
  const { test, prior, problems } = answer.value ?? {};
  const notes = (): Note[] => [
    [t("Target condition"), translated(about?.condition ?? "")],
    [t("Test"), chosen.name],
    [t("Entered as"), about?.name && summarise(about.entry)],
    [t("Pre-test probability"), prior?.percent],
    [t("Caution"), about?.caution],
    [t("Source"), about?.source],
  ];
  const drawn = { answer, test, description, notes };
  // The form for levels is long, and a test that came whole is here to be used.
  const formFolded = form.mode === "levels" && own.kind !== "own" && !otherWays.value;
  const measured = Boolean(test?.takes_value && value.trim());
  return (
    <>
      <Faults
        messages={link_fault ? [`${t("The link cannot be opened.")} ${causeText(link_fault)}`] : []}
      />
      <div class="calculator">
        <section class="card stack entered">
          <Title />
          {about && <OwnFacts test={about} example={own.kind === "example"} />}
          {!formFolded && (
            <TestEntry
              form={form}
              onEdit={editForm}
              description={description}
              plain={!otherWays.value}
            />
          )}
          <LeftOver />
          {now.naming && <SaveForm description={description} naming={now.naming} />}
          {own.kind === "saved" && <StorageWarning />}
          <PriorField
            entry={now}
            read={current(answer)?.prior}
            problems={problems}
            units={otherWays.value}
            onChange={setPrior}
          >
            {now.prior_is_example && <span class="badge">{t("Example")}</span>}
            <small class={staleClass(answer)} aria-hidden="true">
              {prior?.frequency}
            </small>
          </PriorField>
          {otherWays.value && <Slider read={prior} />}
          {test?.takes_value && (
            <Form fields={calculator.fields()} problems={problems}>
              <Field
                name="value"
                label={t("Measured value")}
                unit={test.unit}
                placeholder={t("optional")}
                signed
              />
            </Form>
          )}
          <p class="hint" role="status">
            {whyNoAnswer(answer) || null}
          </p>
          <Answers
            answer={answer}
            test={test}
            awaited={form.mode === "levels" ? [] : positiveAndNegative()}
            hasValue={measured}
            onRecord={({ key, label }) => recordFromCalculator(key, label, measured ? value : "")}
          />
        </section>
        <div class="stack beside">
          <div class="card">
            <Curves {...drawn} drag={dragOnCurves(prior)} plain={!details.value} />
          </div>
          <Fold
            title={t("More about this test")}
            name="calculator"
            onToggle={(open) => {
              details.value = open;
            }}
          >
            <Keep description={description} />
            <Quality description={description} />
            <Fold title={t("Pictures")} name="pictures" plain>
              <Pictures {...drawn} chosen={chosen} />
            </Fold>
            <Fold title={t("More measures")} name="measures" plain>
              <MoreMeasures description={description} />
            </Fold>
          </Fold>
        </div>
      </div>
    </>
  );
}
