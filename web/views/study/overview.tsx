// The ROC plot beside the one table of all markers and tests, and how they compare.

import { useRef } from "preact/hooks";
import { setColumn, studyDocument } from "../../documents/study";
import type {
  AccuracyTable,
  AnalysisRequest,
  MarkerSummary,
  StudyRequest,
} from "../../generated/questions";
import { locale } from "../../language/locale";
import { labelled, t } from "../../language/text";
import { Figure } from "../../plots/figure";
import { rocPoints } from "../../plots/kit";
import { rocCurves } from "../../plots/marker";
import { type Answer, current, useAnswer, useJoined } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { Button, Faults, Fold } from "../../widgets/layout";
import { SaveCsv } from "../../widgets/transfer";
import { dragging } from "./cutoff";
import { CutoffButton, lines, ResultCard, Worded } from "./parts";
import { type Candidate, type Setup, shownName } from "./setup";

interface Props {
  setup: Setup;
  analysis: AnalysisRequest;
  /** The marker or test whose figures are shown beneath. */
  selected: Candidate | undefined;
}

/**
 * The areas come at once, and the corrected figures follow. Once a criterion's are known, a moved
 * cut-off goes straight to the whole table, so that the other rows never blink.
 */
function useTable(analysis: AnalysisRequest) {
  const key = JSON.stringify([locale().tag, analysis.study, analysis.settings?.criterion]);
  const resampled = useRef("");
  const known = resampled.current === key;
  const quick = useAnswer("study.overview.table", known ? null : { ...analysis, resample: false });
  const whole = useAnswer("study.overview.table", known || quick.fresh ? analysis : null);
  if (whole.fresh) resampled.current = key;
  return { shown: known || whole.fresh ? whole : quick, whole };
}

function Roc({ setup, study, selected, table }: Omit<Props, "analysis"> & RocProps) {
  const { binormal, box_cox } = studyDocument.value;
  const roc = useAnswer("study.curves.roc", study);
  const areas = useAnswer("study.curves.areas", binormal ? { study, box_cox } : null);
  const title = t("ROC curve");
  const marker = selected ? setup.markers.indexOf(selected) : -1;
  const cutoffOf = (place: number) => table.value?.markers.find((row) => row.place === place)?.at;
  return (
    <Fresh answer={useJoined(roc, roc.fresh && table.fresh)}>
      {({ curves }) => {
        const chosen = curves.find(({ place }) => place === marker);
        const at = cutoffOf(marker) ?? undefined;
        const plotted = chosen &&
          selected && { ask: { study, marker }, column: selected, curve: chosen, at };
        return (
          <Figure
            title={title}
            drawing={rocCurves}
            data={{ curves, chosen, table: table.value, fits: current(areas)?.fits }}
            drag={plotted && dragging(plotted, title, [rocPoints(plotted.curve)])}
          />
        );
      }}
    </Fresh>
  );
}
interface RocProps {
  study: StudyRequest;
  table: Answer<AccuracyTable>;
}

interface RowsProps extends Omit<Props, "analysis"> {
  found: AccuracyTable;
  fresh: boolean;
}

/** Each row's name selects it. */
function Rows({ setup, selected, found: { table, markers }, fresh }: RowsProps) {
  const rows = table.rows.map(([name = "", patients, ...cells], n) => {
    const marker = markers[n];
    const column = marker ? setup.markers[marker.place] : setup.tests[n - markers.length];
    const choose = () => column && studyDocument.set({ marker: column.name });
    const heading = marker?.held_out ? (
      <span class="hint">{name}</span>
    ) : setup.markers.length + setup.tests.length > 1 ? (
      <CutoffButton rule={name} selected={column?.name === selected?.name} onClick={choose} />
    ) : (
      name
    );
    if (!marker) return [heading, patients, ...cells.map(lines)];
    const [area = "", rule, ...rates] = cells;
    return [
      heading,
      patients,
      <output
        key="auc"
        name={marker.held_out ? "held-out-auc" : "auc"}
        aria-label={t("AUC of {name}", { name })}
        data-value={fresh ? marker.auc.value : undefined}
        data-se={fresh ? marker.auc_se : undefined}
      >
        {lines(area)}
      </output>,
      <span key="rule" class={marker.finding ? undefined : "doubted"}>
        {marker.finding ? rule?.replace(" ", "\u00a0") : rule}
      </span>,
      ...rates.map(lines),
    ];
  });
  return <Worded table={table} rows={rows} />;
}

function Flip({ column, doubt }: { column: Candidate; doubt: string }) {
  const sign = column.sign === "higher" ? "lower" : "higher";
  const name = shownName(column);
  return (
    <p class="message calm">
      {labelled(name, doubt)}{" "}
      <Button
        aria-label={labelled(t("Flip the direction"), name)}
        onClick={() => setColumn(column.name, { sign, foreseen: false, position: null })}
      >
        {t("Flip the direction")}
      </Button>
    </p>
  );
}

function Comparisons({ analysis }: { analysis: AnalysisRequest }) {
  const answer = useAnswer("study.overview.comparisons", analysis);
  return (
    <Fresh answer={answer}>
      {({ tables, ...result }) => (
        <>
          {tables.map((table) => (
            <Worded key={table.caption} table={table} titled />
          ))}
          <SaveCsv title={t("Comparisons")} rows={result.export} />
        </>
      )}
    </Fresh>
  );
}

export function Overview({ summaries, ...props }: Props & { summaries: MarkerSummary[] }) {
  const { setup, analysis, selected } = props;
  const { shown, whole } = useTable(analysis);
  const { measured, markers, tests } = setup;
  const paired = measured.length > 1 || (tests.length > 0 && markers.length + tests.length > 1);
  const ready = current(whole);
  return (
    <ResultCard title={t("How well does each test separate the groups?")}>
      <div class="accuracy">
        <Roc setup={setup} study={analysis.study} selected={selected} table={shown} />
        <Fresh answer={shown}>
          {(found) => (
            <>
              <Rows setup={setup} selected={selected} found={found} fresh={shown.fresh} />
              <Faults messages={found.problems.map(({ message }) => message)} />
              {shown !== whole && <Fresh answer={whole} doing={t("Resampling")} />}
              {summaries.map(({ place, flip }) => {
                const column = measured[place];
                return flip && column && <Flip key={place} column={column} doubt={flip} />;
              })}
              <div class="row">
                {ready && <SaveCsv title={t("Accuracy of each test")} rows={ready.export} />}
              </div>
            </>
          )}
        </Fresh>
      </div>
      {paired && (
        <div class="folds">
          <Fold title={t("Is one better than another?")} name="study.comparisons" plain>
            <Comparisons analysis={analysis} />
          </Fold>
        </div>
      )}
    </ResultCard>
  );
}
