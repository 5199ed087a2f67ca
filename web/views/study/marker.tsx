// One marker: its cut-off, its table and its two groups, with all else folded beneath.

import { columnFields, settingFields, studyDocument } from "../../documents/study";
import { sheetName } from "../../documents/study-sheet";
import type { CriterionInfo, CutoffFigures } from "../../generated/questions";
import { rich, t } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { Field, Form, Select } from "../../widgets/form";
import { Fresh, staleClass } from "../../widgets/fresh";
import { Button, Fold } from "../../widgets/layout";
import { SaveCsv } from "../../widgets/transfer";
import { Criteria } from "./criteria";
import { Areas, Spread } from "./curves";
import { type Cutoff, type Marker, takeChosen, useCutoff } from "./cutoff";
import { EveryCutoff } from "./every-cutoff";
import { CutoffButton, Notes, ToBedside, Worded } from "./parts";
import { PredictiveViews } from "./predictive";
import { Ranges } from "./ranges";
import { CRITERION_SETTINGS, SettingFields, settingsUsed } from "./settings";

function Rule({ at }: { at: CutoffFigures }) {
  const rule = (
    <output name="cutoff" data-value={at.value}>
      {at.rule}
    </output>
  );
  return <p class="headline rule">{rich(t("Positive when {rule}"), { rule })}</p>;
}

function Figures({ at }: { at: CutoffFigures }) {
  return (
    <>
      <Worded table={at.measures} />
      <Notes notes={at.notes} />
    </>
  );
}

function Typed({ column, cutoff }: { column: Marker["column"]; cutoff: Cutoff }) {
  const chosen = current(cutoff.quick);
  return (
    <>
      <Fresh answer={cutoff.own} forms={[columnFields(column.name), settingFields("prevalence")]}>
        {(at) => (
          <>
            <Rule at={at} />
            <Figures at={at} />
            <div class="row screen-only">
              <ToBedside test={current(cutoff.own)?.bedside} name={at.rule} />
              <SaveCsv title={t("Cut-off")} rows={at.export} />
            </div>
          </>
        )}
      </Fresh>
      {chosen && (
        <div class="row screen-only">
          <Button quiet onClick={() => takeChosen(column, chosen.criterion, column.position)}>
            {t("Back to the criterion's cut-off")}
          </Button>
        </div>
      )}
    </>
  );
}

function Chosen({ column, cutoff }: { column: Marker["column"]; cutoff: Cutoff }) {
  const { quick, corrected, chosen, at } = cutoff;
  const ready = current(corrected);
  return (
    <Fresh answer={quick} forms={[settingFields(...CRITERION_SETTINGS)]}>
      {() =>
        chosen && (
          <>
            {at && <Rule at={at} />}
            {chosen.cutoffs.length > 1 && (
              <div class="row">
                {chosen.cutoffs.map(({ position, rule }) => (
                  <CutoffButton
                    key={position}
                    rule={rule}
                    selected={position === at?.position}
                    onClick={() => takeChosen(column, chosen.criterion, position)}
                  />
                ))}
              </div>
            )}
            <Notes notes={chosen.notes} />
            {at && (
              <>
                <Figures at={at} />
                {!ready && <Fresh answer={corrected} doing={t("Resampling")} />}
                <div class="row screen-only">
                  <ToBedside test={ready && at.bedside} name={at.rule} />
                  {ready && <SaveCsv title={t("Chosen cut-offs")} rows={ready.export} />}
                </div>
              </>
            )}
          </>
        )
      }
    </Fresh>
  );
}

export function MarkerPanels({ criteria, ...marker }: Marker & { criteria: CriterionInfo[] }) {
  const { ask, column } = marker;
  const { criterion } = studyDocument.value.settings;
  const used = settingsUsed(criteria, criterion);
  const settings = { ...settingFields(...used).values, criterion };
  const cutoff = useCutoff(marker, settings, sheetName(studyDocument.value));
  const { typed, at } = cutoff;
  const counted = typed ? cutoff.own.value : at;
  const roc = useAnswer("study.curves.roc", ask.study);
  const curve = roc.value?.curves.find(({ place }) => place === ask.marker);
  const plotted = curve && { ...marker, curve, at };
  return (
    <>
      <div class="row grid-on-phone">
        <Select
          label={t("Criterion")}
          options={criteria.map((each) => [each.criterion, each.label])}
          value={criterion}
          onChange={(chosen) => takeChosen(column, chosen, null)}
        />
        <SettingFields names={used} problems={cutoff.quick.problems} />
        <Form fields={columnFields(column.name)} problems={cutoff.own.problems}>
          <Field name="cutoff" label={t("Cut-off")} placeholder={t("your own")} signed />
        </Form>
      </div>
      <div class="columns">
        <div class="stack tight">
          {typed ? (
            <Typed column={column} cutoff={cutoff} />
          ) : (
            <Chosen column={column} cutoff={cutoff} />
          )}
        </div>
        <div class="stack tight">
          {plotted && <Spread {...plotted} />}
          <div class={staleClass(typed ? cutoff.own : cutoff.quick)}>
            <Worded table={counted?.counts ?? null} />
          </div>
        </div>
      </div>
      <div class="folds">
        <Fold title={t("Ranges of values")} name="study.ranges" plain>
          <Ranges {...marker} />
        </Fold>
        <Fold title={t("More criteria, curves and areas")} name="study.more" plain>
          <div class="folds inner">
            <Fold title={t("Other criteria")} name="study.criteria" plain>
              <Criteria {...marker} shown={used} position={typed ? undefined : at?.position} />
            </Fold>
            <Fold title={t("Predictive values")} name="study.predictive" plain>
              {plotted && <PredictiveViews {...plotted} />}
            </Fold>
            <Fold title={t("Binormal and partial AUC")} name="study.areas" plain>
              <Areas study={ask.study} />
            </Fold>
            <Fold title={t("Every cut-off")} name="study.every" plain>
              <EveryCutoff {...marker} at={at} />
            </Fold>
          </div>
        </Fold>
      </div>
    </>
  );
}
