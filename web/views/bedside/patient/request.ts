// From the current patient to the requests that all on their sheet is answered from.

import { pick } from "../../../documents/fields";
import { definition, type OwnTest } from "../../../documents/own-test";
import { isForAnother, patient, type RecordedResult, savedKey } from "../../../documents/patient";
import { thresholds } from "../../../documents/patient-edits";
import { exactPrior } from "../../../documents/prior";
import type {
  PatientReply,
  PatientRequest,
  SheetLayout,
  SheetRequest,
  SheetRow,
} from "../../../generated/questions";
import { t, translated } from "../../../language/text";
import { conditionKey, conditionNamed } from "../../../library/index";
import type { Answer } from "../../../runtime/answer";
import { tests } from "../../../saved/tests";
import { chosenTest } from "../parts";

export interface Props {
  layout: SheetLayout;
  answer: Answer<PatientReply>;
}

export type RowProps = Props & { row: SheetRow };

/** Gives the saved tests for the patient's condition and those from the Calculator, by their keys. */
export function ownTests(): Map<string, OwnTest> {
  const { condition, added } = patient.value;
  const key = conditionKey(condition);
  const saved = tests.value.filter((test) => key && conditionKey(test.condition) === key);
  const all: [string, OwnTest][] = [
    ...saved.map(({ id }): [string, OwnTest] => [savedKey(id), { kind: "saved", id }]),
    ...added.map(({ key, test }): [string, OwnTest] => [key, test]),
  ];
  return new Map(all.filter(([key]) => !whyLapsed(key)));
}

/** Says why a saved test is no longer on the sheet, if it was deleted or given another condition. */
export function whyLapsed(key: string): string {
  if (!key.startsWith(savedKey(""))) return "";
  const test = definition({ kind: "saved", id: key.slice(savedKey("").length) });
  if (!test) return t("This test was deleted from My tests.");
  const added = patient.value.added.some((each) => each.key === key);
  if (isForAnother(test.condition) || !(test.condition || added))
    return t("“{name}” is no longer for this condition.", { name: test.name });
  return "";
}

/** Gives the results that are asked about, in the order in which replies give them. */
export const counted = (): RecordedResult[] =>
  patient.value.results.filter(({ test }) => !whyLapsed(test));

export function sheetRequest(): Required<SheetRequest> {
  return {
    condition: conditionNamed(patient.value.condition)?.id ?? "",
    own: [...ownTests()].map(([key, test]) => ({ key, test: chosenTest(test) ?? {} })),
  };
}

export function patientRequest(): PatientRequest {
  const now = patient.value;
  const { unfolded } = now;
  return {
    ...sheetRequest(),
    ...exactPrior(now),
    ...pick(now, ["prior_setting", "prior_score", "prior_total", "published", "value", "age"]),
    ...thresholds(),
    condition_name: translated(now.condition),
    ticks: Object.entries(now.ticks).map(([score, answers]) => ({ score, answers })),
    results: counted().map(({ label: _, ...result }) => result),
    open_test: unfolded?.kind === "test" ? unfolded.id : "",
    open_score: unfolded?.kind === "score" ? unfolded.id : "",
  };
}

/** Gives the row that is unfolded, by one of its tests or by its score. */
export function unfoldedRow({ rows }: SheetLayout) {
  const { kind, id } = patient.value.unfolded ?? {};
  return rows.find((row) =>
    kind === "score" ? row.score === id : row.tests.some(({ key }) => key === id),
  );
}

/** Gives the results that one from this row would take the place of. */
export function replacedBy(row: string, answer: Props["answer"]): RecordedResult[] {
  const results = counted();
  return answer.value?.rows[row]?.replaces.flatMap((n) => results[n] ?? []) ?? [];
}
