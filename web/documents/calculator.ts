// What the Calculator holds: one test's numbers and a prior of its own. It knows of no patient.
import { type Example, OPENING } from "../examples/tests";
import { ENGLISH, inLanguage } from "../language/locale";
import { typed } from "../language/numbers";
import { t } from "../language/text";
import { type About, definitionOf } from "../saved/definition";
import { type EntryForm, entryOf, formOf, MODE_FIELDS } from "../saved/entry";
import type { Cause } from "../saved/format";
import { lastLookUp, lastMode, rememberMode } from "../saved/preferences";
import { savedTest } from "../saved/tests";
import { ViewDocument } from "./document";
import { definition, type OwnTest } from "./own-test";
import { inPercent, type TypedPrior } from "./prior";

export interface CalculatorState extends TypedPrior {
  prior_is_example: boolean;
  /** The test that is shown. With none, it is what is in `form`. */
  given: OwnTest | null;
  form: EntryForm;
  /** The fields of `form` that still hold an example's numbers, among the user's own. */
  left_over: (keyof EntryForm)[];
  /** A measured value, for a test whose levels are bands. */
  value: string;
  /** What has been typed in the form that saves the test, while that is open. */
  naming: About | null;
  link_fault: Cause | null;
  proportions: "wilson" | "clopper-pearson";
  weight: string;
}

const showing = (given: OwnTest | null, form = formOf({})) => ({
  given,
  form,
  left_over: [],
  value: "",
  naming: null,
  link_fault: null,
});

function showingExample(example: Example) {
  const test = { ...inLanguage(ENGLISH, example.test), entry: example.test().entry };
  const prior = { ...inPercent(typed(example.prior)), prior_is_example: true };
  return { ...showing({ kind: "example", test }), ...prior };
}

function opening(): CalculatorState {
  const [last, mode] = [lastLookUp(), lastMode()];
  const saved = last?.kind === "saved" && savedTest(last.id);
  const empty: CalculatorState = {
    ...showing(saved ? { kind: "saved", id: saved.id } : null, formOf({ mode })),
    ...inPercent(""),
    prior_is_example: false,
    proportions: "wilson",
    weight: "",
  };
  return last || mode !== "counts" ? empty : { ...empty, ...showingExample(OPENING) };
}

export const calculator = new ViewDocument(opening(), ["calculator"]);

/** Gives the test that is shown. Once a saved one is deleted, that is the empty form. */
export function testInView(): OwnTest {
  const { given, form } = calculator.value;
  if (given && definition(given)) return given;
  return { kind: "own", test: definitionOf({ entry: form }) };
}

export function formInView(): EntryForm {
  const { given, form } = calculator.value;
  const test = given && definition(given);
  return test ? formOf(test.entry) : form;
}

/** An example's prior goes with the example. */
const withoutExamplePrior = () =>
  calculator.value.prior_is_example ? { prior: "", prior_is_example: false } : {};

function holdsTyping(): boolean {
  const { given, form } = calculator.value;
  return !given && JSON.stringify(entryOf(form)) !== JSON.stringify(entryOf({ mode: form.mode }));
}

function show(patch: Partial<CalculatorState>): void {
  const { prior, prior_is_example } = calculator.value;
  const next = { ...withoutExamplePrior(), ...patch };
  if (holdsTyping() || ("prior" in patch && prior.trim() && !prior_is_example))
    calculator.replace(next, () => t("The numbers that you typed were replaced."));
  else calculator.set(next);
}

export const showTest = (test: OwnTest) => show(showing(test));
export const showExample = (example: Example) => show(showingExample(example));
/** Any test left in view could be taken for the linked one. */
export const showLinkFault = (link_fault: Cause) => show({ ...showing(null), link_fault });

/** Shows the numbers that the user has typed or, with none, an empty form. */
export function showOwnNumbers(): void {
  if (!holdsTyping()) show(showing(null, formOf({ mode: lastMode() })));
}

/** The test in view is now the saved one with this id. */
export function showSaved(id: string): void {
  calculator.set({ ...withoutExamplePrior(), ...showing({ kind: "saved", id }) });
}

/** With `message`, the edit discards typing, and can be undone. */
export function editForm(patch: Partial<EntryForm>, message?: () => string): void {
  const { given, left_over } = calculator.value;
  const form = formInView();
  if (patch.mode) rememberMode(patch.mode);
  const examples = given?.kind === "example" ? [...MODE_FIELDS[form.mode]] : left_over;
  const next = {
    ...withoutExamplePrior(),
    given: null,
    left_over: examples.filter((field) => !(field in patch)),
    form: { ...form, ...patch, based_on: "" },
    link_fault: null,
  };
  if (message) calculator.replace(next, message);
  else calculator.set(next);
}

export const setPrior = (patch: Partial<TypedPrior>) =>
  calculator.set({ ...patch, prior_is_example: false });
