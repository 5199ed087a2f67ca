// Files and text going in and out, all within the device.

import { render } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { ExportRequest } from "../generated/questions";
import { ENGLISH, locale } from "../language/locale";
import { t } from "../language/text";
import { current, useAnswer } from "../runtime/answer";
import { Fresh } from "./fresh";
import { Button, type ButtonState, Fault } from "./layout";
import { Scope, within } from "./scope";

/**
 * Saves a file. An app on an iPhone's Home Screen may ignore a download, so it shares the file.
 *
 * The share sheet opens only within a few seconds of a tap. A file that took longer asks for another.
 */
export function download(name: string, content: Blob): void {
  const files = [new File([content], name, { type: content.type })];
  const share = (onRefusal: () => void) =>
    navigator.share({ files }).catch((error: Error) => {
      if (error.name === "NotAllowedError") onRefusal();
      else if (error.name !== "AbortError") followLink(name, content);
    });
  if ((navigator as { standalone?: boolean }).standalone && navigator.canShare?.({ files }))
    share(() => askForTap(name, () => share(() => followLink(name, content))));
  else followLink(name, content);
}

function askForTap(name: string, onTap: () => void): void {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  const ready = t("“{name}” is ready.", { name });
  Object.assign(dialog, { className: "card", ariaLabel: ready });
  dialog.onclose = () => dialog.remove();
  render(
    <div class="stack">
      <p>{ready}</p>
      <div class="row">
        <Button
          primary
          onClick={() => {
            onTap();
            dialog.close();
          }}
        >
          {t("Save or share")}
        </Button>
        <Button onClick={() => dialog.close()}>{t("Cancel")}</Button>
      </div>
    </div>,
    dialog,
  );
  dialog.showModal();
}

function followLink(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `youden-${words.join("-").slice(0, 80)}.${extension}`;
}

const TYPES = { csv: "text/csv", json: "application/json", svg: "image/svg+xml" };

export function saveText(title: string, form: keyof typeof TYPES, ...parts: BlobPart[]): void {
  // The byte-order mark tells Excel that this is UTF-8.
  const content = form === "csv" ? ["\ufeff", ...parts] : parts;
  download(fileName(title, form), new Blob(content, { type: TYPES[form] }));
}

export function SaveCsv({ title, rows }: { title: string } & ExportRequest) {
  const [wanted, setWanted] = useState(false);
  const { subgroup } = useContext(Scope);
  // In English a table's headings are the keys that programs know.
  const heading = locale() === ENGLISH ? "subgroup" : t("Subgroup");
  const marked = () => rows.map((row, n) => (subgroup ? [...row, n ? subgroup : heading] : row));
  const answer = useAnswer("export.table", wanted ? { rows: marked() } : null);
  const csv = current(answer)?.csv;
  useEffect(() => {
    if (csv === undefined) return;
    saveText(within(title, subgroup), "csv", csv);
    setWanted(false);
  }, [csv, title]);
  return (
    <div class="screen-only">
      <Button
        aria-label={t("Save as CSV: {title}", { title })}
        onClick={() => (wanted ? answer.retry() : setWanted(true))}
      >
        {t("Save as CSV")}
      </Button>
      <Fresh answer={answer} doing={t("Writing")} />
    </div>
  );
}

/** Where the browser refuses to copy, the text is shown to be copied by hand. */
export function Copy({ label, text, ...state }: ButtonState & { label: string; text: string }) {
  const [last, setLast] = useState<{ text: string; copied: boolean } | null>(null);
  const outcome = last?.text === text ? last : null;
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, copied: true });
    } catch {
      setLast({ text, copied: false });
    }
  }
  return (
    <>
      <Button {...state} onClick={copy}>
        {label}
      </Button>
      <span role="status" class="hint screen-only">
        {outcome && (outcome.copied ? t("Copied.") : t("The browser refused. Copy it from here:"))}
      </span>
      {outcome?.copied === false && (
        <textarea
          readOnly
          aria-label={t("Text to copy")}
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
    </>
  );
}

interface FileProps {
  label: string;
  accept: string;
  /** The limit, checked before the file is read. */
  megabytes: number;
  onOpen(bytes: ArrayBuffer, name: string): void;
}

export const TABLE_FILES = ".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods";

/** A button that opens a file. A file dropped anywhere on its view opens too. */
export function OpenFile({ label, accept, megabytes, onOpen }: FileProps) {
  const [fault, setFault] = useState("");
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const { name, size } = file;
    setFault("");
    if (size > megabytes * 1e6)
      return setFault(t("“{name}” is over the limit of {megabytes} MB.", { name, megabytes }));
    await file.arrayBuffer().then(
      (bytes) => onOpen(bytes, name),
      () => setFault(t("“{name}” could not be read.", { name })),
    );
  }
  useEffect(() => {
    const drop = (event: DragEvent) =>
      input?.closest("[hidden]") || open(event.dataTransfer?.files[0]);
    addEventListener("drop", drop);
    return () => removeEventListener("drop", drop);
  });
  return (
    <>
      <label class="button">
        {label}
        <input
          ref={setInput}
          type="file"
          accept={accept}
          onChange={async ({ currentTarget }) => {
            await open(currentTarget.files?.[0]);
            currentTarget.value = ""; // So that the same file can be opened again once mended.
          }}
        />
      </label>
      <Fault text={fault} />
    </>
  );
}
