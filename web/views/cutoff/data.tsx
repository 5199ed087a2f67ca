// From a file or pasted cells to a study: what was understood, and the choices that only the user can make.
import { useState } from "preact/hooks";
import { current, useAnswer } from "../../runtime/answer";
import type { Problem } from "../../runtime/protocol";
import type { Preview } from "../../runtime/questions";
import { Check, Field, Form, named, Select, Switch, TextArea } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Button, Card, ExampleNote, Fold, Hint } from "../../widgets/layout";
import { Table } from "../../widgets/table";
import { OpenFile, TABLE_FILES } from "../../widgets/transfer";
import {
  openExample,
  pick,
  picks,
  type Role,
  reading,
  setPasted,
  setSource,
  source,
  startOver,
  toggled,
} from "./state";

const ROLES = [
  ["", "Choose…"],
  ["diseased", "With the disease"],
  ["healthy", "Without it"],
  ["out", "Leave out"],
] as const;
const DIRECTIONS = [
  ["higher", "Higher"],
  ["lower", "Lower"],
] as const;
const DECIMALS = [
  ["point", "Point: 1.5"],
  ["comma", "Comma: 1,5"],
] as const;

const namesOf = (preview: Preview | undefined, ...kinds: string[]) =>
  preview?.columns.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name) ?? [];

/** `study` is what every later question starts from, once the choices are complete. */
export function useData() {
  const chosen = picks.value;
  const table = source.value && {
    file: source.value.file,
    sheet: chosen.sheet,
    header: reading.values.header,
  };
  const preview = useAnswer("data.preview", table);
  const seen = current(preview);
  const columns = seen?.columns.map(({ name }) => name) ?? [];
  const likely = namesOf(seen, "labels");
  const status =
    columns.find((name) => name === chosen.status) ?? (likely.length === 1 ? likely[0] : undefined);
  const numeric = namesOf(seen, "numbers").filter((name) => name !== status);
  const markers = columns.filter(
    (name) =>
      name !== status && (chosen.markers ?? (numeric.length === 1 ? numeric : [])).includes(name),
  );
  const located =
    table && seen && status !== undefined
      ? { ...table, sheet: seen.sheet, header: `${seen.header}`, status }
      : null;
  const labels = useAnswer("data.labels", located);
  const texts = current(labels)?.labels.map(({ text }) => text) ?? [];
  const withRole = (role: Role) => texts.filter((text) => chosen.roles?.get(text) === role);
  const [diseased, healthy] = [withRole("diseased"), withRole("healthy")];
  const settled =
    diseased.length > 0 &&
    (texts.length <= 2 || (healthy.length > 0 && texts.every((text) => chosen.roles?.has(text))));
  const directions = markers.map((name) => (chosen.lower?.includes(name) ? "lower" : "higher"));
  const study =
    located && settled && markers.length
      ? {
          ...located,
          diseased,
          healthy,
          markers,
          directions,
          decimal: chosen.decimal,
          tie_limits: chosen.tie_limits,
        }
      : null;
  return { preview, labels, status, markers, study };
}
type Data = ReturnType<typeof useData>;
export type Study = NonNullable<Data["study"]>;

function Labels({ answer }: { answer: Data["labels"] }) {
  const roles = picks.value.roles ?? new Map<string, Role>();
  return (
    <Fresh answer={answer} doing="Reading">
      {({ labels, missing }) => {
        const title = ({ text, rows }: (typeof labels)[number]) =>
          `${text} (${rows.toLocaleString("en")})`;
        return (
          <>
            {labels.length <= 2 ? (
              <Switch
                label="Which label means the disease?"
                options={labels.map((label) => [label.text, title(label)])}
                value={labels.find(({ text }) => roles.get(text) === "diseased")?.text ?? ""}
                onChange={(text) => pick({ roles: new Map([[text, "diseased"]]) })}
              />
            ) : (
              <>
                <p>This column has {labels.length} labels. Say what each means.</p>
                <div class="row">
                  {labels.map((label) => (
                    <Select
                      key={label.text}
                      label={title(label)}
                      options={ROLES}
                      value={roles.get(label.text) ?? ""}
                      onChange={(role) =>
                        pick({
                          roles: new Map(
                            [...roles, [label.text, role as Role] as const].filter(
                              ([text]) => role || text !== label.text,
                            ),
                          ),
                        })
                      }
                    />
                  ))}
                </div>
              </>
            )}
            <Hint>
              {missing > 0 && `Rows with no status are dropped: ${missing.toLocaleString("en")}.`}
            </Hint>
          </>
        );
      }}
    </Fresh>
  );
}

