// Four counts, entered as a 2×2 table.

import { useId, useState } from "preact/hooks";
import { t } from "../language/text";
import { Input, Message, useField } from "./form";
import { TABLE_FIELD } from "./fresh";
import { Button, Fault, Hint } from "./layout";

export type Totals = Partial<
  Record<"positive" | "negative" | "diseased" | "healthy" | "all", string>
>;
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

const testLayout = (): Layout => ({
  rows: [
    { label: t("Test +"), total: "positive" },
    { label: t("Test −"), total: "negative" },
  ],
  columns: [
    { label: t("Disease"), total: "diseased" },
    { label: t("No disease"), total: "healthy" },
  ],
  cells: [
    ["a", t("True positives"), t("TP")],
    ["b", t("False positives"), t("FP")],
    ["c", t("False negatives"), t("FN")],
    ["d", t("True negatives"), t("TN")],
  ],
});

/** Pasted cells, row by row, without any headings. Null for a single value. */
function pastedCells(text: string): string[][] | null {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  // One line is several counts if tabs, semicolons, or commas with spaces part them.
  if (lines.length < 2 && !/\S\s*(\t|;|, )\s*\S/.test(text)) return null;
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
  totals?: Totals;
  totalsClass?: string;
  /** It has no button to transpose it. */
  plain?: boolean;
}

export function CountsTable({ caption, layout = testLayout(), totals, totalsClass, plain }: Props) {
  const id = useId();
  const { fields } = useField(TABLE_FIELD);
  const [transposed, setTransposed] = useState(false);
  const [badPaste, setBadPaste] = useState(false);
  const [rows, columns] = transposed
    ? [layout.columns, layout.rows]
    : [layout.rows, layout.columns];
  const cells = (transposed ? [0, 2, 1, 3] : [0, 1, 2, 3]).flatMap((n) =>
    layout.cells.slice(n, n + 1),
  );
  const untouched = cells.every(([field]) => !fields.values[field]);

  const fill = (four: string[]) =>
    fields.set(Object.fromEntries(cells.map(([field], n) => [field, four[n]])));

  function paste(event: ClipboardEvent): void {
    const grid = pastedCells(event.clipboardData?.getData("text/plain") ?? "");
    if (!grid) return;
    event.preventDefault(); // Run together in one field, "85 151" would read as 85,151.
    const four = grid.flat();
    setBadPaste(four.length !== 4);
    if (four.length === 4) fill(four);
  }

  /** Four counts typed on one line go to their cells once the user leaves the field. */
  function spread({ target }: Event): void {
    const four = pastedCells((target as HTMLInputElement).value)?.flat();
    if (four?.length === 4) fill(four);
  }

  const total = (key?: keyof Totals) =>
    totals && <td class={`total ${totalsClass}`}>{(key && totals[key]) ?? "–"}</td>;
  return (
    <div class="stack tight counts-entry" onInput={() => setBadPaste(false)} onChange={spread}>
      <table class="counts">
        <caption class="spoken">{caption}</caption>
        <thead>
          <tr>
            <td>
              <Button quiet hidden={plain} onClick={() => setTransposed(!transposed)}>
                {t("Transpose")}
              </Button>
            </td>
            {columns.map(({ label }) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
            {totals && <th scope="col">{t("Total")}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, r) => (
            <tr key={row.label}>
              <th scope="row">{row.label}</th>
              {cells.slice(2 * r, 2 * r + 2).map(([field, name, short]) => (
                <td key={field} data-short={short}>
                  <Input
                    name={field}
                    id={id + field}
                    aria-label={fields.path ? `${name}, ${caption}` : name}
                    onPaste={paste}
                  />
                </td>
              ))}
              {total(row.total)}
            </tr>
          ))}
          {totals && (
            <tr>
              <th scope="row">{t("Total")}</th>
              {columns.map((column) => total(column.total))}
              {total("all")}
            </tr>
          )}
        </tbody>
      </table>
      <Fault text={badPaste && t("Paste just the four counts, without totals.")} />
      <Hint>{untouched && t("Type the four counts, or paste them from a spreadsheet.")}</Hint>
      <div class={untouched ? "spoken" : "stack tight"}>
        {[...cells.map(([field]) => field), TABLE_FIELD].map((field) => (
          <Message key={field} name={field} id={id + field} />
        ))}
      </div>
    </div>
  );
}
