// The table of comparisons with a reference, which can be sorted, and ticked for the plots.
import { manyTests } from "../../documents/compare";
import { testList } from "../../documents/compare-list";
import type { RankedTest, RankedWords, RankReply } from "../../generated/questions";
import { t } from "../../language/text";
import type { WordedRank } from "../../plots/comparison";
import { Check } from "../../widgets/form";
import { type Sorting, Table } from "../../widgets/table";
import { printing } from "./printing";

export const MAX_PLOTTED = 5;
const VERDICT_ORDER: RankedTest["verdict"][] = [
  "better",
  "depends_on_overlap",
  "no_difference_shown",
  "not_comparable",
  "worse",
];

const columns = (): [heading: string, key: (row: RankedTest) => string | number | null][] => [
  [t("Test"), (row) => row.name.toLowerCase()],
  [t("Verdict"), (row) => VERDICT_ORDER.indexOf(row.verdict)],
  [t("Difference in J"), (row) => row.difference.value],
  ["p", (row) => row.p],
  [t("Holm p"), (row) => row.p_adjusted],
  ["J", (row) => row.j.value],
  [t("Sens."), (row) => row.sensitivity.value],
  [t("Spec."), (row) => row.specificity.value],
];

export function sorted(ranks: WordedRank[], by: Sorting | null): WordedRank[] {
  const key = by && columns()[by.column]?.[1];
  if (!key) return ranks;
  const order = (x: WordedRank, y: WordedRank) => Number((key(x.row) ?? 0) > (key(y.row) ?? 0));
  return [...ranks].sort((x, y) => (order(x, y) - order(y, x)) * (by.descending ? -1 : 1));
}

/** All but the first cell. */
const figures = (words: RankedWords, decided: boolean) => [
  <>
    {decided ? <strong>{words.verdict}</strong> : words.verdict}
    <small>{words.design}</small>
  </>,
  words.difference,
  words.p,
  words.p_adjusted,
  <>
    {words.j}
    {words.chance && <small>{words.chance}</small>}
  </>,
  words.sensitivity,
  words.specificity,
];

const name = (words: RankedWords) => (
  <span>
    {words.name}
    <small>{words.counts}</small>
  </span>
);

export function RankingTable(props: { reply: RankReply; ranks: WordedRank[]; plotted: string[] }) {
  const { reply, ranks, plotted } = props;
  const methods = reply.rows[0]?.published.length ? [t("Youden 1950"), t("Chen 2015")] : [];
  const cells = ({ row, words, published }: WordedRank) => [
    <div key="name" class="ticked">
      <Check
        quiet
        label={t("Plot {name}", { name: row.name })}
        checked={plotted.includes(row.name)}
        disabled={plotted.length >= MAX_PLOTTED && !plotted.includes(row.name)}
        onChange={(on) =>
          testList.set({
            plotted: on ? [...plotted, row.name] : plotted.filter((other) => other !== row.name),
          })
        }
      />
      {name(words)}
    </div>,
    ...figures(words, ["better", "worse"].includes(row.verdict)),
    ...published,
  ];
  const reference = [
    <div key="name" class="ticked reference">
      {name(reply.reference)}
    </div>,
    ...figures(reply.reference, false),
    ...methods.map(() => ""),
  ];
  // On paper the headings are plain text, as Chromium does not repeat buttons on later pages.
  const sorting = {
    by: manyTests.value.sorting,
    change: (by: Sorting) => manyTests.set({ sorting: by, page: 0 }),
    allowed: (column: number) => column < columns().length,
  };
  return (
    <div class="ranking">
      <Table
        caption={t("Each test against the reference, with 95% intervals")}
        columns={[...columns().map(([heading]) => heading), ...methods]}
        rows={[reference, ...ranks.map(cells)]}
        {...(printing.value ? {} : { sorting })}
      />
    </div>
  );
}
