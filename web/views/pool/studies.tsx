// Which of the list's rows are used: the questions about a study's several rows, and the ticks.

import { testList } from "../../documents/compare-list";
import type { ListedStudy, PoolList, RowQuestion } from "../../generated/questions";
import { t } from "../../language/text";
import { Check } from "../../widgets/form";
import { Button, Fold, Hint } from "../../widgets/layout";
import { DoubtBox } from "../../widgets/reading";
import { Table } from "../../widgets/table";
import { paged } from "./parts";

function Question({ question: { text, options }, at }: { question: RowQuestion; at: number }) {
  const { rows } = testList.value;
  const answers = options.map(({ label, choice, chosen }) => {
    // The later questions were about the rows that the old answer kept.
    const choose = () => chosen || testList.set({ rows: [...rows.slice(0, at), choice] });
    return { label, chosen, choose };
  });
  return <DoubtBox text={text} open={!options.some(({ chosen }) => chosen)} options={answers} />;
}

function Ticks({ list: { studies, left_out, ready }, fresh }: { list: PoolList; fresh: boolean }) {
  // Until the reply comes, a tick follows the tap.
  const out = fresh ? left_out : testList.value.leftOut;
  const isOut = ({ key }: ListedStudy) => out.some(({ name }) => name === key.name);
  const ticked = studies.filter((study) => !isOut(study)).length;
  const counts = { ticked, all: studies.length };
  const several = !ready || testList.value.rows.some(({ compare }) => compare);
  const { shown, pager } = paged(studies);
  function tick({ key }: ListedStudy, on: boolean): void {
    const others = out.filter(({ name }) => name !== key.name);
    testList.set({ leftOut: on ? others : [...others, key] });
  }
  return (
    <Fold
      name="pool-ticks"
      title={
        several
          ? t("Rows to use: {ticked} of {all}", counts)
          : t("Studies to pool: {ticked} of {all}", counts)
      }
      plain
    >
      <div class="pool-ticks">
        <Table
          caption={t("Studies to pool")}
          columns={[t("Study"), t("TP"), t("FP"), t("FN"), t("TN")]}
          copyable={false}
          rows={shown.map((study) => [
            <Check
              key={study.key.name}
              label={study.name}
              checked={!isOut(study)}
              onChange={(on) => tick(study, on)}
            />,
            ...study.counts,
          ])}
        />
      </div>
      {pager}
      {ticked < studies.length && (
        <div class="row screen-only">
          <Button onClick={() => testList.set({ leftOut: [] })}>{t("Tick all")}</Button>
        </div>
      )}
    </Fold>
  );
}

export function Studies({ list, fresh }: { list: PoolList; fresh: boolean }) {
  if (list.faults.length) return null;
  return (
    <>
      <Hint>{list.notes.join(" ")}</Hint>
      {list.questions.map((question, at) => (
        <Question key={question.column} question={question} at={at} />
      ))}
      {list.studies.length > 0 && <Ticks list={list} fresh={fresh} />}
    </>
  );
}
