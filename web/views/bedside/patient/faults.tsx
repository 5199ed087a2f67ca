// The recorded results that cannot count as they are, each with the ways to mend that.
import { patient, type RecordedResult } from "../../../documents/patient";
import { countAgain, removeResults } from "../../../documents/patient-edits";
import { t } from "../../../language/text";
import { Button, Faults } from "../../../widgets/layout";
import { counted, type Props, whyLapsed } from "./request";

export function ResultFaults({ layout, answer }: Props) {
  const asked = counted();
  // While a reply for a list of another length is awaited, the last one's results are not these.
  const replied = answer.value?.results.length === asked.length ? answer.value.results : [];
  const fault = (result: RecordedResult, n: number) => {
    const words = replied[asked.indexOf(result)];
    const lapsed = whyLapsed(result.test);
    if (!lapsed && !words?.fault) return null;
    const earlier = words?.clashes.flatMap((place) => asked[place] ?? []) ?? [];
    return (
      <div key={n} class="notice caution stack tight" role="alert">
        <span>
          {lapsed ? `${lapsed} ${t("Its result no longer counts.")}` : words?.fault}{" "}
          {t("It was recorded as: {result}.", { result: result.label })}
        </span>
        <div class="row">
          {earlier.length > 0 && (
            <Button actsOn={answer} onClick={() => removeResults(earlier)}>
              {t("Replace the earlier result")}
            </Button>
          )}
          {words?.repeat && (
            <Button onClick={() => countAgain(result)}>{t("Count it again")}</Button>
          )}
          <Button onClick={() => removeResults([result])}>{t("Remove this result")}</Button>
        </div>
      </div>
    );
  };
  return (
    <>
      {patient.value.results.map(fault)}
      <Faults messages={layout.faults} />
    </>
  );
}
