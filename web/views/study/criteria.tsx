// What every criterion would choose, in one table.
import { settingFields, studyDocument } from "../../documents/study";
import { t } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { SaveCsv } from "../../widgets/transfer";
import { type Marker, takeChosen } from "./cutoff";
import { CutoffButton, ExtraCheck, Worded } from "./parts";
import { CRITERION_SETTINGS, type Setting, SettingFields } from "./settings";

interface Props extends Marker {
  /** The settings that the card shows above. */
  shown: Setting[];
  /** Of the criterion's cut-off that is selected, if one is. */
  position: number | undefined;
}

export function Criteria({ ask, column, shown, position }: Props) {
  const fields = settingFields(...CRITERION_SETTINGS);
  const request = { ...ask, settings: fields.values };
  const quick = useAnswer("study.cutoffs.criteria", { ...request, resample: false });
  const resampled = useAnswer("study.cutoffs.criteria", current(quick) ? request : null);
  const corrected = current(resampled);
  const { criterion } = studyDocument.value.settings;
  return (
    <>
      <div class="row end grid-on-phone">
        <SettingFields
          names={CRITERION_SETTINGS.filter((name) => !shown.includes(name))}
          problems={quick.problems}
        />
      </div>
      <Fresh answer={quick} forms={[fields]}>
        {(apparent) => {
          const { table, places } = corrected ?? apparent;
          const rows = table.rows.map(([name, rule = "", ...cells], n) => {
            const place = places[n];
            if (!place || place.position === null) {
              const reason = (
                <>
                  {name}
                  <small>{rule}</small>
                </>
              );
              return [reason, "–", ...cells];
            }
            const cut = (
              <CutoffButton
                rule={rule}
                selected={place.criterion === criterion && place.position === position}
                onClick={() => takeChosen(column, place.criterion, place.position)}
              />
            );
            return [name, cut, ...cells];
          });
          return (
            <>
              {!corrected && <Fresh answer={resampled} doing={t("Resampling")} />}
              <Worded table={table} rows={rows} />
              {corrected && <SaveCsv title={t("All criteria")} rows={corrected.export} />}
            </>
          );
        }}
      </Fresh>
      <ExtraCheck extra="criteria" />
    </>
  );
}
