// One test as people and on a nomogram, from the probability before it.
import { useMemo } from "preact/hooks";
import type { ChosenTest, DrawnCrowd } from "../../generated/questions";
import { t } from "../../language/text";
import { frequencyTree, iconArray, partsOf } from "../../plots/crowd";
import { Figure } from "../../plots/figure";
import { nomogram } from "../../plots/nomogram";
import { useAnswer, useJoined } from "../../runtime/answer";
import { Fresh } from "../../widgets/fresh";
import { Hint } from "../../widgets/layout";
import type { Drawn } from "./curves";
import { plotNotes } from "./parts";

function arrays({ whole, everyone, groups }: DrawnCrowd) {
  const apart = (group: (typeof groups)[number]) => ({
    title: t("{n} patients with this result: {result}", {
      n: group.everyone.text,
      result: group.label,
    }),
    parts: partsOf([group]),
  });
  if (!whole) return groups.map(apart);
  // In a large crowd a rare result is too small to see.
  const rare = groups.filter(
    ({ side, everyone: { count } }) =>
      side === "positive" && everyone.count > 1000 && count > 0 && count < everyone.count / 4,
  );
  return [
    { title: t("{n} such patients", { n: everyone.text }), parts: partsOf(groups) },
    ...rare.map(apart),
  ];
}

export function Pictures(props: Drawn & { chosen: ChosenTest }) {
  const { answer, test, description, chosen } = props;
  const from = test?.on_curves ? test.start : null;
  const pictures = useAnswer(
    "bedside.pictures.draw",
    from && { test: chosen, probability: from.value, is_limit: from.bound !== null },
  );
  const [described, crowd] = [description.value?.test, pictures.value];
  const joined = useJoined(pictures, pictures.fresh && answer.fresh && description.fresh);
  const notes = useMemo(
    () => (described ? plotNotes(props.notes(), described) : []),
    [test, described],
  );
  const crowdNotes = useMemo(() => [crowd?.note ?? "", ...notes].filter(Boolean), [crowd, notes]);
  const drawn = useMemo(() => (crowd ? arrays(crowd) : []), [crowd]);
  if (test && !test.on_curves)
    return (
      <Hint>
        {t("Beside a like finding this test counts for less, which its pictures cannot show.")}
      </Hint>
    );
  if (!test || !from)
    return <Hint>{t("The pictures need a pre-test probability and a complete test.")}</Hint>;
  return (
    <Fresh answer={joined}>
      {(crowd) => (
        <>
          <Hint>{crowd.note}</Hint>
          {drawn.map(({ title, parts }, n) => (
            <Figure key={n} title={title} drawing={iconArray} data={{ parts, notes: crowdNotes }} />
          ))}
          {crowd.whole && crowd.groups.length === 2 && (
            <Figure
              title={t("Frequency tree")}
              drawing={frequencyTree}
              data={{ crowd, notes: crowdNotes }}
            />
          )}
          <Figure
            title={t("Fagan nomogram")}
            drawing={nomogram}
            data={{ from, results: test.results, notes }}
          />
        </>
      )}
    </Fresh>
  );
}
