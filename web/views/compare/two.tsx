// Two tests: the questions that pick the design, and the tables that it needs.
import { type EnteredTest, NO_TEST, twoTests } from "../../documents/compare";
import { type Fields, pick } from "../../documents/fields";
import { PAPER } from "../../examples/tests";
import type { CompareRequest, Problem } from "../../generated/questions";
import { rich, t } from "../../language/text";
import { useAnswer } from "../../runtime/answer";
import { CountsTable, type Layout } from "../../widgets/counts";
import { bound, Field, Form, Switch } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Button, Card, ExampleNote, Hint } from "../../widgets/layout";
import { countedTest, SavedTestChoice } from "../../widgets/saved-counts";
import { twoExamples } from "./two-examples";
import { TwoResults } from "./two-results";

type Side = "first" | "second";
const SIDES: Side[] = ["first", "second"];
const CELLS = ["a", "b", "c", "d"] as const;

const crossLayout = (): Layout => ({
  rows: [{ label: t("Test {n} +", { n: 1 }) }, { label: t("Test {n} −", { n: 1 }) }],
  columns: [{ label: t("Test {n} +", { n: 2 }) }, { label: t("Test {n} −", { n: 2 }) }],
  cells: [
    ["both", t("Positive on both"), t("both")],
    ["first", t("Positive on test 1 only"), t("{n} only", { n: 1 })],
    ["second", t("Positive on test 2 only"), t("{n} only", { n: 2 })],
    ["neither", t("Positive on neither"), t("neither")],
  ],
});

function testOn(side: Side): EnteredTest {
  const typed = twoTests.value[side];
  const saved = countedTest(typed.saved);
  return saved ? { ...typed, name: saved.name, ...saved.counts } : typed;
}

/** Typing over a saved test makes a copy of it, and leaves the saved one as it is. */
const testFields = (side: Side): Fields => ({
  path: `${side}.`,
  values: testOn(side),
  set: (patch) => twoTests.set({ [side]: { ...testOn(side), ...patch, saved: "" } }),
});

function chosenDesign(): CompareRequest["design"] | null {
  const { same, overlap } = twoTests.value;
  if (same === "no") return "independent";
  return same && overlap ? (overlap === "yes" ? "paired" : "paired_unknown_overlap") : null;
}

function TestEntry(props: { side: Side; counts: boolean; problems: Problem[] }) {
  const { side, counts, problems } = props;
  const n = SIDES.indexOf(side) + 1;
  const { saved } = twoTests.value[side];
  return (
    <Form fields={testFields(side)} problems={problems}>
      <div class="stack tight">
        <div class="row">
          <Field
            name="name"
            label={t("Name of test {n}", { n })}
            placeholder={n === 1 ? t("Test 1") : t("Test 2")}
            maxLength={200}
            free
          />
          {counts && (
            <SavedTestChoice
              label={t("Saved test {n}", { n })}
              chosen={saved}
              onChoose={({ id, name }) =>
                twoTests.replace({ [side]: { ...NO_TEST, saved: id } }, () =>
                  t("Test {n} is now {name}.", { n, name }),
                )
              }
            />
          )}
        </div>
        {counts && saved && !countedTest(saved) && (
          <Hint>
            {t("The saved test that was here has been deleted, or no longer has counts.")}
          </Hint>
        )}
        {counts && <CountsTable caption={t("test {n}", { n })} />}
      </div>
    </Form>
  );
}

export function Two() {
  const { same, overlap, diseased, healthy } = twoTests.value;
  const design = chosenDesign();
  const [first, second] = [testOn("first"), testOn("second")];
  const tables = { first: pick(first, CELLS), second: pick(second, CELLS) };
  const answer = useAnswer(
    "compare.two_tests.compared",
    design && {
      design,
      names: [first.name, second.name] satisfies [string, string],
      ...(design === "paired" ? { diseased, healthy } : tables),
    },
  );
  const crosses = [
    [twoTests.fieldsOf("diseased", "diseased."), t("Patients with the disease")],
    [twoTests.fieldsOf("healthy", "healthy."), t("Patients without the disease")],
  ] as const;
  const example = twoExamples().find(
    ({ input }) =>
      input.same === same &&
      design !== "paired" &&
      SIDES.every((side) => CELLS.every((cell) => input[side][cell] === tables[side][cell])),
  );
  return (
    <>
      <Card title={t("Is the second test better than the first?")}>
        <div class="row wide-gap">
          <Switch
            label={t("Did the same patients take both tests?")}
            options={{ no: t("No, different patients"), yes: t("Yes, the same") }}
            {...bound(twoTests.fields(), "same")}
          />
          {same === "yes" && (
            <Switch
              label={t("Do you know how many were positive on both?")}
              options={{ no: t("No, just two tables"), yes: t("Yes, I know") }}
              value={overlap}
              onChange={(known) => twoTests.set({ overlap: known })}
            />
          )}
        </div>
        {design ? (
          <div class="columns">
            {SIDES.map((side) => (
              <TestEntry
                key={side}
                side={side}
                counts={design !== "paired"}
                problems={answer.problems}
              />
            ))}
            {design === "paired" &&
              crosses.map(([fields, title]) => (
                <Form key={fields.path} fields={fields} problems={answer.problems}>
                  <div class="stack tight">
                    <h3>{title}</h3>
                    <CountsTable caption={title} layout={crossLayout()} />
                  </div>
                </Form>
              ))}
          </div>
        ) : (
          <Hint>{t("The answer picks the right test of the difference in Youden's J.")}</Hint>
        )}
        {example && (
          <ExampleNote>
            {rich(t("From {source}, as quoted in {paper}."), {
              source: <span lang="en">{example.source}</span>,
              paper: <span lang="en">{PAPER}</span>,
            })}
          </ExampleNote>
        )}
        <div class="row">
          {twoExamples().map(({ label, source, input }) => (
            <Button
              key={source}
              onClick={() =>
                twoTests.replace(input, () => t("The example has replaced your tests."))
              }
            >
              {label}
            </Button>
          ))}
        </div>
      </Card>
      <Fresh
        answer={answer}
        forms={[...SIDES.map(testFields), ...crosses.map(([fields]) => fields)]}
      >
        {(reply) => <TwoResults reply={reply} source={example?.source ?? ""} />}
      </Fresh>
    </>
  );
}
