// Four counts, entered as a 2×2 table.
import { useId, useState } from "preact/hooks";
import type { Bedside } from "../runtime/questions";
import { Input, Message, useField } from "./form";

type Totals = Bedside["totals"];
interface Heading {
  label: string;
  total?: keyof Totals;
}
export interface Layout {
  rows: [Heading, Heading];
  columns: [Heading, Heading];
  /** Row by row: the field, its accessible name and its short name. */
  cells: [field: string, name: string, short: string][];
}

export const TEST_LAYOUT: Layout = {
  rows: [
    { label: "Test +", total: "positive" },
    { label: "Test −", total: "negative" },
  ],
  columns: [
    { label: "Disease", total: "diseased" },
    { label: "No disease", total: "healthy" },
  ],
  cells: [
    ["a", "True positives", "TP"],
    ["b", "False positives", "FP"],
    ["c", "False negatives", "FN"],
    ["d", "True negatives", "TN"],
  ],
};

/** Pasted cells, row by row, without any headings. Null for a single value. */
function pastedCells(text: string): string[][] | null {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  if (lines.length < 2 && !/\S\s*\t\s*\S/.test(text)) return null;
  const grid = lines.map((line) =>
    line.split(text.includes("\t") ? "\t" : text.includes(";") ? ";" : /,? +/),
  );
  const isData = (cell = "") => /\p{Nd}/u.test(cell) && !/\p{L}/u.test(cell);
  const rows = grid.filter((row) => row.some(isData));
  return rows.map((row) =>
    row.filter((_, n) => rows.some((other) => isData(other[n]))).map((cell) => cell.trim()),
  );
}

interface Props {
  caption: string;
  layout?: Layout;
  /** Before each field's name, where a form has several tables. */
  prefix?: string;
  totals?: Totals;
  totalsClass?: string;
}

export function CountsTable({
  caption,
  layout = TEST_LAYOUT,
  prefix = "",
  totals,
  totalsClass,
}: Props) {
  const id = useId();
  const { fields } = useField(`${prefix}table`);
  const [transposed, setTransposed] = useState(false);
  const [badPaste, setBadPaste] = useState(false);
  const [rows, columns] = transposed
    ? [layout.columns, layout.rows]
    : [layout.rows, layout.columns];
  const cells = (transposed ? [0, 2, 1, 3] : [0, 1, 2, 3]).flatMap((n) =>
    layout.cells.slice(n, n + 1),
  );
  const untouched = cells.every(([field]) => !fields.values[prefix + field]);

  function paste(event: ClipboardEvent): void {
    const grid = pastedCells(event.clipboardData?.getData("text/plain") ?? "");
    if (!grid) return;
    event.preventDefault(); // Run together in one field, "85 151" would read as 85,151.
    const four = grid.flat();
    setBadPaste(four.length !== 4);
    if (four.length === 4) {
      fields.set(Object.fromEntries(cells.map(([field], n) => [prefix + field, four[n]])));
    }
  }

  const total = (key?: keyof Totals) =>
    totals && <td class={`total ${totalsClass}`}>{(key && totals[key]) ?? "–"}</td>;
  return (
    <div class="stack tight" onInput={() => setBadPaste(false)}>
      <table class="counts">
        <caption class="spoken">{caption}</caption>
        <thead>
          <tr>
            <td>
              <button type="button" class="quiet" onClick={() => setTransposed(!transposed)}>
                Transpose
              </button>
            </td>
            {columns.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
            {totals && <th scope="col">Total</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {cells.slice(2 * r, 2 * r + 2).map(([field, name, short]) => (
                <td key={field} data-short={short}>
                  <Input
                    name={prefix + field}
                    id={id + field}
                    aria-label={prefix ? `${name}, ${caption}` : name}
                    onPaste={paste}
                  />
                </td>
              ))}
              {total(row.total)}
            </tr>
          ))}
          {totals && (
            <tr>
              <th scope="row">Total</th>
              {columns.map((column) => total(column.total))}
              {total("all")}
            </tr>
          )}
        </tbody>
      </table>
      {badPaste && (
        <p class="message" role="alert">
          Paste just the four counts, without totals.
        </p>
      )}
      {untouched && <p class="hint">Type the four counts, or paste them from a spreadsheet.</p>}
      <div class={untouched ? "spoken" : "stack tight"}>
        {[...cells.map(([field]) => field), "table"].map((field) => (
          <Message key={field} name={prefix + field} id={id + field} />
        ))}
      </div>
    </div>
  );
}
