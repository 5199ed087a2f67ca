// Comparisons with a reference, a page at a time, and their plots.
import { useMemo } from "preact/hooks";
import { manyTests } from "../../documents/compare";
import { testList } from "../../documents/compare-list";
import type { ListRequest, RankReply } from "../../generated/questions";
import { t, tn } from "../../language/text";
import { forest, pairMatrix, rocSpace } from "../../plots/comparison";
import { Figure } from "../../plots/figure";
import { steps } from "../../plots/kit";
import { useAnswer } from "../../runtime/answer";
import { Check } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Card, Faults, Fold, Hint } from "../../widgets/layout";
import { Pager } from "../../widgets/table";
import { SaveCsv } from "../../widgets/transfer";
import { printing } from "./printing";
import { MAX_PLOTTED, RankingTable, sorted } from "./ranking-table";
import { Overlay, Paragraph } from "./shared";

const PAGE_ROWS = 40;

function AllPairs({ listed }: { listed: ListRequest }) {
  return (
    <Fresh
      answer={useAnswer("compare.many_tests.matrix", listed)}
      doing={t("Comparing every pair")}
    >
      {(matrix) => (
        <>
          <Faults messages={matrix.faults} />
          <Figure
            title={tn("{n} pair", "All {n} pairs, with Holm's adjustment", matrix.cells.length)}
            drawing={pairMatrix}
            data={{ matrix }}
          >
            <Hint>
              {t(
                "Tests are numbered in the list's order. “Numbers” names each pair, with both p-values.",
              )}
            </Hint>
          </Figure>
        </>
      )}
    </Fresh>
  );
}

export function ManyResults({ reply, listed }: { reply: RankReply; listed: ListRequest }) {
  const { rows, reference } = reply.ranking;
  const { sorting, published, logOdds } = manyTests.value;
  const ticked = testList.value.plotted;
  const pages = useMemo(() => {
    const ranks = reply.rows.flatMap((text, n) => (rows[n] ? [{ row: rows[n], ...text }] : []));
    const all = sorted(ranks, sorting);
    return steps(Math.ceil(all.length / PAGE_ROWS)).map((n) =>
      all.slice(n * PAGE_ROWS, (n + 1) * PAGE_ROWS),
    );
  }, [rows, reply, sorting]);
  const page = Math.min(manyTests.value.page, pages.length - 1);
  const shown = printing.value ? steps(pages.length) : [page];
  const space = useMemo(() => {
    const picked = ticked ? rows.filter(({ name }) => ticked.includes(name)) : rows.slice(0, 2);
    const chosen = picked.slice(0, MAX_PLOTTED);
    return { chosen: [reference, ...chosen], others: rows.filter((row) => !chosen.includes(row)) };
  }, [rows, reference, ticked]);
  const title = (n: number) =>
    pages.length > 1
      ? t("Against {name}, page {page} of {pages}", {
          name: reference.name,
          page: n + 1,
          pages: pages.length,
        })
      : t("Against {name}", { name: reference.name });
  return (
    <>
      <Card title={t("Against the reference")}>
        <p role="status">{reply.summary}</p>
        <Hint>
          {t("Under each name are its counts: TP / FP / FN / TN.")}{" "}
          <span class="screen-only">
            {t("Tick up to {most} tests to plot them beside the reference.", { most: MAX_PLOTTED })}
          </span>
        </Hint>
        <RankingTable
          reply={reply}
          ranks={shown.flatMap((n) => pages[n] ?? [])}
          plotted={space.chosen.slice(1).map(({ name }) => name)}
        />
        {!printing.value && (
          <Pager page={page} pages={pages.length} onChange={(n) => manyTests.set({ page: n })} />
        )}
        <Hint>{reply.notes.join(" ")}</Hint>
        <div class="row">
          <SaveCsv title={t("comparisons")} rows={reply.export} />
          <Check
            label={t("Show as published")}
            checked={published}
            onChange={(on) => manyTests.set({ published: on })}
          />
        </div>
      </Card>
      <Card title={t("Plots")}>
        {shown.map((n, place) => (
          <Figure
            key={place}
            title={title(n)}
            drawing={forest}
            data={{ ranks: pages[n] ?? [], summary: reply.summary, notes: reply.notes }}
          />
        ))}
        <div class="columns">
          <Overlay
            tests={space.chosen}
            logOdds={logOdds}
            onChange={(patch) => manyTests.set(patch)}
          />
          <Figure title={t("ROC space, with 95% intervals")} drawing={rocSpace} data={space} />
        </div>
      </Card>
      <Fold name="many.pairs" title={t("Every pair of tests")}>
        <AllPairs listed={listed} />
      </Fold>
      <Paragraph text={reply.paragraph} />
    </>
  );
}
