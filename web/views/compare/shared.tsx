// What the results of two tests and of many have in common.
import type { Table } from "../../generated/questions";
import { t } from "../../language/text";
import { Figure } from "../../plots/figure";
import { overlaidCurves } from "../../plots/post-test";
import { useAnswer } from "../../runtime/answer";
import { Check } from "../../widgets/form";
import { Fresh } from "../../widgets/fresh";
import { Card } from "../../widgets/layout";
import { Copy } from "../../widgets/transfer";

const MOST_SHOWN = 6000;

interface Props {
  tests: { name: string; table: Table }[];
  logOdds: boolean;
  onChange(patch: { logOdds: boolean }): void;
}

export function Overlay({ tests, logOdds, onChange }: Props) {
  const answer = useAnswer("compare.overlay.of_tables", {
    tests: tests.map(({ name, table }) => ({ name, ...table })),
  });
  return (
    <Fresh answer={answer}>
      {(overlay) => (
        <Figure
          title={t("Post-test curves")}
          drawing={overlaidCurves}
          data={{ tests: overlay.tests, logOdds }}
        >
          <Check
            label={t("Log-odds axes, for rare diseases")}
            checked={logOdds}
            onChange={(on) => onChange({ logOdds: on })}
          />
        </Figure>
      )}
    </Fresh>
  );
}

export function Paragraph({ text }: { text: string }) {
  return (
    <Card title={t("For your report")}>
      <div class="row">
        <Copy label={t("Copy the paragraph")} text={text} />
      </div>
      <p class="report">
        {text.length > MOST_SHOWN
          ? t("{start}… (the copy is complete)", { start: text.slice(0, MOST_SHOWN) })
          : text}
      </p>
    </Card>
  );
}
