// The reader's questions about a table, the answers given, and how the table was read.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Doubt, Preview, ReadingChoices, ReadingReport, Ruling } from "../generated/questions";
import { labelled, t } from "../language/text";
import { type Answer, useAnswer } from "../runtime/answer";
import { Field, Form, named, Select } from "./form";
import { Fresh } from "./fresh";
import { Button, Fault, Fold } from "./layout";
import { within } from "./scope";

interface Choosing {
  choices: ReadingChoices;
  onChange(choices: ReadingChoices): void;
}
type About = Omit<Ruling, "value">;
/** Lowest first, each grade with its spellings. */
type Order = string[][];

const isAbout = (about: About) => (ruling: Ruling) =>
  ruling.topic === about.topic &&
  (ruling.column ?? "") === (about.column ?? "") &&
  (ruling.subject ?? "") === (about.subject ?? "");

/** The choices with one answer given, or with null withdrawn. */
function ruled(choices: ReadingChoices, about: About, value: string | null): ReadingChoices {
  const { topic, column = "", subject = "" } = about;
  const others = (choices.answers ?? []).filter((ruling) => !isAbout(about)(ruling));
  return {
    ...choices,
    answers: value === null ? others : [...others, { topic, column, subject, value }],
  };
}

// As youden.reading.choices parts them.
const spelled = (order: Order) => order.map((grade) => grade.join("\t")).join("\n");
const parsed = (value: string): Order => value.split("\n").map((grade) => grade.split("\t"));

function Grades({ order, onChange }: { order: Order; onChange(order: Order): void }) {
  const swap = (at: number) =>
    onChange(order.map((grade, n) => order[n === at ? at - 1 : n === at - 1 ? at : n] ?? grade));
  return (
    <div class="grades">
      {order.map((grade, at) => (
        // Keyed by place, so that a button keeps the focus as the grades move around it.
        <span key={at}>
          {at > 0 && (
            <Button
              aria-label={t("Swap {first} and {second}", {
                first: order[at - 1]?.[0] ?? "",
                second: grade[0] ?? "",
              })}
              onClick={() => swap(at)}
            >
              ⇄
            </Button>
          )}
          <b>{grade.join(" = ")}</b>
        </span>
      ))}
    </div>
  );
}

function OpenOrder({ doubt, onAnswer }: { doubt: Doubt; onAnswer(value: string): void }) {
  const [order, setOrder] = useState(parsed(doubt.answers[0]?.value ?? ""));
  return (
    <>
      <Grades order={order} onChange={setOrder} />
      <p class="hint">{t("⇄ swaps the grades beside it.")}</p>
      <div class="row">
        <Button onClick={() => onAnswer(spelled(order))}>{t("Use this order")}</Button>
      </div>
    </>
  );
}

interface DoubtProps {
  text: string;
  open: boolean;
  options: { label: string; chosen: boolean; choose(): void }[];
  /** In place of the options' buttons. */
  children?: ComponentChildren;
}

export function DoubtBox({ text, open, options, children }: DoubtProps) {
  const buttons = options.map(({ label, chosen, choose }) => (
    <Button key={label} aria-pressed={chosen} onClick={choose}>
      {label}
    </Button>
  ));
  return (
    <div class={open ? "doubt open" : "doubt"}>
      <fieldset class="stack tight">
        <legend>{text}</legend>
        {children || <div class="row">{buttons}</div>}
      </fieldset>
    </div>
  );
}

function Question({ doubt, choices, onChange }: { doubt: Doubt } & Choosing) {
  const answer = (value: string) => onChange(ruled(choices, doubt, value));
  const ordering = doubt.chosen === null && doubt.topic === "order";
  const options = doubt.answers.map(({ value, label }) => ({
    label,
    chosen: value === doubt.chosen,
    choose: () => answer(value),
  }));
  return (
    <DoubtBox text={doubt.question} open={doubt.chosen === null} options={options}>
      {ordering && <OpenOrder key={doubt.answers[0]?.value} doubt={doubt} onAnswer={answer} />}
    </DoubtBox>
  );
}

export function Reading({ answer, ...choosing }: { answer: Answer<ReadingReport> } & Choosing) {
  const { choices, onChange } = choosing;
  return (
    <Fresh answer={answer} doing={t("Reading")}>
      {({ fault, doubts, lines, markers }) => {
        const graded = markers.filter(({ grades }) => grades.length > 1);
        const shown = doubts.filter(
          ({ topic, column }) => topic !== "order" || !graded.some(({ name }) => name === column),
        );
        return (
          <>
            <p role="status" class="waiting">
              {doubts.some(({ chosen }) => chosen === null) &&
                t("This table can be read in more than one way. Answer to see the results.")}
            </p>
            {shown.map((doubt) => (
              <Question
                key={[doubt.topic, doubt.column, doubt.subject].join("\n")}
                doubt={doubt}
                {...choosing}
              />
            ))}
            <Fault text={fault} />
            {graded.map(({ name, grades }) => (
              <fieldset key={name}>
                <legend>{t("Grades of {name}, lowest first", { name })}</legend>
                <Grades
                  order={grades}
                  onChange={(order) =>
                    onChange(ruled(choices, { topic: "order", column: name }, spelled(order)))
                  }
                />
              </fieldset>
            ))}
            {lines.length > 0 && (
              <ul class="as-read hint" aria-label={t("How the table was read")}>
                {lines.map((line) => (
                  <li key={line}>{line}</li>
                ))}
              </ul>
            )}
          </>
        );
      }}
    </Fresh>
  );
}

