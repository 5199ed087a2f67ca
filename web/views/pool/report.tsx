// Taking a review away: its paragraph, its report, and the review itself for another day.

import { testList } from "../../documents/compare-list";
import { reviewText } from "../../documents/review-file";
import type { PoolSummary } from "../../generated/questions";
import { t } from "../../language/text";
import { Button, Card, Fold, Hint } from "../../widgets/layout";
import { SaveReport } from "../../widgets/save-report";
import { Measures } from "../../widgets/table";
import { Copy, saveText } from "../../widgets/transfer";
import type { Chosen } from "./parts";

interface Props {
  summary: PoolSummary;
  fresh: boolean;
  request: Chosen;
  by: string;
}

export function ReviewReport({ summary, fresh, request, by }: Props) {
  const { one, level, tests, paragraph } = summary;
  const name = [t("Review"), ...tests.map(({ label }) => label)].join(" ");
  const prevalences = Object.values(testList.value.prevalences);
  const save = () => saveText(name, "json", reviewText(testList.value));
  return (
    <Card title={t("Report")}>
      {request && (
        <SaveReport
          question="pool.report.write"
          request={{ ...request, by, prevalences }}
          name={name}
        />
      )}
      <div class="row screen-only">
        <Button onClick={save}>{t("Save the review")}</Button>
        <Hint>{t("To continue another day, open that file here.")}</Hint>
      </div>
      <Fold name="pool-report" title={t("For your report: the model and its priors")} plain>
        <p class="report">{paragraph}</p>
        <div class="row">
          <Copy label={t("Copy the paragraph")} text={paragraph} disabled={!fresh} />
        </div>
        {one && (
          <div class="prose">
            <Measures
              caption={t("How settings differ")}
              rows={one.model}
              columns={[t("Measure"), t("Value"), t("{level} credible interval", { level })]}
            />
          </div>
        )}
      </Fold>
    </Card>
  );
}
