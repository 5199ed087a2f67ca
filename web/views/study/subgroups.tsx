// Each test in each subgroup, and whether the subgroups differ.

import type { AnalysisRequest, SplitTest } from "../../generated/questions";
import { labelled, t } from "../../language/text";
import { Figure } from "../../plots/figure";
import { forest, MAX_CURVES, overlaidRoc } from "../../plots/subgroups";
import { useAnswer } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { Card, Fold, NoticeBox } from "../../widgets/layout";
import { SaveCsv } from "../../widgets/transfer";
import { Worded } from "./parts";

function Split({ split }: { split: SplitTest }) {
  const { name, groups } = split;
  const curves = groups.filter(({ curve }) => curve).length;
  return (
    <div class="columns">
      <Figure title={t("{name} in each subgroup", { name })} drawing={forest} data={{ split }} />
      {curves > 0 && curves <= MAX_CURVES && (
        <Figure
          title={t("ROC curves of {name} by subgroup", { name })}
          drawing={overlaidRoc}
          data={{ split }}
        />
      )}
    </div>
  );
}

export function Subgroups({ analysis, by }: { analysis: AnalysisRequest; by: string }) {
  const answer = useAnswer("study.subgroups.split", analysis);
  return (
    <Card title={t("Subgroups by {column}", { column: by })}>
      <Fresh answer={answer}>
        {({ tests, ...result }) => (
          <>
            <div class="folds">
              {tests.map((split) => (
                <Fold
                  key={split.name}
                  title={labelled(split.name, split.verdict.headline)}
                  name={`study.split.${split.name}`}
                  open={tests.length === 1}
                  plain
                >
                  <NoticeBox notice={split.verdict} />
                  <Worded table={split.table} />
                  <Split split={split} />
                  <Worded table={split.differences} />
                </Fold>
              ))}
            </div>
            <SaveCsv title={t("Subgroups")} rows={result.export} />
          </>
        )}
      </Fresh>
    </Card>
  );
}
