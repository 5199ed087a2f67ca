// One patient's sheet: all that the library and the user's own tests know of their condition.
import { change, newPatient, patient, samePatientPrompt, touch } from "../../../documents/patient";
import { addTest } from "../../../documents/tests";
import type { SheetRow } from "../../../generated/questions";
import { t, translated } from "../../../language/text";
import { go } from "../../../route";
import { useAnswer } from "../../../runtime/answer";
import { staleClass } from "../../../widgets/fresh";
import { Button, Faults, Fold, Hint } from "../../../widgets/layout";
import { kindNames, StorageWarning } from "../../../widgets/test-about";
import { ResultFaults } from "./faults";
import { isWide, PeopleLikeThis, TestFigures } from "./figures";
import { Handout } from "./handout";
import { Path } from "./path";
import { PriorScores, Priors } from "./priors";
import { type Props, patientRequest, sheetRequest, unfoldedRow } from "./request";
import { useReveal } from "./reveal";
import { Row } from "./row";
import { Summary } from "./summary";
import { Thresholds } from "./thresholds";

function Rows(props: Props) {
  const { layout } = props;
  const { condition, prior_in_row } = patient.value;
  const open = unfoldedRow(layout);
  const priorAbove = !(open && prior_in_row);
  const title = (kind: SheetRow["kind"]) => (kind ? kindNames()[kind] : t("My tests"));
  return (
    <>
      <ResultFaults {...props} />
      {(priorAbove || layout.scores.some(({ sets_prior }) => sets_prior)) && (
        <div class="before stack tight">
          <h3>{t("Before testing")}</h3>
          <PriorScores {...props} />
          {priorAbove && <Priors {...props} suggested={layout.suggested} />}
        </div>
      )}
      {[...new Set(layout.rows.map(({ kind }) => kind))].map((kind) => (
        <div key={kind}>
          <h3>{title(kind)}</h3>
          <ul>
            {layout.rows.map(
              (row) =>
                row.kind === kind && <Row key={row.key} {...props} row={row} open={row === open} />,
            )}
          </ul>
        </div>
      ))}
      <div class="row">
        <Button quiet onClick={() => (condition ? addTest(condition) : go("calculator"))}>
          {t("Add my own test")}
        </Button>
      </div>
      <Hint>
        {layout.rows.length > 0 &&
          t(
            "A button shows where its result would lead. A tap records it, and a second tap takes it back.",
          )}{" "}
        {layout.condition &&
          t("An AI model extracted the library's figures, and no clinician has reviewed them.")}
      </Hint>
    </>
  );
}

function Reasoning({ answer }: Props) {
  const [reply, current] = [answer.value, answer.value?.current];
  if (!reply || !current) return null;
  const [line, product] = current.like_findings ?? [];
  return (
    <section class="card">
      <div class={`stack tight ${staleClass(answer)}`}>
        <h3>{t("This patient's path")}</h3>
        <Path reply={reply} current={current} />
        <Hint>{current.words.note}</Hint>
        {line && (
          <Fold title={line} name="like-findings" plain>
            <Hint>{product}</Hint>
          </Fold>
        )}
        <Fold title={t("The line for the chart")} name="chart" plain>
          <p class="chart-line screen-only">{current.chart}</p>
        </Fold>
        <p class="chart-line print-only">{current.chart}</p>
      </div>
    </section>
  );
}

/** Beside the sheet: the unfolded test's figures or, with none, people like the patient. */
function Figures(props: Props) {
  const { layout, answer } = props;
  const open = unfoldedRow(layout);
  const current = answer.value?.current;
  if (!open && current)
    return (
      <section class="card">
        <div class={staleClass(answer)}>
          <PeopleLikeThis current={current} />
        </div>
      </section>
    );
  const tests = (open ?? layout.rows[0])?.tests ?? [];
  const test = tests.find(({ key }) => key === answer.value?.open_test) ?? tests[0];
  if (!test) return null;
  return (
    <section class="card stack tight">
      <h3>{test.name}</h3>
      <TestFigures {...props} test={test} />
    </section>
  );
}

export function PatientSheet() {
  const request = sheetRequest();
  const described = useAnswer("bedside.sheet.layout", request);
  const answer = useAnswer("bedside.patient.answer", patientRequest());
  useReveal(described.fresh && answer.fresh);
  const layout = described.value?.condition === request.condition ? described.value : undefined;
  const props = layout && { layout, answer };
  const figures = props && isWide.value && <Figures {...props} />;
  const figuresFirst = layout && unfoldedRow(layout);
  return (
    <div
      class="patient"
      onPointerDownCapture={touch}
      onKeyDownCapture={touch}
      // The question comes before the first key, not in the middle of a number.
      onClickCapture={({ target }) =>
        (target as Element).matches("[type=text]") && change(() => {})
      }
    >
      <section class="sheet card stack screen-only">
        <div class="row title">
          <h2>{translated(patient.value.condition) || t("This patient")}</h2>
          <button
            type="button"
            class="quiet"
            style={{ visibility: samePatientPrompt.value ? "hidden" : undefined }}
            onClick={() => {
              newPatient();
              scrollTo(0, 0);
            }}
          >
            {t("New patient")}
          </button>
        </div>
        {request.own.length > 0 && <StorageWarning />}
        <Faults messages={described.problems.map(({ message }) => message)} />
        {props && <Rows key={layout.condition} {...props} />}
      </section>
      <div class="beside">
        <Summary answer={answer} />
        {figuresFirst && figures}
        {props && <Reasoning {...props} />}
        {props && <Thresholds {...props} />}
        {!figuresFirst && figures}
        <Fold title={t("Handout for the patient")} name="handout">
          <Handout />
        </Fold>
      </div>
    </div>
  );
}
