// What is known of a test beside its numbers: shown, and asked for.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fields } from "../documents/fields";
import { t, translated } from "../language/text";
import { type About, type Definition, MAX_TEXT, TEXT_FIELDS } from "../saved/definition";
import { linksStandAlone, linkTo } from "../saved/link";
import { nameTaken, storageWarning } from "../saved/tests";
import { bound, Field, Form, Select } from "./form";
import { Button, type ButtonState, Faults, Hint } from "./layout";
import { Copy } from "./transfer";

const labels = () => ({
  name: t("Name"),
  condition: t("Target condition"),
  population: t("Population studied"),
  cutoff: t("Cut-off"),
  caution: t("Caution"),
  source: t("Source"),
});

export const kindNames = () => ({
  bedside: t("At the bedside"),
  laboratory: t("Laboratory"),
  imaging: t("Imaging"),
  procedure: t("Procedure"),
});

const roleNames = () => ({
  both: t("Ruling out and confirming"),
  "rule-out": t("Ruling out only"),
  "rule-in": t("Confirming only"),
  clue: t("Neither: it is a clue"),
});

export function Source({ text }: { text: string }) {
  return (
    <cite lang="en" class="source">
      {text}
    </cite>
  );
}

export function Facts({ facts }: { facts: [label: string, fact: ComponentChildren][] }) {
  return (
    <dl class="about">
      {facts.map(
        ([label, fact]) =>
          fact && (
            <div key={label}>
              <dt>{label}:</dt> <dd>{fact}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Caution({ text }: { text: string }) {
  return text ? (
    <p class="source-caution">
      <strong>{t("Caution:")}</strong> {text}
    </p>
  ) : null;
}

export const unreviewed = () =>
  t("An AI model extracted these figures from the abstract. No clinician has reviewed them.");

/** An example's words are ours, and so are translated. A user's are shown as they were written. */
export function OwnFacts({ test, example }: { test: About; example?: boolean }) {
  const names = labels();
  return (
    <>
      <Facts
        facts={[
          [names.condition, !example && translated(test.condition)],
          [t("Studied in"), example ? translated(test.population) : test.population],
          [names.cutoff, test.cutoff],
          [
            names.source,
            test.source && <span lang={example ? "en" : undefined}>{test.source}</span>,
          ],
        ]}
      />
      <Caution text={test.caution} />
    </>
  );
}

interface FormProps {
  fields: Fields<keyof About>;
  /** Of the saved test that is being edited. */
  id?: string | undefined;
  /** Whether the test's numbers are fit to save. */
  valid: boolean;
  onSave(): void;
  onCancel(): void;
  children?: ComponentChildren;
}

export function AboutForm({ fields, id, valid, onSave, onCancel, children }: FormProps) {
  const element = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => element.current?.querySelector("input")?.focus(), []);
  const { name } = fields.values;
  const fault = name.trim()
    ? nameTaken(name, id) && t("Another of your tests has this name.")
    : t("The test needs a name.");
  const names = labels();
  const field = (key: (typeof TEXT_FIELDS)[number]) => (
    <Field key={key} name={key} label={names[key]} maxLength={MAX_TEXT} free />
  );
  const unsaid = { "": t("Not stated") };
  return (
    <form
      ref={element}
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!fault && valid) onSave();
      }}
    >
      <Form fields={fields} problems={fault ? [{ field: "name", message: fault, fix: null }] : []}>
        <div class="row">{TEXT_FIELDS.slice(0, 2).map(field)}</div>
        {children}
        <div class="row">
          {TEXT_FIELDS.slice(2).map(field)}
          <Select
            label={t("Kind")}
            options={{ ...unsaid, ...kindNames() }}
            {...bound(fields, "kind")}
          />
          <Select
            label={t("Fit for")}
            options={{ ...unsaid, ...roleNames() }}
            {...bound(fields, "role")}
          />
        </div>
      </Form>
      <Hint>
        {t(
          "Tests of one kind count for less together. Unless you say otherwise, your own test may both rule out and confirm, and a copy does as its original.",
        )}
      </Hint>
      <Hint>
        {t("Only the test is saved, on this device. Write nothing about a patient here.")}
      </Hint>
      <div class="row">
        <button type="submit" class="primary" disabled={Boolean(fault) || !valid}>
          {t("Save")}
        </button>
        <Button onClick={onCancel}>{t("Cancel")}</Button>
      </div>
    </form>
  );
}

export const StorageWarning = () => <Faults messages={[storageWarning()]} />;

export function CopyLink({ test, ...state }: ButtonState & { test: Definition }) {
  return (
    <span class="row copy-link">
      <Copy label={t("Copy link")} text={linkTo(test)} {...state} />
      {!linksStandAlone && (
        <span class="hint how">
          {t("To open it, paste it into the search box of any copy of Youden.")}
        </span>
      )}
    </span>
  );
}