function Encodings({ choices, onChange }: Choosing) {
  const offered = useAnswer("data.encodings", {}).value?.offered ?? [];
  return (
    <Select
      label={t("Encoding, if letters look wrong")}
      options={[["", t("As detected")], ...offered]}
      value={choices.encoding ?? ""}
      onChange={(encoding) => onChange({ ...choices, encoding })}
    />
  );
}

/** `used` is empty where the table did not come as a file of text. */
export function EncodingChoice({ used, ...choosing }: { used: string } & Choosing) {
  return used || choosing.choices.encoding ? <Encodings {...choosing} /> : null;
}

function Codes({ choices, onChange, columns }: Choosing & { columns: string[] }) {
  const [code, setCode] = useState("");
  const [chosen, setColumn] = useState("");
  const column = columns.includes(chosen) ? chosen : "";
  const [meaning, setMeaning] = useState("missing");
  const meanings = new Map([
    ["missing", t("A missing value")],
    ["lowest", t("Below all other results")],
    ["highest", t("Above all other results")],
  ]);
  const declared = (choices.answers ?? []).filter(
    ({ topic, value }) => topic === "code" && meanings.has(value),
  );
  const label = ({ column = "", subject = "", value }: Ruling) =>
    labelled(within(subject, column), meanings.get(value) ?? "");
  const fields = { values: { code }, set: ({ code = "" }) => setCode(code) };
  return (
    <form
      class="row end"
      onSubmit={(event) => {
        event.preventDefault();
        if (code.trim())
          onChange(ruled(choices, { topic: "code", column, subject: code.trim() }, meaning));
        setCode("");
      }}
    >
      <Form fields={fields}>
        <Field name="code" label={t("A code or word")} signed maxLength={80} />
      </Form>
      <Select
        label={t("Stands for")}
        options={[...meanings]}
        value={meaning}
        onChange={setMeaning}
      />
      <Select
        label={t("In the column")}
        options={[["", t("Every column")], ...named(columns)]}
        value={column}
        onChange={setColumn}
      />
      <button type="submit">{t("Add")}</button>
      {declared.map((ruling) => (
        <Button
          key={label(ruling)}
          aria-label={t("Remove {name}", { name: label(ruling) })}
          onClick={() => onChange(ruled(choices, ruling, null))}
        >
          {label(ruling)} ×
        </Button>
      ))}
    </form>
  );
}

/** What the user may say unasked about a table of patients. */
export function TableOptions(props: { preview: Preview | undefined } & Choosing) {
  const { preview, ...choosing } = props;
  const { choices, onChange } = choosing;
  const header = {
    values: { header: choices.header ?? "" },
    set: ({ header = "" }) => onChange({ ...choices, header }),
  };
  const counters = preview?.columns.filter(({ kind }) => kind === "numbers" || kind === "codes");
  const counted = choices.answers?.find(isAbout({ topic: "count" }))?.value ?? "";
  return (
    <>
      {(preview?.sheets.length ?? 0) > 1 && (
        <Select
          label={t("Sheet")}
          options={named(preview?.sheets ?? [])}
          value={choices.sheet || preview?.sheet || ""}
          onChange={(sheet) => onChange({ sheet })}
        />
      )}
      {!preview && choices.sheet && (
        <div class="row">
          <Button onClick={() => onChange({})}>{t("Back to the first sheet")}</Button>
        </div>
      )}
      <Fold
        title={
          preview?.header === 0
            ? t("No headings were found. Set their row")
            : t("Headings, missing values, counts and encoding")
        }
        name="table-options"
        plain
      >
        <div class="row end">
          <Form fields={header}>
            <Field
              name="header"
              label={t("Header row")}
              unit={t("0 for none")}
              placeholder={`${preview?.header ?? ""}`}
            />
          </Form>
          {counters && !preview?.group_columns && (
            <Select
              label={t("Patients in each row")}
              options={[
                ["", t("One")],
                ...counters.map(({ name }) => [name, t("As counted in {name}", { name })] as const),
              ]}
              value={counted}
              onChange={(name) => onChange(ruled(choices, { topic: "count" }, name))}
            />
          )}
          <EncodingChoice used={preview?.encoding ?? ""} {...choosing} />
        </div>
        <Codes columns={preview?.columns.map(({ name }) => name) ?? []} {...choosing} />
      </Fold>
    </>
  );
}
