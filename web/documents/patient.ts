// The current patient, and the guard against taking them for the next. None of it is ever stored.
import { signal } from "@preact/signals";
import { t, translated } from "../language/text";
import { conditionKey, entryById } from "../library/index";
import { type LookUp, lastLookUp, type Thresholds } from "../saved/preferences";
import { savedTest } from "../saved/tests";
import { ViewDocument } from "./document";
import type { OwnTest } from "./own-test";
import { inPercent, type TypedPrior } from "./prior";

export interface RecordedResult {
  /** The test's key: a library id, or one from `savedKey` or `added`. */
  test: string;
  /** The key of the result, and what it was called when it was recorded. */
  result: string;
  label: string;
  /** The measured value that picked the result, as typed. */
  value: string;
  /** It is whatever the ticks of the test's score add up to. */
  scored: boolean;
  /** It repeats a measurement, on purpose. */
  again: boolean;
}

/** A test's row, by the test's key, or a score's items. */
export interface Unfolded {
  kind: "test" | "score";
  id: string;
}

export interface Patient extends TypedPrior {
  /** A library's condition is held by its English name. Empty for none. */
  condition: string;
  /** A published prior's index, or a completed score's id. Either replaces the typed prior. */
  prior_setting: number | null;
  prior_score: string;
  /** That score's total, where it was typed instead of its ticks. */
  prior_total: string;
  /** By score: 1 for a tick, or a choice's index. */
  ticks: Record<string, (number | null)[]>;
  results: RecordedResult[];
  /** The tests that came from the Calculator. */
  added: { key: string; test: OwnTest }[];
  /** With no condition to remember them by, thresholds are the patient's. */
  thresholds: Thresholds;
  /** The indices of the library's thresholds that were taken. */
  published: number[];
  /** Empty for the page's. */
  handout_language: string;
  /** They were charted, given a handout or left alone, so the next change may be for another. */
  may_be_another: boolean;
  unfolded: Unfolded | null;
  /** The unfolded row holds the prior's field, as there was no prior when it was unfolded. */
  prior_in_row: boolean;
  /** Typed in the unfolded row. It is not a result until it is recorded. */
  value: string;
  age: string;
}

export const NO_PATIENT: Patient = {
  ...inPercent(""),
  condition: "",
  prior_setting: null,
  prior_score: "",
  prior_total: "",
  ticks: {},
  results: [],
  added: [],
  thresholds: { stop_below: "", treat_above: "", action: "treat" },
  published: [],
  handout_language: "",
  may_be_another: false,
  unfolded: null,
  prior_in_row: true,
  value: "",
  age: "",
};

export const savedKey = (id: string) => `saved:${id}`;
export const conditionName = (id: string) => entryById("condition", id)?.names[0] ?? "";

/** Gives the condition and the row that a look-up leads to. With no condition, it has no sheet. */
export function sheetFor({ kind, id }: LookUp): Pick<Patient, "condition" | "unfolded"> {
  if (kind === "condition") return { condition: conditionName(id), unfolded: null };
  const [condition, key] =
    kind === "saved"
      ? [savedTest(id)?.condition ?? "", savedKey(id)]
      : [conditionName(entryById("test", id)?.condition ?? ""), id];
  return { condition, unfolded: condition ? { kind: "test", id: key } : null };
}

const last = lastLookUp();
export const patient = new ViewDocument({ ...NO_PATIENT, ...(last && sheetFor(last)) }, [
  "patient",
]);

export const hasPrior = ({ prior, prior_setting, prior_score }: Patient) =>
  prior.trim() !== "" || prior_setting !== null || prior_score !== "";

/** Tells whether anything has been entered of the patient. */
export function isBegun(now = patient.value): boolean {
  const entered = [now.results, now.added, Object.keys(now.ticks), now.value, now.age];
  return hasPrior(now) || entered.some(({ length }) => length > 0);
}

/** Tells whether there is a patient to lose. One who began as an example was only a trial. */
export const hasPatient = () =>
  isBegun() && !patient.value.added.some(({ test }, n) => n === 0 && test.kind === "example");

export const isForAnother = (condition: string) =>
  new Set([condition, patient.value.condition].map(conditionKey).filter(Boolean)).size > 1;

/** Puts a new patient in the place of the current one, whom Undo brings back. */
export function newPatient(start: Partial<Patient> = {}): void {
  const condition = patient.value.condition;
  const message = () =>
    condition
      ? t("The last patient ({condition}) was cleared.", { condition: translated(condition) })
      : t("The last patient was cleared.");
  if (isBegun()) patient.replace({ ...NO_PATIENT, ...start }, message);
  else patient.set({ ...NO_PATIENT, ...start });
}

/** What each answer to "Same patient?" leads to, while that is being asked. */
export const samePatientPrompt = signal<{
  same(): void;
  another(): void;
  twoPriors: boolean;
} | null>(null);

/** Asks "Same patient?". With `twoPriors`, the answer also picks theirs or the Calculator's. */
export function askSamePatient(same: () => void, another: () => void, twoPriors = false): void {
  const answered = (then: () => void) => () => {
    samePatientPrompt.value = null;
    lastTouch = Date.now();
    then();
  };
  const confirmed = () => {
    patient.set({ may_be_another: false });
    same();
  };
  samePatientPrompt.value = { same: answered(confirmed), another: answered(another), twoPriors };
}

const IDLE_MS = 15 * 60_000;
/** By the clock, as a timer stops while the device sleeps. */
let lastTouch = Date.now();

/** Notes that the patient's screen was touched, and whether it had been left for too long. */
export function touch(): void {
  if (Date.now() - lastTouch >= IDLE_MS) doubtPatient();
  lastTouch = Date.now();
}

export function doubtPatient(): void {
  if (!isBegun()) return;
  patient.set({ may_be_another: true });
  // Whoever Undo would bring back is by now the patient before the last.
  patient.endUndo();
}

/**
 * Makes a change to the patient, after asking "Same patient?" if that is in doubt. For another
 * patient the sheet is first cleared, and `afresh` is done on it.
 */
export function change(action: () => void, afresh = action): void {
  touch();
  const { may_be_another, condition, unfolded } = patient.value;
  if (!may_be_another) action();
  else
    askSamePatient(action, () => {
      newPatient(condition ? { condition, unfolded } : {});
      if (condition) afresh();
    });
}
