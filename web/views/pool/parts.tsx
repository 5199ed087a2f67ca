// What the parts of Pool studies share.
import { takeToBedside } from "../../documents/bedside";
import { testList } from "../../documents/compare-list";
import { pooling } from "../../documents/pool";
import { auditAbout, auditList } from "../../examples/audit";
import type { PooledFigure, PooledTest, PoolRequest } from "../../generated/questions";
import { t } from "../../language/text";
import { MAX_TEXT } from "../../saved/definition";
import { Pager } from "../../widgets/table";

/** The list and the choice of its rows, or null until those can be pooled. */
export type Chosen = Pick<PoolRequest, "listed" | "left_out" | "rows"> | null;

const PAGE = 100;

/** The rows of the page in view, which `part` of the whole they are, and the buttons to turn it. */
export function paged<T>(rows: T[]) {
  const pages = Math.max(1, Math.ceil(rows.length / PAGE));
  const page = Math.min(pooling.value.page, pages - 1);
  return {
    shown: pages > 1 ? rows.slice(page * PAGE, (page + 1) * PAGE) : rows,
    part: pages > 1 ? t("Page {page} of {pages}", { page: page + 1, pages }) : "",
    pager: <Pager page={page} pages={pages} onChange={(to) => pooling.set({ page: to })} />,
  };
}

/** A table's cell: the estimate, over its limits where there is no room beside it. */
export function estimateCell(figure: PooledFigure | undefined) {
  return (
    <>
      <strong>{figure?.value}</strong>{" "}
      {figure?.interval && <span class="pool-limits">({figure.interval})</span>}
    </>
  );
}

export function toBedside({ name, group, entry, caution, measurement }: PooledTest): void {
  const example = testList.value.text === auditList().text && auditAbout();
  takeToBedside({
    ...(example || { name: name.slice(0, MAX_TEXT) }),
    population: group.slice(0, MAX_TEXT),
    caution: caution.slice(0, MAX_TEXT),
    limits: "prediction",
    measurement,
    entry,
  });
}
