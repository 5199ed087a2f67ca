// A whole accuracy study, from one sheet to its report, in the order of its paper.

import { useContext, useLayoutEffect } from "preact/hooks";
import { columnOf, setColumn, studyDocument } from "../../documents/study";
import { sheetFile, sheetName } from "../../documents/study-sheet";
import type { AnalysisRequest, StudyOverview } from "../../generated/questions";
import { labelled, t } from "../../language/text";
import { type Answer, current, useAnswer } from "../../runtime/answer";
import { Fresh, staleClass } from "../../widgets/fresh";
import { NoticeBox } from "../../widgets/layout";
import { type Described, Scope } from "../../widgets/scope";
import { TablesCopyable } from "../../widgets/table";
import type { Marker } from "./cutoff";
import { DataCard, PatientsCard } from "./data";
import { MarkerPanels } from "./marker";
import { AddedValue, Characteristics, DecisionCurves, Zones } from "./models";
import { Overview } from "./overview";
import { Measured, Notes, ResultCard } from "./parts";
import { ReportCard } from "./report";
import { type Setup, shownName, useSetup, wholeRequest } from "./setup";
import { Subgroups } from "./subgroups";
import { YesNoCard } from "./yes-no";

function MarkerCard({ overview, ...marker }: Marker & { overview: Answer<StudyOverview> }) {
  const { ask, column } = marker;
  const scope = useContext(Scope);
  const summary = overview.value?.markers.find(({ place }) => place === ask.marker);
  const apart = ask.study.held_out?.length
    ? t("Plots and tables leave out the held-out patients, unless they name them.")
    : "";
  if (!summary) return null;
  return (
    <Scope.Provider value={{ ...scope, notes: [...scope.notes, apart] }}>
      <ResultCard title={t("Where to cut {name}", { name: shownName(column) })}>
        <div class={`stack tight ${staleClass(overview)}`}>
          <NoticeBox notice={summary.verdict} />
          <Notes notes={[...summary.notes, apart]} />
        </div>
        {/* Its answers are drawn together, so none may be left over from another study or marker. */}
        <MarkerPanels
          key={JSON.stringify(ask)}
          {...marker}
          criteria={overview.value?.criteria ?? []}
        />
      </ResultCard>
    </Scope.Provider>
  );
}

interface Props {
  setup: Setup;
  analysis: AnalysisRequest;
  overview: Answer<StudyOverview>;
}

function Results({ setup, analysis, overview }: Props) {
  const state = studyDocument.value;
  const { study } = analysis;
  const { markers, measured, tests } = setup;
  const summaries = current(overview)?.markers ?? [];
  // A direction under which a result has been seen makes any other a second look.
  useLayoutEffect(() => {
    for (const { place } of summaries) {
      const { name = "", sign, looks = [] } = measured[place] ?? {};
      if (sign && !looks.includes(sign)) setColumn(name, { looks: [...looks, sign] });
    }
  });
  const analysed = markers.filter((_, n) => overview.value?.markers.some((x) => x.place === n));
  const listed = [...analysed, ...tests];
  const selected = listed.find(({ name }) => name === state.marker) ?? listed[0];
  if (!selected) return null;
  const marker = markers.indexOf(selected);
  const [name, ask] = [shownName(selected), { study, marker: Math.max(0, marker) }];
  const test = tests.findIndex((each) => each.name === selected.name);
  return (
    <>
      <Overview setup={setup} analysis={analysis} selected={selected} summaries={summaries} />
      <Measured.Provider value={selected.name}>
        {marker >= 0 ? (
          <MarkerCard ask={ask} column={selected} overview={overview} />
        ) : (
          <YesNoCard key={test} analysis={analysis} test={test} name={name} />
        )}
        {marker >= 0 && state.extras.includes("zones") && (
          <ResultCard extra="zones" title={labelled(t("Rule out, observe, rule in"), name)}>
            <Zones key={marker} ask={ask} column={selected} />
          </ResultCard>
        )}
      </Measured.Provider>
      {setup.variables.modelled.includes(selected) && (
        <ResultCard title={t("What {name} adds", { name })}>
          <AddedValue key={marker} ask={ask} />
        </ResultCard>
      )}
      {state.extras.includes("decisions") && (
        <ResultCard extra="decisions" title={t("Is it worth acting on?")}>
          <DecisionCurves ask={ask} name={name} />
        </ResultCard>
      )}
      {study.by && study.subgroup === null && (
        <Subgroups analysis={analysis} by={shownName(columnOf(state, study.by))} />
      )}
      <ReportCard setup={setup} analysis={wholeRequest(analysis, markers)} />
    </>
  );
}

function scopeOf(analysis: AnalysisRequest | null): Described {
  const state = studyDocument.value;
  const { by = "", subgroup: label } = analysis?.study ?? {};
  const name = shownName(columnOf(state, by));
  const subgroup = label ? labelled(name, label) : "";
  const source = t("From {title}.", { title: sheetName(state) });
  return { subgroup, notes: [source, subgroup && t("Subgroup: {label}.", { label: subgroup })] };
}

export function StudyView() {
  const setup = useSetup();
  const { analysis } = setup;
  const overview = useAnswer("study.overview.summary", analysis && { study: analysis.study });
  return (
    <TablesCopyable.Provider value={true}>
      <div class={studyDocument.value.origin ? "study open stack" : "study stack"}>
        <DataCard setup={setup} />
        {sheetFile.value && (
          <Scope.Provider value={scopeOf(analysis)}>
            <div class="stack">
              <PatientsCard setup={setup}>
                <Fresh answer={overview}>{({ read }) => <Notes notes={read} />}</Fresh>
                {analysis && overview.value && setup.variables.describe.length > 0 && (
                  <Characteristics study={analysis.study} />
                )}
              </PatientsCard>
              {analysis && overview.value && (
                <Results setup={setup} analysis={analysis} overview={overview} />
              )}
            </div>
          </Scope.Provider>
        )}
      </div>
    </TablesCopyable.Provider>
  );
}
