// Continuing another day: saving the choices, opening them, and what of them no longer fits.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import {
  type Analysis,
  analysisOf,
  type ColumnUse,
  columnOf,
  type Meanings,
  type StudyState,
  studyDocument,
  untouched,
} from "../../documents/study";
import { analysisText, readAnalysis } from "../../documents/study-file";
import { digestOf, restore, sheetFile, sheetName } from "../../documents/study-sheet";
import type { Notice } from "../../generated/questions";
import { t } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { whyUnreadable } from "../../saved/format";
import { Button, NoticeBox } from "../../widgets/layout";
import { saveText } from "../../widgets/transfer";
import { type Setup, UNNAMED, wholeRequest } from "./setup";

const MAX_BYTES = 2e6;

/** The choices as they were last saved or opened. */
const kept = signal("");
const asText = (state: StudyState) =>
  JSON.stringify(analysisOf(state)).replace(/([.,]\d{3})0(?!\d)/g, "$1"); // As 1.505 was written.

function unsaved(): boolean {
  const state = studyDocument.value;
  if (state.origin?.kind === "example") return false;
  return !untouched(state) && asText(state) !== kept.value;
}

addEventListener("beforeunload", (event) => {
  if (unsaved()) event.preventDefault();
});

/** Returns why the file cannot be opened, or nothing. */
export function openAnalysis(bytes: ArrayBuffer, name: string): string {
  const foreign = t("“{name}” is not an analysis saved by Youden.", { name });
  if (bytes.byteLength > MAX_BYTES) return foreign;
  try {
    const { analysis, sheet } = readAnalysis(new TextDecoder().decode(bytes));
    restore(analysis, sheet);
    kept.value = asText(studyDocument.value);
    return "";
  } catch (error) {
    return whyUnreadable(error, name, foreign);
  }
}

/** The choices with all that was proposed written out, so that no later proposal changes them. */
function explicit({ roles, labelsOf, tests }: Setup): Analysis {
  const state = analysisOf(studyDocument.value);
  const labels = labelsOf(roles.status)?.labels ?? [];
  const implied = labels
    .filter(({ text }) => state.groups.every(([label]) => label !== text))
    .map(({ text }): Analysis["groups"][number] => [text, "healthy"]);
  const used = roles.candidates.filter((column) => column.used);
  const columns = [
    ...state.columns.filter(({ name }) => used.every((column) => column.name !== name)),
    ...used.map(({ name, sign }) => {
      const own = columnOf(state, name);
      const results = tests.find((test) => test.name === name)?.results ?? own.results;
      return { ...own, used: true, sign, results };
    }),
  ];
  return { ...state, status: roles.status, groups: [...state.groups, ...implied], columns };
}

export function SaveAnalysis({ setup }: { setup: Setup }) {
  async function save(): Promise<void> {
    const state = studyDocument.value;
    const [analysis, name] = [explicit(setup), sheetName(state)];
    const sheet = { name, digest: await digestOf(sheetFile.value ?? "") };
    saveText(t("Analysis of {name}", { name }), "json", analysisText({ sheet, analysis }));
    kept.value = asText(state);
  }
  return <Button onClick={save}>{t("Save the analysis")}</Button>;
}

const inAnalysis = ({ used, described, adjusted }: ColumnUse) => used || described || adjusted;

/** Each choice that names something which the sheet lacks, and each label that is new. */
function misfits({ roles, labelsOf }: Setup): string[] {
  const state = studyDocument.value;
  const inRows = state.layout === "rows";
  const used = state.columns.filter((column) => column.used && column.name !== UNNAMED);
  const labelsIn = <T,>(meanings: Meanings<T>) => meanings.map(([label]) => label);
  const columns = [
    ...(inRows ? [state.status] : labelsIn(state.groups)),
    ...state.columns.filter(inAnalysis).map(({ name }) => name),
    ...(state.choices.answers ?? []).map(({ topic, value, column = "" }) =>
      topic === "count" ? value : column,
    ),
    state.by,
    state.validate,
  ];
  const lost = [...new Set(columns)].filter((name) => name && !roles.names.includes(name));
  const labels = (column: string, chosen: string[], whole: boolean) => {
    const found = labelsOf(column)?.labels.map(({ text }) => text);
    if (!found) return [];
    const gone = chosen.filter((label) => !found.includes(label));
    const added = whole ? found.filter((label) => !chosen.includes(label)) : [];
    return [
      ...gone.map((label) => t("“{column}” no longer has the label “{label}”.", { column, label })),
      ...added.map((label) => t("“{column}” has a new label, “{label}”.", { column, label })),
    ];
  };
  const whole = Boolean(state.savedWith?.name);
  return [
    ...lost.map((column) => t("The sheet has no column “{column}”.", { column })),
    ...(inRows ? labels(state.status, labelsIn(state.groups), whole) : []),
    ...used.flatMap(({ name, sign, results }) =>
      sign === "yes_no" ? labels(name, labelsIn(results), whole) : [],
    ),
    ...labels(state.by, state.subgroup === null ? [] : [state.subgroup], false),
    ...labels(state.validate, state.held_out, false),
  ];
}

/** Whether the open sheet is the one that the analysis was saved with. */
export function Fit({ setup }: { setup: Setup }) {
  const { savedWith } = studyDocument.value;
  const file = sheetFile.value;
  const [known, setKnown] = useState({ file: "", digest: "" });
  useEffect(() => {
    if (file) digestOf(file).then((digest) => setKnown({ file, digest }));
  }, [file]);
  const comparable = Boolean(known.digest && savedWith?.digest);
  const same = comparable && known.digest === savedWith?.digest;
  const ready = savedWith && known.file === file && setup.preview.value;
  const doubted = ready && !same && setup.analysis && wholeRequest(setup.analysis, setup.markers);
  const cutoffs = current(useAnswer("study.fit.cutoffs", doubted || null))?.sentences;
  if (!ready) return null;
  const faults = [...misfits(setup), ...(cutoffs ?? [])];
  const notice = (tone: Notice["tone"], headline: string, detail: string) => (
    <NoticeBox notice={{ tone, headline, detail }} />
  );
  if (faults.length)
    return notice("caution", t("Not all of the analysis fits this sheet"), faults.join(" "));
  if (same || !comparable) {
    const detail = same ? t("The sheet is the one that it was saved with.") : "";
    return notice("neutral", t("Analysis restored"), detail);
  }
  return notice(
    "caution",
    t("The sheet has changed since the analysis was saved"),
    cutoffs
      ? t("Every choice still fits, and the figures are those of the sheet as it is now.")
      : "",
  );
}
