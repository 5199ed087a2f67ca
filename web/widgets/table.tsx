import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import type { MeasureRow } from "../generated/questions";
import { t } from "../language/text";
import { CopyTable } from "./copy-table";
import { Button } from "./layout";

/** Makes every table inside it `copyable`, unless that table says otherwise. */
export const TablesCopyable = createContext(false);

export interface Sorting {
  column: number;
  descending: boolean;
}
interface Props {
  caption: string;
  columns: string[];
  rows: ComponentChildren[][];
  /** Adds a button that copies the table, for a document or a spreadsheet. */
  copyable?: boolean;
  /** What the copy says beneath it. */
  note?: string;
  sorting?: { by: Sorting | null; allowed(column: number): boolean; change(by: Sorting): void };
}

/** Marks each cell whose text an edge of the scrolling box cuts through. */
function markCutCells(table: HTMLTableElement): void {
  const box = table.parentElement as HTMLElement;
  const { left, right } = box.getBoundingClientRect();
  const text = document.createRange();
  const isCut = (cell: Element) => {
    text.selectNodeContents(cell);
    const at = text.getBoundingClientRect();
    // Text that is wider than the box could never be shown whole.
    return (
      at.width < right - left && [left, right].some((x) => at.left < x - 1 && at.right > x + 1)
    );
  };
  const scrolls = box.scrollWidth > box.clientWidth;
  const cells = [...table.querySelectorAll(scrolls ? "td" : ".beyond-edge")];
  const cut = new Set(scrolls ? cells.filter(isCut) : []);
  for (const cell of cells) cell.classList.toggle("beyond-edge", cut.has(cell));
}

function useUncutCells(element: { current: HTMLTableElement | null }): void {
  useEffect(() => {
    const table = element.current;
    const box = table?.parentElement;
    if (!table || !box) return;
    const mark = () => markCutCells(table);
    const observer = new ResizeObserver(mark); // It also reports once, when the table is laid out.
    observer.observe(box);
    box.addEventListener("scroll", mark);
    return () => {
      observer.disconnect();
      box.removeEventListener("scroll", mark);
    };
  });
}

/** The first cell names its row. A wide table scrolls by itself, never the page. */
export function Table({ caption, columns, rows, sorting, copyable, note = "" }: Props) {
  const element = useRef<HTMLTableElement>(null);
  const inherited = useContext(TablesCopyable);
  useUncutCells(element);
  const heading = (text: string, column: number) => {
    const sorted = sorting?.by?.column === column ? sorting.by : null;
    return (
      <th
        scope="col"
        aria-sort={sorted ? (sorted.descending ? "descending" : "ascending") : undefined}
      >
        {sorting?.allowed(column) ? (
          <Button
            onClick={() => sorting.change({ column, descending: sorted?.descending === false })}
          >
            {text}
            <span aria-hidden="true">{sorted ? (sorted.descending ? " ↓" : " ↑") : ""}</span>
          </Button>
        ) : (
          text
        )}
      </th>
    );
  };
  const table = (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="scroll" tabIndex={0}>
      <table ref={element} class={columns.length > 4 ? "data wide" : "data"}>
        <caption class="spoken">{caption}</caption>
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells], row) => (
            <tr key={row}>
              <th
                scope="row"
                class={typeof name === "string" && name.length > 24 ? "long" : undefined}
              >
                {name}
              </th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
  if (!(copyable ?? inherited)) return table;
  return (
    <div>
      {table}
      <CopyTable caption={caption} note={note} table={element} />
    </div>
  );
}

/** Measures with their intervals, each with its plain meaning underneath. */
export function Measures(props: { caption: string; rows: MeasureRow[]; columns?: string[] }) {
  const { caption, rows, columns = [t("Measure"), t("Value"), t("95% CI")] } = props;
  const width = rows.some((row) => row.interval) ? 3 : 2;
  const cells = ({ label, note, value, interval }: MeasureRow) => [
    <>
      {label}
      {note && <small>{note}</small>}
    </>,
    <strong key="value">{value}</strong>,
    <span key="interval" class="unbroken">
      {interval}
    </span>,
  ];
  return (
    <Table
      caption={caption}
      columns={columns.slice(0, width)}
      rows={rows.map((row) => cells(row).slice(0, width))}
    />
  );
}

export function Pager(props: { page: number; pages: number; onChange(page: number): void }) {
  const { page, pages, onChange } = props;
  if (pages < 2) return null;
  return (
    <div class="row">
      <Button disabled={page === 0} onClick={() => onChange(page - 1)}>
        {t("Previous")}
      </Button>
      <span role="status">{t("Page {page} of {pages}", { page: page + 1, pages })}</span>
      <Button disabled={page === pages - 1} onClick={() => onChange(page + 1)}>
        {t("Next")}
      </Button>
    </div>
  );
}
