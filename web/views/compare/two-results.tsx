// A comparison of two tests, and the path that led to it.
import { useMemo } from "preact/hooks";
import { takeToBedside } from "../../documents/bedside";
import { twoTests } from "../../documents/compare";
import type { CompareReply, Comparison, Table as Counts } from "../../generated/questions";
import { t } from "../../language/text";
import { overlapMap, rocSpace } from "../../plots/comparison";
import { Figure } from "../../plots/figure";
import { useAnswer } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { Button, Card, Fold, Hint, NoticeBox } from "../../widgets/layout";
import { Measures, Table, TablesCopyable } from "../../widgets/table";
import { Overlay, Paragraph } from "./shared";

interface Props {
  reply: CompareReply;
  /** Of an example's counts. */
  source: string;
}

function Flowchart({ reply: { result, tests, verdict }, source }: Props) {
  const { design, first, second } = result;
  const failures = [first, second].filter((test) => !test.beats_chance).length;
  const overlap = [t("Overlap known?"), design === "paired" ? t("Yes") : t("No: try every one")];
  const steps = [
    [t("Same patients?"), design === "independent" ? t("No") : t("Yes")],
    ...(design === "independent" ? [] : [overlap]),
    [
      t("Each beats chance?"),
      [t("Both do"), t("One is not shown to"), t("Neither is shown to")][failures],
    ],
    [t("Does J differ?"), verdict.headline],
  ];
  return (
    <div class="pair flow">
      <p class="node">{t("Two tests")}</p>
      <ol aria-label={t("The path taken")}>
        {steps.map(([question, answer]) => (
          <li key={question} class="node">
            {question} <strong>{answer}</strong>
          </li>
        ))}
      </ol>
      <div class="stack branch">
        <p class="node other">{t("Or: what does a result mean for one patient?")}</p>
        {tests.map(({ name, entry }, n) => (
          <Button key={n} onClick={() => takeToBedside({ name, source, entry })}>
            {t("{name} at the bedside", { name })}
          </Button>
        ))}
      </div>
    </div>
  );
}

const asTyped = ({ a, b, c, d }: Counts) => ({ a: `${a}`, b: `${b}`, c: `${c}`, d: `${d}` });

function OverlapMap({ result }: { result: Comparison }) {
  const answer = useAnswer("compare.two_tests.overlaps", {
    first: asTyped(result.first.table),
    second: asTyped(result.second.table),
  });
  return (
    <Fresh answer={answer} doing={t("Mapping the overlaps")}>
      {(map) => (
        <Figure title={t("Every feasible overlap")} drawing={overlapMap} data={{ map }}>
          <Hint>
            {t(
              "The more often the tests are positive in the same patients, the surer a difference is.",
            )}
          </Hint>
        </Figure>
      )}
    </Fresh>
  );
}

function Rules({ reply }: { reply: CompareReply }) {
  return (
    <Fold name="two.rules" title={t("The two as one test: both positive, or either")}>
      <div class="columns">
        {reply.rules.map(({ title, measures, name, entry }, n) => (
          <div key={n} class="stack tight">
            <h3>{title}</h3>
            <Measures
              caption={title}
              columns={
                entry
                  ? [t("Measure"), t("Value"), t("95% CI")]
                  : [t("Measure"), t("If independent"), t("Under any dependence")]
              }
              rows={measures}
            />
            {entry && (
              <div class="row">
                <Button onClick={() => takeToBedside({ name, entry })}>
                  {t("{name} at the bedside", { name: title })}
                </Button>
              </div>
            )}
          </div>
        ))}
      </div>
      <Hint>{reply.rules_note}</Hint>
    </Fold>
  );
}

export function TwoResults({ reply, source }: Props) {
  const { result, tests } = reply;
  const bounded = result.design === "paired_unknown_overlap";
  const space = useMemo(
    () => ({
      chosen: [
        { ...result.first, name: tests[0].name },
        { ...result.second, name: tests[1].name },
      ],
      others: [],
    }),
    [result, tests],
  );
  return (
    <>
      <Card title={t("Result")}>
        <NoticeBox notice={reply.verdict} large />
        <div class="columns">
          <div class="stack">
            <TablesCopyable.Provider value={true}>
              <Measures
                caption={t("Differences")}
                columns={[
                  t("{second} minus {first}", { first: tests[0].name, second: tests[1].name }),
                  t("Value"),
                  bounded ? t("Widest 95% CI") : t("95% CI"),
                ]}
                rows={reply.differences}
              />
            </TablesCopyable.Provider>
            <Hint>{reply.caveat}</Hint>
            {reply.methods.length > 0 && (
              <Fold name="two.published" title={t("As published")} plain>
                <Measures
                  caption={t("The difference by each method")}
                  columns={[t("Method"), t("Difference"), t("95% CI")]}
                  rows={reply.methods}
                />
                <Hint>{reply.why_methods_differ}</Hint>
              </Fold>
            )}
            {reply.agreement.length > 0 && (
              <Table
                caption={t("Agreement between the tests")}
                columns={[t("Agreement"), t("With the disease"), t("Without it")]}
                rows={reply.agreement}
              />
            )}
          </div>
          <Flowchart reply={reply} source={source} />
        </div>
      </Card>
      <Card title={t("Each test against chance")}>
        <div class="columns">
          {tests.map(({ name, verdict, measures }, n) => (
            <div key={n} class="stack">
              <h3>{name}</h3>
              <NoticeBox notice={verdict} />
              <Measures caption={name} rows={measures} />
            </div>
          ))}
        </div>
      </Card>
      <Rules reply={reply} />
      <Card title={t("Plots")}>
        <div class={bounded ? "columns three" : "columns"}>
          {bounded && <OverlapMap result={result} />}
          <Overlay
            tests={space.chosen}
            logOdds={twoTests.value.logOdds}
            onChange={(patch) => twoTests.set(patch)}
          />
          <Figure title={t("ROC space, with 95% intervals")} drawing={rocSpace} data={space} />
        </div>
      </Card>
      <Paragraph text={reply.paragraph} />
    </>
  );
}
