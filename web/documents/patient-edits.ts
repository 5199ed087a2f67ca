// What can be done on a patient's sheet. Each change first makes sure of whose sheet it is.
import { signal } from "@preact/signals";
import { t } from "../language/text";
import { conditionKey } from "../library/index";
import { ignoreSecondTap } from "../runtime/taps";
import type { Entry } from "../saved/entry";
import { setThresholds, type Thresholds, thresholdsFor } from "../saved/preferences";
import { change, hasPrior, patient, type RecordedResult, savedKey, type Unfolded } from "./patient";
import { inPercent, type TypedPrior } from "./prior";

/** What the screen should bring into sight next: what is unfolded, a test's row, or the prior. */
export const toReveal = signal<
  { what: "unfolded" | "prior" } | { what: "row"; test: string } | null
>(null);

export function unfold(unfolded: Unfolded | null, value = ""): void {
  patient.set({ unfolded, value, prior_in_row: !hasPrior(patient.value) });
  if (unfolded) toReveal.value = { what: "unfolded" };
}

const UNCHOSEN = { prior_setting: null, prior_score: "", prior_total: "" };

export const typePrior = (typed: TypedPrior) =>
  change(() => patient.set({ ...typed, ...UNCHOSEN }));

export const choosePrior = (prior_setting: number, shownPressed: boolean) =>
  change(() => {
    // A band that a score has picked keeps that score's items.
    if (shownPressed && hasPrior(patient.value)) return;
    patient.set({ ...inPercent(""), ...UNCHOSEN, prior_setting });
    if (patient.value.prior_in_row) toReveal.value = { what: "unfolded" };
  });

export const typeMeasured = (patch: { value?: string; age?: string }) =>
  change(() => patient.set(patch));

export const tick = (score: string, item: number, answer: number) =>
  change(() => {
    const { ticks, prior_score, prior_total } = patient.value;
    const before = ticks[score] ?? [];
    const answers = Array.from({ length: Math.max(before.length, item + 1) }, (_, n) =>
      n === item ? answer : (before[n] ?? null),
    );
    // Ticks take the place of a typed total, and do not count until they are said to be complete.
    const hadTotal = prior_score === score && prior_total !== "";
    patient.set({ ticks: { ...ticks, [score]: answers }, value: "", ...(hadTotal && UNCHOSEN) });
  });

/** Does `action` with what is ticked and typed, unless that turns out to be the last patient's. */
const withEntries = (action: () => void) => change(action, () => {});

export const takeScoreAsPrior = (prior_score: string) =>
  withEntries(() => {
    const prior_total = patient.value.value;
    patient.set({
      ...inPercent(""),
      ...UNCHOSEN,
      prior_score,
      prior_total,
      unfolded: null,
      value: "",
    });
    ignoreSecondTap();
    toReveal.value = { what: "prior" };
  });

export type NewResult = Pick<RecordedResult, "test" | "result" | "label"> & Partial<RecordedResult>;
export const resultOf = (given: NewResult): RecordedResult => ({
  value: "",
  scored: false,
  again: false,
  ...given,
});

const without = (removed: RecordedResult[]) =>
  patient.value.results.filter((x) => !removed.includes(x));

/** Records a result from an unfolded row, in the place of those that it `replaces`. */
export function record(given: NewResult, replaces: RecordedResult[]): void {
  const keep = () => {
    const kept = without(replaces);
    const patch = { results: [...kept, resultOf(given)], unfolded: null, value: "" };
    if (kept.length < patient.value.results.length)
      patient.replace(patch, () => t("An earlier result was replaced."));
    else patient.set(patch);
    ignoreSecondTap();
    toReveal.value = hasPrior(patient.value)
      ? { what: "row", test: given.test }
      : { what: "prior" };
  };
  if (given.scored || given.value) withEntries(keep);
  else change(keep);
}

/** Records a result from a folded row, whose tests are `keys`. A second tap takes it back. */
export const toggleResult = (given: NewResult, keys: string[], shownPressed: boolean) =>
  change(() => {
    const earlier = patient.value.results.filter(({ test }) => keys.includes(test));
    const same = earlier.some((x) =>
      x.scored || x.value ? shownPressed : x.result === given.result,
    );
    patient.set({ results: [...without(earlier), ...(same ? [] : [resultOf(given)])] });
  });

export const clearRow = (keys: string[]) =>
  change(() =>
    patient.set({ results: patient.value.results.filter((x) => !keys.includes(x.test)) }),
  );

export const removeResults = (removed: RecordedResult[]) =>
  change(() => patient.replace({ results: without(removed) }, () => t("The result was removed.")));

export const countAgain = (repeat: RecordedResult) =>
  change(() => {
    const results = patient.value.results.map((x) => (x === repeat ? { ...x, again: true } : x));
    patient.set({ results });
  });

export function thresholds(): Thresholds {
  const key = conditionKey(patient.value.condition);
  return key ? thresholdsFor(key) : patient.value.thresholds;
}

/** `published` is the place of the library's threshold that this is. */
export const editThresholds = (patch: Partial<Thresholds>, published: number[] = []) =>
  change(() => {
    const now = patient.value;
    const key = conditionKey(now.condition);
    if (key) setThresholds(key, patch);
    patient.set({
      thresholds: key ? now.thresholds : { ...now.thresholds, ...patch },
      published: [...new Set([...now.published, ...published])],
    });
  });

/** Gives a patient who had no condition this one. The thresholds typed for them go with it. */
export function nameCondition(condition: string): void {
  const { stop_below, treat_above } = patient.value.thresholds;
  if (patient.value.condition || !condition) return;
  if (stop_below || treat_above) setThresholds(conditionKey(condition), patient.value.thresholds);
  patient.set({ condition });
}

/** After a saved test is edited, a recorded level keeps its result under its new name. */
export function followRenamedLevels(id: string, before: Entry, after: Entry): void {
  const name = (label = "") => `level:${label.trim().toLowerCase()}`;
  const figures = (level: object) => JSON.stringify({ ...level, label: "" });
  const renamed = (result: RecordedResult) => {
    const old = before.levels?.find(({ label }) => name(label) === result.result);
    if (result.test !== savedKey(id) || !old) return result;
    const alike = after.levels?.filter((level) => figures(level) === figures(old)) ?? [];
    const kept = after.levels?.some(({ label }) => name(label) === result.result);
    const label = alike[0]?.label;
    return !kept && label && alike.length === 1
      ? { ...result, result: name(label), label }
      : result;
  };
  patient.set({ results: patient.value.results.map(renamed) });
}
