// Small pieces that several of the study's cards use.

import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { takeToBedside } from "../../documents/bedside";
import { type Extra, setExtra, studyDocument } from "../../documents/study";
import type { SentTest, WordedTable } from "../../generated/questions";
import { t } from "../../language/text";
import { Check } from "../../widgets/form";
import { Button, Card, Hint } from "../../widgets/layout";
import { Scope, within } from "../../widgets/scope";
import { Table } from "../../widgets/table";
import { type Marker, takeTyped } from "./cutoff";

interface WordedProps {
  table: WordedTable | null;
  /** In place of its own, to put buttons in them. */
  rows?: ComponentChildren[][] | undefined;
  /** Show its caption, where nothing above says what it is. */
  titled?: boolean;
}

/** A cell's second line, such as its limits, is set smaller. */
export function lines(cell: string): ComponentChildren {
  const [first, second] = cell.split("\n");
  return second ? (
    <>
      {first} <small>{second}</small>
    </>
  ) : (
    cell
  );
}

/** A table as Python worded it. */
export function Worded({ table, rows, titled }: WordedProps) {
  if (!table) return null;
  return (
    <div class="stack tight">
      {titled && <h3>{table.caption}</h3>}
      <Table
        caption={table.caption}
        columns={table.columns}
        rows={rows ?? table.rows.map((row) => row.map(lines))}
        note={table.note}
      />
      <Hint>{table.note}</Hint>
    </div>
  );
}

export const Notes = ({ notes }: { notes: string[] }) => <Hint>{notes.join(" ")}</Hint>;

interface CutoffButtonProps {
  rule: string;
  selected: boolean;
  onClick(): void;
}

/** A cut-off, which a tap selects. */
export function CutoffButton({ rule, selected, onClick }: CutoffButtonProps) {
  return (
    <button type="button" class="cut" aria-pressed={selected} onClick={onClick}>
      {rule}
    </button>
  );
}

interface CutoffTableProps extends WordedProps, Pick<Marker, "column"> {
  /** What to type for each row's cut-off. */
  texts: string[];
  selected: number;
}

export function CutoffTable({ table, texts, column, selected }: CutoffTableProps) {
  const rows = table?.rows.map(([rule = "", ...cells], n) => [
    <CutoffButton
      key="rule"
      rule={rule}
      selected={n === selected}
      onClick={() => takeTyped(column, texts[n])}
    />,
    ...cells,
  ]);
  return <Worded table={table} rows={rows} />;
}

interface BedsideProps {
  /** Without it, its figures are not ready. */
  test: SentTest | null | undefined;
  /** Tells this button from the others. */
  name: string;
}

/** The column that the tests sent from inside it measure: no patient can have two of them. */
export const Measured = createContext("");

export function ToBedside({ test, name }: BedsideProps) {
  const { subgroup } = useContext(Scope);
  const measurement = `study:${useContext(Measured)}`;
  return (
    <Button
      aria-label={t("Use at the bedside: {name}", { name })}
      disabled={!test}
      onClick={() =>
        test && takeToBedside({ ...test, name: within(test.name, subgroup), measurement })
      }
    >
      {t("Use at the bedside")}
    </Button>
  );
}

/** A tick that asks for one of the extras. */
export function ExtraCheck({ extra, label }: { extra: Extra; label?: string }) {
  return (
    <Check
      label={label ?? t("Include in the report")}
      checked={studyDocument.value.extras.includes(extra)}
      onChange={(on) => {
        setExtra(extra, on);
        // Where the tick stays in sight beside the results, show the card that it has added.
        if (on && matchMedia("(min-width: 64rem)").matches)
          requestAnimationFrame(() =>
            document.querySelector(`[data-extra=${extra}]`)?.scrollIntoView({ block: "center" }),
          );
      }}
    />
  );
}

interface CardProps {
  title: string;
  /** The tick that asks for it. */
  extra?: Extra;
  children: ComponentChildren;
}

/** A card of results, whose title names the subgroup that they are for. */
export function ResultCard({ title, extra, children }: CardProps) {
  return (
    <div data-extra={extra}>
      <Card title={within(title, useContext(Scope).subgroup)}>{children}</Card>
    </div>
  );
}
