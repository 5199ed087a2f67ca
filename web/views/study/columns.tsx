// What each column is for: the choices that only the user can make.
import {
  type Group,
  type LabelResult,
  labelsMeaning,
  type Meanings,
  meaningOf,
  type Sign,
  setColumn,
  studyDocument,
  withMeaning,
} from "../../documents/study";
import type { ColumnLabels } from "../../generated/questions";
import { number } from "../../language/numbers";
import { t, tn } from "../../language/text";
import { Check, named, type Options, Select, Switch } from "../../widgets/form";
import { Button, Faults, Fold, Hint } from "../../widgets/layout";
import {
  type Candidate,
  MARKER_KINDS,
  resultsOf,
  type Setup,
  UNNAMED,
  YES_NO_KINDS,
} from "./setup";

/** Of more likely columns than this, only the first few are in sight until they are ticked. */
const FEW = 10;

const counted = ({ text, rows }: ColumnLabels["labels"][number]) => `${text} (${number(rows)})`;
const unchosen = (chosen: unknown) => (chosen ? [] : [["", t("Choose…")] as const]);

/** The work on this sheet has begun, so "Undo" no longer offers the one before it. */
function setGroups(groups: Meanings<Group>): void {
  studyDocument.set({ groups });
  studyDocument.endUndo();
}

interface MeaningsProps<T> {
  found: ColumnLabels;
  options: [T, string][];
  meanings: Meanings<T>;
  onChange(label: string, meaning: T): void;
}

function LabelMeanings<T extends string>({ found, options, meanings, onChange }: MeaningsProps<T>) {
  return (
    <div class="meanings">
      {found.labels.map((label) => (
        <Select<T | "">
          key={label.text}
          label={counted(label)}
          options={[...unchosen(meaningOf(meanings, label.text)), ...options]}
          value={meaningOf(meanings, label.text) ?? ""}
          onChange={(meaning) => onChange(label.text, meaning as T)}
        />
      ))}
    </div>
  );
}

function StatusLabels({ found }: { found: ColumnLabels }) {
  const { groups } = studyDocument.value;
  if (found.fault) return <Faults messages={[found.fault]} />;
  if (found.labels.length <= 2) {
    return (
      <Switch
        label={t("Which label means the disease?")}
        options={found.labels.map((label) => [label.text, counted(label)])}
        value={found.labels.find(({ text }) => meaningOf(groups, text) === "diseased")?.text ?? ""}
        onChange={(text) => setGroups([[text, "diseased"]])}
      />
    );
  }
  return (
    <fieldset>
      <legend>
        {tn(
          "This column has {n} label. Say what it means.",
          "This column has {n} labels. Say what each means.",
          found.labels.length,
        )}
      </legend>
      <LabelMeanings<Group>
        found={found}
        options={[
          ["diseased", t("With the disease")],
          ["healthy", t("Without it")],
          ["out", t("Leave out")],
        ]}
        meanings={groups}
        onChange={(label, group) => setGroups(withMeaning(groups, label, group))}
      />
    </fieldset>
  );
}

function GroupColumn({ setup, group, label }: { setup: Setup; group: Group; label: string }) {
  const { names, groupColumns } = setup.roles;
  const [chosen = ""] = labelsMeaning(groupColumns, group);
  const others = groupColumns.filter(([, each]) => each !== group);
  return (
    <Select
      label={label}
      options={[...unchosen(chosen), ...named(names)]}
      value={chosen}
      onChange={(name) => setGroups(withMeaning(others, name, group))}
    />
  );
}

export function Diagnosis({ setup }: { setup: Setup }) {
  const { layout } = studyDocument.value;
  const { names, status } = setup.roles;
  const found = setup.labelsOf(status);
  const value = layout === "rows" ? status && `${names.indexOf(status)}` : layout;
  const choose = (option: string) =>
    studyDocument.set({
      layout: option === "values" || option === "counts" ? option : "rows",
      status: names[Number(option)] ?? "",
      groups: [],
    });
  return (
    <div class="stack">
      <Select
        label={t("Column with the diagnosis")}
        options={[
          ...unchosen(value),
          ...names.map((name, n) => [`${n}`, name] as const),
          ["values", t("None: each group has a column of values")],
          ["counts", t("None: each group has a column of counts")],
        ]}
        value={value}
        onChange={choose}
      />
      {!value && setup.preview.value?.group_columns && (
        <Hint>{t("If each group has a column of its own, say so at the end of this list.")}</Hint>
      )}
      {found && <StatusLabels found={found} />}
      {layout !== "rows" && (
        <div class="meanings">
          <GroupColumn setup={setup} group="diseased" label={t("With the disease")} />
          <GroupColumn setup={setup} group="healthy" label={t("Without it")} />
        </div>
      )}
    </div>
  );
}

