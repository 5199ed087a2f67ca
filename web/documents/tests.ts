// What the view of one's own tests holds: a test that is being edited, and those deleted.
import { computed, effect, signal } from "@preact/signals";
import { t, translated } from "../language/text";
import { conditionMeant } from "../library/index";
import { go, type Route, route } from "../route";
import { ignoreSecondTap } from "../runtime/taps";
import {
  type About,
  aboutOf,
  type Definition,
  definitionOf,
  type PartialDefinition,
} from "../saved/definition";
import { formOf } from "../saved/entry";
import { namer, remove, type SavedTest, save } from "../saved/tests";
import { calculator, showTest } from "./calculator";
import { ViewDocument } from "./document";
import type { Unsaved } from "./own-test";
import { patient } from "./patient";

const NOT_EDITING = {
  editing: false,
  /** The saved test as it was when editing began, to tell whether another tab has changed it. */
  before: null as SavedTest | null,
  about: aboutOf({}),
  form: formOf({}),
  /** `about` and `form` as they were opened, to tell whether anything has been typed. */
  opened: "",
  /** The view that the editor was opened from, and goes back to. */
  back: "tests" as Route,
};

export const testsView = new ViewDocument({ ...NOT_EDITING }, ["tests", "patient", "calculator"]);

// An editor that Undo brings back is shown, like one that is opened.
const editing = computed(() => testsView.value.editing);
effect(() => {
  if (editing.value) go("tests");
});

/** The tests deleted since the page opened, which Undo brings back from the last. */
export const deleted = signal<SavedTest[]>([]);

export function deleteTest(test: SavedTest): void {
  ignoreSecondTap();
  remove(test);
  deleted.value = [...deleted.value, test];
}

export function undoDelete(): void {
  const last = deleted.value.at(-1);
  if (last) save(last, last);
  deleted.value = deleted.value.slice(0, -1);
}

/** For a form: a library's condition is held in English, and shown in the page's language. */
export const aboutToEdit = (test: About): About => ({
  ...aboutOf(test),
  condition: translated(test.condition),
});
export const aboutToSave = (about: About): About => ({
  ...about,
  name: about.name.trim(),
  condition: conditionMeant(about.condition)?.names[0] ?? about.condition.trim(),
});

/** Changes what the editor holds. Typing that this discards can be brought back. */
function leaveEditor(patch: typeof NOT_EDITING): void {
  const { editing, about, form, opened } = testsView.value;
  if (editing && JSON.stringify([about, form]) !== opened)
    testsView.replace(patch, () => t("The test that you were editing was closed."));
  else testsView.set(patch);
}

function open(test: Definition, before: SavedTest | null): void {
  const [about, form] = [aboutToEdit(test), formOf(test.entry)];
  const opened = JSON.stringify([about, form]);
  leaveEditor({ editing: true, before, about, form, opened, back: route.value });
  go("tests");
}

export const addTest = (condition = "") => open(definitionOf({ condition, entry: {} }), null);
export const editTest = (test: SavedTest) => open(test, test);
export const cancelEditing = () => leaveEditor(NOT_EDITING);

/** Closes the editor on a test that is now saved, so there is nothing in it left to undo. */
export function finishEditing(): void {
  testsView.set(NOT_EDITING);
  testsView.endUndo();
}

/** Opens a copy of a library's test, which becomes the user's own. */
export function editCopy(original: PartialDefinition): void {
  const name = namer()(t("{name}, my copy", { name: original.name ?? "" }));
  open(definitionOf({ ...original, name }), null);
}

/** Opens the form that saves a test which so far is only on the patient's sheet. */
export function saveFromSheet(own: Unsaved): void {
  const condition = own.test.condition || patient.value.condition;
  showTest(own);
  calculator.set({ naming: aboutToEdit({ ...own.test, condition }) });
  go("calculator");
}
