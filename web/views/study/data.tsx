// The sheet: opening it, what was understood of it, and what is still in doubt.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { asChosen, NO_ANALYSIS, studyDocument, untouched } from "../../documents/study";
import {
  displace,
  openExample,
  openPasted,
  openSheet,
  sheetFile,
} from "../../documents/study-sheet";
import type { Preview, ReadingChoices } from "../../generated/questions";
import { t } from "../../language/text";
import { useAnswer } from "../../runtime/answer";
import { TextArea } from "../../widgets/form";
import { Fresh, staleClass } from "../../widgets/fresh";
import { Button, Card, ExampleNote, Faults, Fold, Hint } from "../../widgets/layout";
import { Reading, TableOptions } from "../../widgets/reading";
import { Table } from "../../widgets/table";
import { OpenFile, TABLE_FILES } from "../../widgets/transfer";
import { Diagnosis, Parts, Tests } from "./columns";
import { FurtherAnalyses } from "./further";
import { Fit, openAnalysis } from "./saving";
import type { Setup } from "./setup";

function Opening() {
  const [fault, setFault] = useState("");
  const { origin, pasted, savedWith } = studyDocument.value;
  function open(bytes: ArrayBuffer, name: string): void {
    const saved = /\.json$/i.test(name);
    setFault(saved ? openAnalysis(bytes, name) : "");
    if (!saved) openSheet(bytes, name);
  }
  return (
    <>
      <div class="row screen-only">
        <OpenFile
          label={t("Open a file")}
          accept={`${TABLE_FILES},.json`}
          megabytes={250}
          onOpen={open}
        />
        <Button onClick={openPasted}>{t("Paste cells")}</Button>
        <Button onClick={openExample}>{t("Example: breast cancer")}</Button>
      </div>
      <Faults messages={[fault]} />
      {origin?.kind === "pasted" && (
        <TextArea
          label={t("Cells from a spreadsheet, with their headings")}
          placeholder={`${t("Diagnosis")}\t${t("Value")}\n1\t68\n0\t12`}
          value={pasted}
          onChange={(text) => studyDocument.set({ pasted: text })}
        />
      )}
      {!origin && savedWith && (
        <p role="status">
          {t("The analysis is restored. Now open its sheet: {name}", { name: savedWith.name })}
        </p>
      )}
      {!origin && !savedWith && (
        <Hint>
          {t(
            "Or drop a file here: a sheet of patients (CSV, TSV, xlsx, xls or ods), with a column for the diagnosis and one for each test, or an analysis that you saved. It never leaves this device. Up to {rows} rows and {megabytes} MB.",
            { rows: 2_000_000, megabytes: 250 },
          )}
        </Hint>
      )}
      {origin?.kind === "file" && <h3>{origin.name}</h3>}
      {origin?.kind === "example" && (
        <ExampleNote>
          <span lang="en">
            Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian, UCI Machine
            Learning Repository.
          </span>
        </ExampleNote>
      )}
    </>
  );
}

/** Another sheet of a workbook is another study. */
function setChoices(choices: ReadingChoices): void {
  const { savedWith, choices: before } = studyDocument.value;
  const { sheet = "" } = choices;
  if (savedWith || sheet === (before.sheet ?? "")) studyDocument.set({ choices });
  else
    displace({ ...NO_ANALYSIS, choices: { sheet } }, () => t("Opened “{name}”.", { name: sheet }));
}

function Choices({ setup }: { setup: Setup }) {
  const state = studyDocument.value;
  const { choices, earlier } = state;
  const { preview } = setup;
  const columns = preview.value?.columns ?? [];
  const has = (name: string) => columns.some((column) => column.name === name);
  const chosen =
    earlier &&
    [earlier.status, ...earlier.columns.filter(({ used }) => used).map(({ name }) => name)].filter(
      Boolean,
    );
  return (
    <>
      {earlier && untouched(state) && chosen?.every(has) && (
        <div class="row">
          <Button
            onClick={() =>
              studyDocument.set({ ...asChosen(earlier), savedWith: { name: "", digest: "" } })
            }
          >
            {t("Use the choices made for the last sheet")}
          </Button>
        </div>
      )}
      <TableOptions preview={preview.value} choices={choices} onChange={setChoices} />
      {columns.length > 0 && (
        <div class={`stack ${staleClass(preview)}`}>
          <Diagnosis setup={setup} />
          <Tests setup={setup} />
          <Parts setup={setup} />
          <FurtherAnalyses setup={setup} />
        </div>
      )}
    </>
  );
}

export function DataCard({ setup }: { setup: Setup }) {
  useAnswer("data.prepare", {}); // NumPy loads while the user is still finding the file.
  return (
    <Card title={t("Your data")}>
      <Opening />
      {sheetFile.value && <Choices setup={setup} />}
    </Card>
  );
}

function FirstRows({ preview: { columns, rows } }: { preview: Preview }) {
  if (!columns.length) return <p>{t("This sheet is empty.")}</p>;
  const headings = [t("Row"), ...columns.map(({ name }) => name)];
  return <Table caption={t("The first rows")} columns={headings} rows={rows} copyable={false} />;
}

/** The sheet as it was understood. Once there are results, its first rows fold away. */
export function PatientsCard({ setup, children }: { setup: Setup; children: ComponentChildren }) {
  const { preview, labels, reading, lacking, analysis } = setup;
  const { choices } = studyDocument.value;
  const rows = (
    <Fresh answer={preview} doing={t("Opening")}>
      {(found) => <FirstRows preview={found} />}
    </Fresh>
  );
  const asking = Boolean(preview.value?.columns.length) && labels.fresh && lacking;
  return (
    <section class="card stack tight patients">
      <h2>{t("The patients")}</h2>
      <Fit setup={setup} />
      {asking && <p role="status">{lacking}</p>}
      <Fresh answer={labels} doing={t("Reading")} />
      <Reading answer={reading} choices={choices} onChange={setChoices} />
      {children}
      {analysis || reading.pending ? (
        <Fold title={t("The first rows")} name="study.rows" plain>
          {rows}
        </Fold>
      ) : (
        rows
      )}
    </section>
  );
}
