// The ways into the Calculator and the patient's sheet, and from the one to the other.
import type { Example } from "../examples/tests";
import { go, route } from "../route";
import { ignoreSecondTap } from "../runtime/taps";
import { definitionOf, fingerprint, type PartialDefinition } from "../saved/definition";
import { causeOf } from "../saved/format";
import { isLink, readLink } from "../saved/link";
import { type LookUp, rememberLookUp } from "../saved/preferences";
import type { SavedTest } from "../saved/tests";
import {
  calculator,
  showExample,
  showLinkFault,
  showSaved,
  showTest,
  testInView,
} from "./calculator";
import { pick } from "./fields";
import { definition, type OwnTest } from "./own-test";
import {
  askSamePatient,
  hasPatient,
  hasPrior,
  isForAnother,
  newPatient,
  patient,
  savedKey,
  sheetFor,
  touch,
  type Unfolded,
} from "./patient";
import { nameCondition, resultOf, toReveal, unfold } from "./patient-edits";

/** Shows a test from another view in the Calculator. */
export function takeToBedside(partial: PartialDefinition): void {
  showTest({ kind: "analysis", test: definitionOf(partial) });
  go("calculator");
}

export function openExample(example: Example): void {
  showExample(example);
  go("calculator");
}

/** Shows the test of a link to any copy of the page. */
export function openLink(link: string): void {
  try {
    showTest({ kind: "link", test: readLink(link) });
  } catch (error) {
    showLinkFault(causeOf(error));
  }
  if (route.value !== "calculator") go("calculator");
  scrollTo(0, 0);
}

/**
 * Opens the test in the page's address, if there is one. Call it at the start and on each change of
 * the fragment. A reload opens it again; going back to it does not replace what was typed since.
 */
export function followLink(): void {
  if (!isLink(location.hash) || history.state?.opened === performance.timeOrigin) return;
  history.replaceState({ opened: performance.timeOrigin }, "");
  openLink(location.hash);
}

/** A return visit opens on the sheet of the last look-up, unless its address names a view. */
export function resumeLastSheet(): void {
  if (!["", "#bedside"].includes(location.hash) || !patient.value.condition) return;
  history.replaceState(null, "", "#patient");
  route.value = "patient";
}

/** Shows a condition's sheet. `value` is offered in the unfolded row, and is not yet a result. */
export function openSheet(condition: string, unfolded: Unfolded | null = null, value = ""): void {
  const show = () => {
    nameCondition(condition);
    unfold(unfolded, value);
    go("patient");
    scrollTo(0, 0);
  };
  const afresh = () => {
    newPatient({ condition });
    show();
  };
  touch();
  const now = patient.value;
  // A work-up begins with its score, so whoever looks that up again may have a new patient.
  const startsAgain =
    unfolded?.kind === "score" && unfolded.id === now.prior_score && now.results.length > 0;
  if (!hasPatient() || isForAnother(condition)) afresh();
  else if (now.may_be_another || !now.condition || startsAgain) askSamePatient(show, afresh);
  else show();
}

/** Shows a test or a condition on its sheet. A saved test with no condition has the Calculator. */
export function lookUp(found: LookUp, value = ""): void {
  const { condition, unfolded } = sheetFor(found);
  rememberLookUp(found);
  if (condition) openSheet(condition, unfolded, value);
  else {
    showTest({ kind: "saved", id: found.id });
    calculator.set({ value });
    go("calculator");
  }
}

const isSame = (x: OwnTest, y: OwnTest) =>
  x.kind === "saved" || y.kind === "saved"
    ? JSON.stringify(x) === JSON.stringify(y)
    : fingerprint(x.test) === fingerprint(y.test);

/** Gives the key of the test's row on the patient's sheet, and adds that row if need be. */
function rowFor(test: OwnTest): string {
  const { added } = patient.value;
  const known = added.find((each) => isSame(each.test, test));
  const key = known?.key ?? (test.kind === "saved" ? savedKey(test.id) : `own:${added.length}`);
  if (!known) patient.set({ added: [...added, { key, test }] });
  return key;
}

/** Starts a patient with a result of the Calculator's test. If there is one already, it asks which. */
export function recordFromCalculator(result: string, label: string, value: string): void {
  const test = testInView();
  // An example's result must never count for a real patient with that condition.
  const isTrial = test.kind === "example";
  const condition = isTrial ? "" : (definition(test)?.condition ?? "");
  const prior = pick(calculator.value, ["prior", "prior_unit", "converted"]);
  const add = () => {
    const key = rowFor(test);
    nameCondition(condition);
    patient.set({
      ...(!hasPrior(patient.value) && prior),
      results: [...patient.value.results, resultOf({ test: key, result, label, value })],
      unfolded: null,
    });
    // The value was this patient's, and must not wait in the Calculator for the next.
    calculator.set({ value: "" });
    ignoreSecondTap();
    go("patient");
    toReveal.value = { what: "row", test: key };
  };
  const afresh = () => {
    newPatient({ condition });
    add();
  };
  touch();
  if (hasPatient() && !isTrial && !isForAnother(condition))
    askSamePatient(add, afresh, hasPrior(patient.value));
  else afresh();
}

/** Replaces the Calculator's test with its saved copy; on the sheet too, if the conditions match. */
export function markSaved({ id, condition }: SavedTest): void {
  const test = testInView();
  const row = patient.value.added.find((each) => isSame(each.test, test));
  showSaved(id);
  rememberLookUp({ kind: "saved", id });
  if (!row || test.kind === "example" || isForAnother(condition)) return;
  const key = savedKey(id);
  nameCondition(condition);
  patient.set({
    added: patient.value.added.map((x) => (x === row ? { key, test: { kind: "saved", id } } : x)),
    results: patient.value.results.map((x) => (x.test === row.key ? { ...x, test: key } : x)),
  });
}
