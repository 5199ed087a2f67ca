// The main result, of one test pooled or of two compared, and its pictures.

import type * as Replies from "../../generated/questions";
import { labelled, t } from "../../language/text";
import { Figure } from "../../plots/figure";
import { pairedForests, pooledRoc } from "../../plots/pooling";
import { Button, Card, Hint, NoticeBox } from "../../widgets/layout";
import { Table } from "../../widgets/table";
import { SaveCsv } from "../../widgets/transfer";
import { estimateCell, paged, toBedside } from "./parts";

interface Summarised {
  summary: Replies.PoolSummary;
}

const Cautions = ({ summary }: Summarised) =>
  summary.cautions.map((caution) => (
    <p key={caution} class="report">
      {caution}
    </p>
  ));

const Roc = ({ summary }: Summarised) => (
  <Figure title={t("The studies in ROC space")} drawing={pooledRoc} data={{ summary }} />
);

export function OneTest(props: Summarised & { one: Replies.OneTest; fresh: boolean }) {
  const { summary, one, fresh } = props;
  const { measures, level } = summary;
  const { label = "", summaries = [] } = summary.tests[0] ?? {};
  return (
    <Card title={labelled(label, t("Pooled result"))}>
      <div class="columns pooled">
        <div class="stack">
          <div class="row wide-gap">
            {summaries[0]?.words.slice(0, 2).map(({ value, interval }, n) => (
              <p key={n}>
                {measures[n]}
                <span class={interval ? "figure" : "figure limit"}>{value}</span>
                <span class="muted">{interval}</span>
              </p>
            ))}
          </div>
          <Hint>
            {summary.size}{" "}
            {t("These are for the average study, with {level} credible intervals.", { level })}
          </Hint>
          <NoticeBox notice={one.heterogeneity} />
          <Cautions summary={summary} />
          <Table
            caption={labelled(
              label,
              t("Pooled estimates, with {level} credible intervals", { level }),
            )}
            columns={[t("Measure"), ...summaries.map(({ name }) => name)]}
            note={summary.left_out}
            rows={measures.map((measure, n) => [
              measure,
              ...summaries.map(({ words }) => estimateCell(words[n])),
            ])}
          />
          <Hint>{one.threshold}</Hint>
          <div class="row screen-only">
            <Button primary disabled={!fresh} onClick={() => toBedside(one.bedside)}>
              {t("Use at the bedside")}
            </Button>
            <SaveCsv title={t("Pooled result")} rows={summary.export} />
          </div>
        </div>
        <Roc summary={summary} />
      </div>
    </Card>
  );
}

export function TwoTests({ summary, two }: Summarised & { two: Replies.TwoTests }) {
  return (
    <Card title={t("Two tests compared")}>
      <div class="columns pooled">
        <div class="stack">
          <NoticeBox notice={two.verdict} large />
          <Cautions summary={summary} />
          {two.tables.map(({ caption, rows }) => (
            <div key={caption} class="stack tight">
              <h3>{caption}</h3>
              <Table
                caption={caption}
                columns={[t("Test"), ...summary.measures.slice(0, 3)]}
                note={`${two.note} ${summary.left_out}`}
                rows={rows.map(({ name, words }) => [name, ...words.map(estimateCell)])}
              />
            </div>
          ))}
          {two.heterogeneity.map((notice) => (
            <NoticeBox key={notice.headline} notice={notice} />
          ))}
          <Hint>
            {two.note} {t("To take one test to the bedside, choose it alone above.")}
          </Hint>
          <div class="row screen-only">
            <SaveCsv title={t("Two tests compared")} rows={summary.export} />
          </div>
        </div>
        <Roc summary={summary} />
      </div>
    </Card>
  );
}

export function Forests({ summary: { tests, forest_note, left_out } }: Summarised) {
  return (
    <div class="card stack">
      {tests.map(({ label, studies, summaries }) => {
        const { shown, pager, part } = paged(studies);
        return (
          <Figure
            key={label}
            title={labelled(label, t("Each study's sensitivity and specificity"))}
            drawing={pairedForests}
            data={{ rows: shown, summaries, note: `${forest_note} ${left_out}`, part }}
          >
            {pager}
            <Hint>{forest_note}</Hint>
          </Figure>
        );
      })}
    </div>
  );
}
