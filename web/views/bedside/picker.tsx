// Choosing, saving and sharing the test in the form.
import { useState } from "preact/hooks";
import { EXAMPLES } from "../../examples/tests";
import { save, tests } from "../../saved/library";
import { linkTo } from "../../saved/link";
import { Button } from "../../widgets/layout";
import { Copy } from "../../widgets/transfer";
import { AboutForm, StorageWarning } from "../tests/about";
import { definition, load, markSaved, origin } from "./state";

export function Picker() {
  const from = origin.value;
  const chosen =
    from?.kind === "saved"
      ? `saved:${from.test.id}`
      : from?.kind === "example"
        ? `example:${from.test.name}`
        : from
          ? "given"
          : "";

  function choose(key: string): void {
    const saved = tests.value.find(({ id }) => key === `saved:${id}`);
    const example = EXAMPLES.find(({ name }) => key === `example:${name}`);
    load(
      saved ? { kind: "saved", test: saved } : example ? { kind: "example", test: example } : null,
    );
  }

  return (
    <select
      aria-label="Choose a test"
      value={chosen}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">My own numbers</option>
      {chosen === "given" && <option value="given">{from?.test.name || "From a link"}</option>}
      {tests.value.length > 0 && (
        <optgroup label="My tests">
          {tests.value.map(({ id, name }) => (
            <option key={id} value={`saved:${id}`}>
              {name}
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="Examples">
        {EXAMPLES.map(({ name }) => (
          <option key={name} value={`example:${name}`}>
            Example: {name}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

/** `valid` says that Python has accepted the numbers now in the form. */
export function Keep({ valid }: { valid: boolean }) {
  const [naming, setNaming] = useState(false);
  const from = origin.value;
  const test = definition.value;
  // An example stays marked as one wherever it goes.
  const marked = from?.kind === "example" ? { ...test, name: `${test.name} (example)` } : test;
  return (
    <div class="stack screen-only">
      {naming ? (
        <AboutForm
          key={from?.test.name}
          initial={marked}
          valid={valid}
          onCancel={() => setNaming(false)}
          onSave={(about) => {
            markSaved(save({ ...about, entry: test.entry }));
            setNaming(false);
          }}
        />
      ) : (
        <div class="row">
          <Button disabled={!valid || from?.kind === "saved"} onClick={() => setNaming(true)}>
            Save test
          </Button>
          <Copy label="Copy link" text={linkTo(marked)} disabled={!valid} />
          <span class="hint" role="status">
            {from?.kind === "saved" && "In My tests."}
          </span>
        </div>
      )}
      {(naming || from?.kind === "saved") && <StorageWarning />}
    </div>
  );
}
