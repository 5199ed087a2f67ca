// My tests. Each has a storage key to itself, so that two tabs cannot overwrite each other's
// tests, and one damaged entry cannot take the others with it.
import { computed, signal } from "@preact/signals";
import {
  checkVersion,
  DAMAGED,
  type Definition,
  definitionOf,
  FORMAT_VERSION,
  fingerprint,
  readDefinition,
  record,
  Unreadable,
} from "./definition";
import { PREFIX, readAll, write } from "./storage";

export interface SavedTest extends Definition {
  id: string;
}

const KEY = "test.";
const FILE_FORMAT = "youden-tests";
const MAX_IMPORT = 5000;

const stored = signal(readAll());
/** Changes that storage refused, kept for as long as the page is open. Null is a deletion. */
const refused = signal<ReadonlyMap<string, string | null>>(new Map());
const refusal = signal("");
export const changedElsewhere = signal(false);

/** Storage that is blocked later leaves what was read before. */
function reread(): void {
  stored.value = readAll() ?? stored.value;
}

function parse(text: string): Record<string, unknown> {
  try {
    return record(JSON.parse(text));
  } catch {
    throw new Unreadable(DAMAGED);
  }
}

const readTest = (fields: Record<string, unknown>) => readDefinition(fields, record(fields.entry));

const contents = computed(() => {
  const tests: SavedTest[] = [];
  const unreadable: { key: string; text: string; cause: string }[] = [];
  for (const [key, text] of new Map([...(stored.value ?? []), ...refused.value])) {
    if (!key.startsWith(KEY) || text === null) continue;
    try {
      const fields = parse(text);
      checkVersion(fields.version);
      tests.push({ id: key.slice(KEY.length), ...readTest(fields) });
    } catch (error) {
      unreadable.push({ key, text, cause: (error as Error).message });
    }
  }
  return {
    tests: tests.sort((x, y) => x.name.localeCompare(y.name) || x.id.localeCompare(y.id)),
    unreadable,
  };
});

export const tests = computed(() => contents.value.tests);
export const unreadable = computed(() => contents.value.unreadable);
export const storageWarning = computed(() => {
  if (!refused.value.size)
    return stored.value
      ? ""
      : "This browser blocks storage, so tests will last only until the page closes. Export them to keep them.";
  return `This browser's storage is ${refusal.value}, so your latest changes last only until the page closes. Export your tests to keep them.`;
});

/** Write what storage refused before, along with `changes`. */
function commit(changes: [key: string, text: string | null][]): void {
  const left = new Map([...refused.value, ...changes]);
  // Deletions go first, as they make room.
  for (const [key, text] of [...left].sort(
    ([, x], [, y]) => Number(x !== null) - Number(y !== null),
  )) {
    const outcome = write(key, text);
    if (outcome === "done" || (text === null && !stored.value?.has(key))) left.delete(key);
    else refusal.value = outcome;
  }
  refused.value = left;
  reread();
  changedElsewhere.value = false;
}

function storable(test: Definition, id: string): [string, string] {
  return [KEY + id, JSON.stringify({ version: FORMAT_VERSION, ...definitionOf(test, test.entry) })];
}

const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/**
 * Save `test`, in the place of `before` if given. If another tab has changed `before` meanwhile,
 * both are kept: the returned test then has a new id.
 */
export function save(test: Definition, before?: SavedTest): SavedTest {
  reread();
  const taken =
    before && (stored.value?.has(KEY + before.id) || refused.value.get(KEY + before.id));
  const now = tests.value.find(({ id }) => id === before?.id);
  const id =
    before && (!taken || (now && fingerprint(now) === fingerprint(before))) ? before.id : newId();
  commit([storable(test, id)]);
  return { ...test, id };
}

export function remove(test: SavedTest): void {
  commit([[KEY + test.id, null]]);
}

export function removeUnreadable(): void {
  commit(unreadable.value.map(({ key }) => [key, null]));
}

export function exportText(): string {
  const definitions = tests.value.map((test) => definitionOf(test, test.entry));
  return JSON.stringify(
    { format: FILE_FORMAT, version: FORMAT_VERSION, tests: definitions },
    null,
    2,
  );
}

/** Adds the file's tests that are not here already. It changes and removes none. */
export function importText(text: string): { added: number; known: number; faults: string[] } {
  const file = parse(text);
  if (file.format !== FILE_FORMAT) throw new Unreadable("it is no file of Youden's tests");
  checkVersion(file.version);
  if (!Array.isArray(file.tests)) throw new Unreadable(DAMAGED);
  if (file.tests.length > MAX_IMPORT) throw new Unreadable(`it holds over ${MAX_IMPORT} tests`);
  const have = new Set(tests.value.map(fingerprint));
  const added: Definition[] = [];
  const faults: string[] = [];
  for (const [n, fields] of file.tests.entries()) {
    try {
      const test = readTest(record(fields));
      if (!have.has(fingerprint(test))) added.push(test);
    } catch (error) {
      faults.push(`Test ${n + 1} in the file was left out: ${(error as Error).message}.`);
    }
  }
  commit(added.map((test) => storable(test, newId())));
  return { added: added.length, known: file.tests.length - added.length - faults.length, faults };
}

addEventListener("storage", ({ key }) => {
  if (key !== null && !key.startsWith(PREFIX + KEY)) return;
  reread();
  changedElsewhere.value = true;
});
addEventListener("beforeunload", (event) => {
  if (refused.value.size) event.preventDefault();
});
