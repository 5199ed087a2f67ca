// The choices that take a study past its accuracy: who, what a marker adds, decisions and names.
import { type ColumnUse, type NumberForm, setColumn } from "../../documents/study";
import { t } from "../../language/text";
import { Check, Field, Form, Select } from "../../widgets/form";
import { Fold, Hint } from "../../widgets/layout";
import { ExtraCheck } from "./parts";
import { MARKER_KINDS, type Setup, UNNAMED, VARIABLE_KINDS } from "./setup";

interface TicksProps {
  legend: string;
  columns: ColumnUse[];
  choice: "described" | "adjusted" | "risk";
}

function Ticks({ legend, columns, choice }: TicksProps) {
  if (!columns.length) return null;
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="checks">
        {columns.map((column) => (
          <Check
            key={column.name}
            label={column.name || t("Value")}
            checked={column[choice]}
            onChange={(on) => setColumn(column.name, { [choice]: on })}
          />
        ))}
      </div>
    </fieldset>
  );
}

/** The ways in which a column of numbers can be taken, where that matters. */
function formsOf(
  { roles, variables, measured }: Setup,
  name: string,
): (readonly [NumberForm, string])[] {
  const column = roles.candidates.find((each) => each.name === name);
  if (!column || !MARKER_KINDS.includes(column.kind)) return [];
  const inModel = [...variables.adjust, ...variables.modelled].includes(column);
  const further = [...variables.numbers, ...variables.categories].includes(column);
  if (!further && !(inModel && measured.includes(column))) return [];
  return [
    ["auto", inModel ? t("Log if skewed") : t("Numbers")],
    ...(inModel || column.form === "as_is" ? [["as_is", t("Never logged")] as const] : []),
    ...(further ? [["categories", t("Categories")] as const] : []),
  ];
}

function Naming({ setup, column }: { setup: Setup; column: ColumnUse }) {
  const { name, label, unit, form } = column;
  const set = (patch: Partial<ColumnUse>) => setColumn(name, patch);
  const forms = formsOf(setup, name);
  const numeric = [...setup.measured, ...setup.variables.numbers].some(
    (each) => each.name === name,
  );
  return (
    <fieldset class="naming">
      <legend>{name || t("Value")}</legend>
      <Form fields={{ values: { label, unit }, set }}>
        <Field name="label" label={t("Name")} placeholder={name} maxLength={80} free />
        {numeric && <Field name="unit" label={t("Unit")} maxLength={20} free />}
      </Form>
      {forms.length > 0 && (
        <Select
          label={t("Taken as")}
          options={forms}
          value={forms.some(([option]) => option === form) ? form : "auto"}
          onChange={(chosen) => set({ form: chosen })}
        />
      )}
    </fieldset>
  );
}

export function FurtherAnalyses({ setup }: { setup: Setup }) {
  const { roles, measured, tests, variables, inUse } = setup;
  if (!measured.length && !tests.length) return null;
  const columns = roles.candidates.filter(
    ({ name, kind, described, adjusted }) =>
      name !== UNNAMED && (VARIABLE_KINDS.includes(kind) || described || adjusted),
  );
  return (
    <div>
      <div class="folds">
        {columns.length > 0 && (
          <Fold title={t("Who the patients were (Table 1)")} name="study.describe" plain>
            <Ticks legend={t("Describe them by")} columns={columns} choice="described" />
          </Fold>
        )}
        {measured.length > 0 && columns.length > 1 && (
          <Fold title={t("What a marker adds")} name="study.adjust" plain>
            <Ticks
              legend={t("What is known without it, such as age")}
              columns={columns}
              choice="adjusted"
            />
            <Ticks
              legend={t("Also analyse, as a marker, the risk by the model with")}
              columns={variables.modelled}
              choice="risk"
            />
          </Fold>
        )}
        <Fold title={t("Names and units")} name="study.names" plain>
          <Hint>{t("For tables, figures and the report. A unit converts no value.")}</Hint>
          {inUse.map((column) => (
            <Naming key={column.name} setup={setup} column={column} />
          ))}
        </Fold>
      </div>
      <ExtraCheck extra="decisions" label={t("Decision curves")} />
      {measured.length > 0 && <ExtraCheck extra="zones" label={t("Rule out, observe, rule in")} />}
    </div>
  );
}