/** What a yes/no test's labels mean. Where each has a proposal, that is one line until opened. */
function TestLabels({ column, found }: { column: Candidate; found: ColumnLabels }) {
  if (found.fault) return <Faults messages={[found.fault]} />;
  const results = resultsOf(column, found);
  const options: [LabelResult, string][] = [
    ["positive", t("Positive")],
    ["negative", t("Negative")],
    ["indeterminate", t("Indeterminate")],
    ["not_done", t("Not done")],
  ];
  const summary = options.flatMap(([result, word]) => {
    const labels = labelsMeaning(results, result);
    return labels.length ? [`${word}: ${labels.join(", ")}`] : [];
  });
  const whole = results.length === found.labels.length;
  return (
    <Fold title={whole ? summary.join(" · ") : t("Say what each result means")} plain open={!whole}>
      <fieldset>
        <legend class="spoken">{t("Results of {name}", { name: column.name })}</legend>
        <LabelMeanings
          found={found}
          options={options}
          meanings={results}
          onChange={(label, result) =>
            setColumn(column.name, { results: withMeaning(column.results, label, result) })
          }
        />
      </fieldset>
    </Fold>
  );
}

function TestChoice({ setup, column }: { setup: Setup; column: Candidate }) {
  const { name, used, sign } = column;
  const found = used && sign === "yes_no" && setup.labelsOf(name);
  const signs: Options = [
    ["higher", t("Higher")],
    ["lower", t("Lower")],
    ...(name === UNNAMED ? [] : [["yes_no", t("Yes/no")] as const]),
  ];
  return (
    <div class={used ? "candidate used" : "candidate"}>
      <div class="row between">
        {name !== UNNAMED && (
          <Check label={name} checked={used} onChange={(on) => tick(setup, name, on)} />
        )}
        {used && (
          <Switch
            quiet
            label={t("Values of {name} that mean disease", { name: name || t("Value") })}
            options={signs}
            value={sign ?? ""}
            onChange={(way) => setColumn(name, { sign: way as Sign, position: null })}
          />
        )}
      </div>
      {used && !sign && (
        <p class="asking" role="status">
          {t("Which values do you expect with the disease?")}
        </p>
      )}
      {used && sign !== "yes_no" && column.looks.some((look) => look !== sign) && (
        <Check
          label={t("This direction was decided before the results were seen")}
          checked={column.foreseen}
          onChange={(foreseen) => setColumn(name, { foreseen })}
        />
      )}
      {found && <TestLabels column={column} found={found} />}
    </div>
  );
}

/** A column that was ticked unasked stays so when another joins it. */
function tick({ roles }: Setup, name: string, on: boolean): void {
  for (const column of roles.candidates) if (column.used) setColumn(column.name, { used: true });
  setColumn(name, { used: on });
}

export function Tests({ setup }: { setup: Setup }) {
  const { candidates } = setup.roles;
  const likely = candidates.filter(({ kind }) => [...MARKER_KINDS, ...YES_NO_KINDS].includes(kind));
  const inSight = likely.slice(0, likely.length > FEW ? FEW / 2 : FEW);
  const shown = candidates.filter((column) => column.used || inSight.includes(column));
  const folded = candidates.filter((column) => !shown.includes(column));
  const choice = (column: Candidate) => (
    <TestChoice key={column.name} setup={setup} column={column} />
  );
  const allHigher = () => {
    for (const { name } of setup.undirected) setColumn(name, { sign: "higher" });
  };
  return (
    <fieldset class="stack tight">
      <legend>{t("Tests, and which values mean disease")}</legend>
      <div class="checks">{shown.map(choice)}</div>
      {setup.undirected.length > 1 && (
        <div class="row">
          <Button onClick={allHigher}>{t("Higher in all of these")}</Button>
        </div>
      )}
      {folded.length > 0 && (
        <Fold
          title={tn("{n} more column", "{n} more columns", folded.length)}
          name="study.columns"
          plain
          open={!shown.length}
        >
          <div class="checks">{folded.map(choice)}</div>
        </Fold>
      )}
    </fieldset>
  );
}

/** Subgroups, and the rows that are held out to validate on. */
export function Parts({ setup }: { setup: Setup }) {
  const { validate, held_out, subgroup } = studyDocument.value;
  const { by, others: names } = setup.roles;
  if (names.length < 2 && !by && !validate) return null;
  const options = (list: string[]): Options => [["", t("None")], ...named([...new Set(list)])];
  const [groups, cohorts] = [setup.labelsOf(by), setup.labelsOf(validate)];
  return (
    <div class="stack">
      <div class="meanings">
        <Select
          label={t("Split by")}
          options={options(names)}
          value={by}
          onChange={(name) => studyDocument.set({ by: name, subgroup: null })}
        />
        <Select
          label={t("Validate by")}
          options={options(validate ? [...names, validate] : names)}
          value={validate}
          onChange={(name) => studyDocument.set({ validate: name, held_out: [] })}
        />
        {groups && !groups.fault && (
          <Select
            label={t("Results for")}
            options={[["", t("All subgroups")], ...named(groups.labels.map(({ text }) => text))]}
            value={subgroup ?? ""}
            onChange={(label) => studyDocument.set({ subgroup: label || null })}
          />
        )}
      </div>
      <Faults messages={[...new Set([groups?.fault ?? "", cohorts?.fault ?? ""])]} />
      {cohorts && !cohorts.fault && (
        <fieldset>
          <legend>{t("Which rows are held out, to test the cut-off on?")}</legend>
          <div class="checks">
            {cohorts.labels.map((label) => (
              <Check
                key={label.text}
                label={counted(label)}
                checked={held_out.includes(label.text)}
                onChange={(on) => {
                  const others = held_out.filter((text) => text !== label.text);
                  studyDocument.set({ held_out: on ? [...others, label.text] : others });
                }}
              />
            ))}
          </div>
        </fieldset>
      )}
    </div>
  );
}