function Markers({
  preview,
  status,
  markers,
}: { preview: Preview } & Pick<Data, "status" | "markers">) {
  const lower = picks.value.lower ?? [];
  const choice = (name: string) => (
    <div key={name} class="row between">
      <Check
        label={name}
        checked={markers.includes(name)}
        onChange={(on) => pick({ markers: toggled(markers, name, on) })}
      />
      {markers.includes(name) && (
        <Switch
          quiet
          label={`Values of ${name} that mean disease`}
          options={DIRECTIONS}
          value={lower.includes(name) ? "lower" : "higher"}
          onChange={(way) => pick({ lower: toggled(lower, name, way === "lower") })}
        />
      )}
    </div>
  );
  const [numeric, rest] = [
    namesOf(preview, "numbers"),
    namesOf(preview, "labels", "text", "empty"),
  ].map((names) => names.filter((name) => name !== status));
  return (
    <fieldset class="stack tight">
      <legend>Markers, and which values mean disease</legend>
      {numeric?.map(choice)}
      {Boolean(rest?.length) && (
        <Fold title="Other columns" plain open={!numeric?.length}>
          {rest?.map(choice)}
        </Fold>
      )}
    </fieldset>
  );
}

/** `problems` are the analysis's, some of which are questions for the user. */
export function DataCard({ data, problems }: { data: Data; problems: Problem[] }) {
  const [pasting, setPasting] = useState(false);
  const { decimal, tie_limits } = picks.value;
  const asked = (field: string) => problems.some((problem) => problem.field === field);
  const from = source.value;
  const elsewhere = (open: () => void) => {
    setPasting(false);
    open();
  };
  return (
    <Card title="Your data">
      <div class="row">
        <OpenFile
          label="Open a file"
          accept={TABLE_FILES}
          megabytes={250}
          onOpen={(bytes, name) => elsewhere(() => setSource({ bytes, name, kind: "file" }))}
          onRefuse={() => setSource(null)}
        />
        <Button
          onClick={() => {
            setPasting(true);
            setPasted(reading.values.pasted);
          }}
        >
          Paste cells
        </Button>
        <Button onClick={() => elsewhere(openExample)}>Example: breast cancer</Button>
      </div>
      {pasting && (
        <TextArea
          label="Cells from a spreadsheet, with their headings"
          placeholder={"diagnosis\tPSA\ncancer\t6.8\nbenign\t1.2"}
          value={reading.values.pasted}
          onChange={setPasted}
        />
      )}
      {!from && (
        <Hint>
          Or drop a file here: CSV, TSV, xlsx, xls or ods, with one patient a row, a column for the
          diagnosis and one for each marker. It never leaves this device. Up to 2,000,000 rows and
          250 MB.
        </Hint>
      )}
      {from?.kind === "example" && (
        <ExampleNote>
          Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian, UCI Machine
          Learning Repository.
        </ExampleNote>
      )}
      {from && (
        <Form fields={reading} problems={data.preview.problems}>
          <div class="row end">
            {from.kind === "file" && <h3 class="grow">{from.name}</h3>}
            {(data.preview.value?.sheets.length ?? 0) > 1 && (
              <Select
                label="Sheet"
                options={named(data.preview.value?.sheets ?? [])}
                value={picks.value.sheet ?? data.preview.value?.sheet ?? ""}
                onChange={(sheet) => startOver({ sheet })}
              />
            )}
          </div>
          <Fresh answer={data.preview} forms={[reading]} doing="Opening">
            {(preview) =>
              !preview.columns.length ? (
                <p>This sheet is empty.</p>
              ) : (
                <>
                  <Table
                    caption="The first rows"
                    columns={["Row", ...preview.columns.map(({ name }) => name)]}
                    rows={preview.rows}
                  />
                  <div class="columns">
                    <div class="stack">
                      <Select
                        label="Column with the diagnosis"
                        options={[
                          ...(data.status === undefined ? [ROLES[0]] : []),
                          ...named(preview.columns.map(({ name }) => name)),
                        ]}
                        value={data.status ?? ""}
                        onChange={(status) => pick({ status, roles: new Map() })}
                      />
                      <Labels answer={data.labels} />
                    </div>
                    <Markers preview={preview} status={data.status} markers={data.markers} />
                  </div>
                </>
              )
            }
          </Fresh>
          {(asked("decimal") || decimal) && (
            <Switch
              label="Decimal mark"
              options={DECIMALS}
              value={decimal ?? ""}
              onChange={(mark) => pick({ decimal: mark })}
            />
          )}
          {(asked("tie_limits") || tie_limits) && (
            <Check
              label="Tie all values beyond a detection limit with it"
              checked={tie_limits ?? false}
              onChange={(on) => pick({ tie_limits: on })}
            />
          )}
          <Fold
            title={
              data.preview.value?.header === 0
                ? "No headings were found. Set their row"
                : "Headings in the wrong row?"
            }
            plain
          >
            <Field
              name="header"
              label="Row of the headings"
              unit="0 for none"
              placeholder={`${data.preview.value?.header ?? ""}`}
            />
          </Fold>
        </Form>
      )}
    </Card>
  );
}
