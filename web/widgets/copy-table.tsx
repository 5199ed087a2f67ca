// A table as it stands on the screen, copied so that it pastes as a table.

import { useContext, useEffect, useState } from "preact/hooks";
import { t } from "../language/text";
import { Button } from "./layout";
import { Scope } from "./scope";

/** A spreadsheet would run text that begins as a formula does. A signed number is none. */
const inert = (text: string) =>
  /^["\s]*[=+\-@＝＋－＠]/.test(text) && !/^[+-]?[\d.,]+%?$/.test(text) ? `'${text}` : text;

/** `about` goes beneath the table, and says what it is. */
function forms(table: HTMLTableElement, about: string): Record<string, string> {
  const rows = [...table.rows].map((row) =>
    // biome-ignore lint/performance/useDomNodeTextContent: it parts the lines of a cell.
    [...row.cells].map((cell) => inert(cell.innerText.replace(/\s+/g, " ").trim())),
  );
  const copy = document.createElement("table");
  copy.setAttribute("border", "1");
  for (const cells of rows) {
    const row = copy.insertRow();
    for (const text of cells) row.insertCell().append(text);
  }
  const foot = document.createElement("p");
  foot.append(inert(about.replace(/\s+/g, " ").trim()));
  return {
    "text/plain": [...rows.map((cells) => cells.join("\t")), "", foot.textContent].join("\n"),
    "text/html": copy.outerHTML + foot.outerHTML,
  };
}

/** Through the copy event, as the oldest Firefox that we support cannot write markup otherwise. */
function copy(table: HTMLTableElement, about: string): boolean {
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    for (const [type, text] of Object.entries(forms(table, about))) {
      event.clipboardData?.setData(type, text);
    }
  };
  getSelection()?.selectAllChildren(table); // Safari copies only when something is selected.
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (copied) getSelection()?.removeAllRanges();
  return copied;
}

interface Props {
  caption: string;
  note: string;
  table: { current: HTMLTableElement | null };
}

export function CopyTable({ caption, note, table }: Props) {
  const about = [`${caption}.`, note, ...useContext(Scope).notes].join(" ");
  const [copied, setCopied] = useState<boolean | null>(null);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(null), 2000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <div class="row tools screen-only">
      <Button
        quiet
        aria-label={t("Copy table: {caption}", { caption })}
        onClick={() => table.current && setCopied(copy(table.current, about))}
      >
        {t("Copy table")}
      </Button>
      <span role="status" class="hint">
        {copied && t("Copied.")}
        {copied === false && t("The browser refused. The table is selected, for you to copy.")}
      </span>
    </div>
  );
}
