// The file that Export writes and Import reads.

import { type Definition, definitionOf, fingerprint } from "./definition";
import { causeOf, FORMAT_VERSION, MAX_IMPORT, readDefinition, Unreadable } from "./format";
import { items, versioned } from "./shape";
import { tests } from "./tests";

const FORMAT = "youden-tests";

export function exportText(): string {
  const file = { format: FORMAT, version: FORMAT_VERSION, tests: tests.value.map(definitionOf) };
  return JSON.stringify(file, null, 2);
}

/** The file's tests in order, with null for a damaged one. */
export function readFile(text: string): (Definition | null)[] {
  const file = versioned(text, FORMAT, FORMAT_VERSION);
  if (items(file.tests).length > MAX_IMPORT) throw new Unreadable("large");
  return items(file.tests).map((fields) => {
    try {
      return readDefinition(file.version, fields);
    } catch (error) {
      causeOf(error);
      return null;
    }
  });
}

/** Those that are not here already, even under the number that an earlier import gave them. */
export function unknown(offered: Definition[]): Definition[] {
  const key = (test: Definition) =>
    fingerprint({ ...test, name: test.name.replace(/( \(\d+\))+$/, "") });
  const have = new Set(tests.value.map(key));
  return offered.filter((test) => !have.has(key(test)));
}
