// What a reviewer asks next: of 1,000 people, of each study's pull, of groups, and of bias.

import { testList } from "../../documents/compare-list";
import type { PoolInfluence, PoolSplit, RiskOfBias } from "../../generated/questions";
import { labelled, t } from "../../language/text";
import { funnel, judgementBars } from "../../plots/bias";
import { Figure } from "../../plots/figure";
import { pairedForests } from "../../plots/pooling";
import { useAnswer } from "../../runtime/answer";
import { Field, Form, Select } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Button, Fold, Hint, NoticeBox } from "../../widgets/layout";
import { Table } from "../../widgets/table";
import { Copy, SaveCsv } from "../../widgets/transfer";
import { type Chosen, estimateCell, paged, toBedside } from "./parts";

const averages = ({ left_out }: { left_out: string }) =>
  `${t("Each row is an average study, with its 95% credible interval.")} ${left_out}`;

function WithoutEach({ found }: { found: PoolInfluence }) {
  const { shown, pager, part } = paged(found.rows);
  const title = t("The pooled result without each study");
  return (
    <>
      <Figure
        title={title}
        drawing={pairedForests}
        data={{ rows: shown, summaries: [found.whole], zoomed: true, note: averages(found), part }}
      >
        {pager}
        <Hint>{averages(found)}</Hint>
      </Figure>
      <SaveCsv title={title} rows={found.export} />
    </>
  );
}

export function Influence({ request }: { request: Chosen }) {
  const answer = useAnswer("pool.further.influence", request);
  return (
    <Fresh answer={answer} doing={t("Leaving out each study")}>
      {(found) => (
        <>
          <p class="report">{found.summary}</p>
          {found.rows.length > 0 && <WithoutEach found={found} />}
        </>
      )}
    </Fresh>
  );
}

function Groups({ found, fresh }: { found: PoolSplit; fresh: boolean }) {
  const title = t("Each group, pooled alone");
  return (
    <>
      <NoticeBox notice={found.notice} />
      <Hint>{found.notes.join(" ")}</Hint>
      {found.rows.length > 0 && (
        <Figure
          title={title}
          drawing={pairedForests}
          data={{ rows: found.rows, summaries: [], zoomed: true, note: averages(found) }}
        >
          <Hint>{averages(found)}</Hint>
        </Figure>
      )}
      {found.gaps.length > 0 && (
        <div class="pooled">
          <Table
            caption={t("Differences between groups")}
            columns={[
              t("Difference"),
              t("Sensitivity, points"),
              t("Specificity, points"),
              t("Youden's J"),
            ]}
            rows={found.gaps.map(({ name, words }) => [name, ...words.map(estimateCell)])}
          />
        </div>
      )}
      {found.rows.length > 0 && (
        <div class="row screen-only">
          {found.bedside.map((test) => (
            <Button key={test.group} disabled={!fresh} onClick={() => toBedside(test)}>
              {t("Use at the bedside: {name}", { name: test.group })}
            </Button>
          ))}
          <Copy label={t("Copy this comparison")} text={found.paragraph} disabled={!fresh} />
          <SaveCsv title={title} rows={found.export} />
        </div>
      )}
    </>
  );
}

export function Split(props: { request: Chosen; columns: string[]; by: string }) {
  const { request, columns, by } = props;
  const answer = useAnswer("pool.further.split", request && by ? { ...request, by } : null);
  if (!columns.length)
    return <Hint>{t("Add a column to the list, such as the setting, to split by it.")}</Hint>;
  return (
    <>
      <div class="row">
        <Select
          label={t("Split by")}
          options={[
            ["", t("Choose a column")],
            ...columns.map((x) => [x, x === "Group" ? t("Group") : x] as const),
          ]}
          value={by}
          onChange={(column) => testList.set({ by: column })}
        />
      </div>
      <Fresh answer={answer} doing={t("Pooling each group")}>
        {(found) => <Groups found={found} fresh={answer.fresh} />}
      </Fresh>
    </>
  );
}

export function Thousand({ request }: { request: Chosen }) {
  const fields = testList.fieldsOf("prevalences", "prevalences.");
  const prevalences = Object.values(fields.values);
  const answer = useAnswer("pool.further.thousand", request && { ...request, prevalences });
  return (
    <>
      <div class="pool-prevalences">
        <Form fields={fields} problems={answer.problems}>
          {Object.keys(fields.values).map((name, n) => (
            <Field key={name} name={name} label={t("Prevalence {n}", { n: n + 1 })} unit="%" />
          ))}
        </Form>
      </div>
      <Fresh answer={answer} forms={[fields]}>
        {({ table, cells }) => (
          <div class="pooled stack tight prose">
            <Table
              {...table}
              rows={table.rows.map(([name], n) =>
                cells[n]?.length
                  ? [name, ...cells[n].map(estimateCell)]
                  : [<strong key={n}>{name}</strong>, "", "", ""],
              )}
            />
            <Hint>{table.note}</Hint>
          </div>
        )}
      </Fresh>
    </>
  );
}

function Judgements({ quality }: { quality: RiskOfBias }) {
  return (
    <Figure
      title={t("Risk of bias and applicability, by QUADAS-2")}
      drawing={judgementBars}
      data={{ quality }}
    >
      <p>{quality.sentence}</p>
      <Hint>{quality.table.note}</Hint>
    </Figure>
  );
}

export function Bias({ request }: { request: Chosen }) {
  return (
    <Fresh answer={useAnswer("pool.further.signs_of_bias", request)}>
      {({ funnels, quality }) => (
        <>
          <div class="columns">
            {funnels.map((plot) =>
              plot.points.length ? (
                <Figure
                  key={plot.label}
                  title={labelled(plot.label, t("Deeks's funnel plot"))}
                  drawing={funnel}
                  data={{ plot }}
                >
                  <p>{plot.sentence}</p>
                </Figure>
              ) : (
                <p key={plot.label}>{plot.sentence}</p>
              ),
            )}
            {quality && <Judgements quality={quality} />}
          </div>
          {quality ? (
            <Fold name="pool-judgements" title={quality.table.caption} plain>
              <Table {...quality.table} />
            </Fold>
          ) : (
            <Hint>
              {t(
                "To show QUADAS-2, add the columns Patient selection, Index test, Reference standard, and Flow and timing, with low, high or unclear for each study.",
              )}
            </Hint>
          )}
        </>
      )}
    </Fresh>
  );
}
