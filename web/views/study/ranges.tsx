// Ranges of a marker's values, each with its own likelihood ratio.

import { columnFields, studyDocument } from "../../documents/study";
import { sheetName } from "../../documents/study-sheet";
import { t } from "../../language/text";
import { current, useAnswer } from "../../runtime/answer";
import { Field, Form } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Hint } from "../../widgets/layout";
import { SaveCsv } from "../../widgets/transfer";
import type { Marker } from "./cutoff";
import { CutoffTable, ToBedside, Worded } from "./parts";

export function Ranges({ ask, column }: Marker) {
  const state = studyDocument.value;
  const fields = columnFields(column.name);
  const { edges } = column;
  const answer = useAnswer("study.ranges.between", {
    ...ask,
    pick: { edges },
    title: sheetName(state),
  });
  return (
    <Form fields={fields} problems={answer.problems}>
      <Field
        name="edges"
        label={t("Cut-offs between the ranges")}
        unit={t("with spaces or semicolons between")}
        placeholder={current(answer)?.edges ?? ""}
        free
      />
      <Hint>{t("A range's own likelihood ratio says more than a positive or a negative.")}</Hint>
      <Fresh answer={answer} forms={[fields]}>
        {({ ranges, cutoffs, texts, ...result }) => (
          <>
            <Worded table={ranges} />
            {ranges && (
              <div class="row screen-only">
                <ToBedside test={current(answer)?.bedside} name={t("Ranges of values")} />
                <SaveCsv title={t("Ranges of values")} rows={result.export} />
              </div>
            )}
            <CutoffTable
              table={cutoffs}
              texts={texts}
              column={column}
              selected={texts.indexOf(column.cutoff)}
            />
          </>
        )}
      </Fresh>
    </Form>
  );
}
