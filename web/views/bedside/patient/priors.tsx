// The probability before testing: from a score, a published figure, or typed.

import { useState } from "preact/hooks";
import { patient } from "../../../documents/patient";
import { choosePrior, takeScoreAsPrior, typePrior, unfold } from "../../../documents/patient-edits";
import { inPercent } from "../../../documents/prior";
import type { OfferedPrior } from "../../../generated/questions";
import { t, tn } from "../../../language/text";
import { current } from "../../../runtime/answer";
import { staleClass } from "../../../widgets/fresh";
import { Button, Hint } from "../../../widgets/layout";
import { Caution, Source } from "../../../widgets/test-about";
import { PriorField } from "../prior";
import type { Props } from "./request";
import { ScoreItems } from "./score";

function Offer(props: { prior: OfferedPrior; place: number; inFull: boolean; pressed: boolean }) {
  const { prior, place, inFull, pressed } = props;
  const { label, setting, group, illustrative, probability } = prior;
  const saysGroup = inFull || label.toLowerCase().includes(group.toLowerCase());
  return (
    <button type="button" aria-pressed={pressed} onClick={() => choosePrior(place, pressed)}>
      <span>
        {label} {!saysGroup && <small>{group}</small>} {inFull && <small>{setting}</small>}{" "}
        {illustrative && <small>{t("only an example")}</small>}
      </span>{" "}
      <strong>{probability.percent}</strong>
    </button>
  );
}

/** The prior's field and the published priors: at first those at the places `suggested`. */
export function Priors(props: Props & { suggested: number[]; brief?: boolean }) {
  const { layout, answer, suggested, brief } = props;
  const [all, setAll] = useState(false);
  const now = patient.value;
  const { priors } = layout;
  const scored = now.prior_score && !answer.overdue ? answer.value?.scored_prior?.setting : null;
  const setting = now.prior_setting ?? scored;
  const [read, chosen] = [answer.value?.prior, priors[setting ?? -1]];
  const published = chosen?.probability.typed;
  const offers = priors.map((prior, place) => ({ prior, place, pressed: place === setting }));
  const shown = offers.filter(({ place }) => all || suggested.includes(place) || place === setting);
  const groups = all ? [...new Set(priors.map(({ group }) => group))] : [""];
  const hidden = priors.length - shown.length;
  return (
    <div class="stack tight priors">
      {groups.map((group) => (
        <fieldset key={group} class={all ? "offers in-full" : "offers"}>
          <legend class={group ? undefined : "spoken"}>{group || t("Published priors")}</legend>
          {shown.map(
            (offer) =>
              (!all || offer.prior.group === group) && (
                <Offer key={offer.place} {...offer} inFull={all} />
              ),
          )}
        </fieldset>
      ))}
      <div class="row prior-line">
        <PriorField
          entry={published ? inPercent(published) : now}
          read={current(answer)?.prior}
          problems={answer.value?.problems}
          units={all}
          onChange={typePrior}
        >
          <small class={staleClass(answer)} aria-hidden="true">
            {read?.limits ? t("range {limits}", { limits: read.limits }) : read?.frequency}
          </small>
        </PriorField>
        <Button quiet aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? t("Fewer") : hidden ? tn("{n} more", "{n} more", hidden) : t("More")}
        </Button>
      </div>
      {all && <Hint>{t("If unsure, type a range, such as 10-30.")}</Hint>}
      {chosen && (!brief || all) && (
        <Hint>
          {chosen.setting}. {chosen.about} <Source text={chosen.source} />
        </Hint>
      )}
    </div>
  );
}

/** The scores whose band sets the prior. One of them may be unfolded. */
export function PriorScores({ layout, answer }: Props) {
  const { unfolded, prior_score } = patient.value;
  const scores = layout.scores.filter(({ sets_prior }) => sets_prior);
  const open = scores.find(({ id }) => unfolded?.kind === "score" && unfolded.id === id);
  const used = scores.find(({ id }) => id === prior_score);
  if (!scores.length) return null;
  return (
    <>
      <div class="scores">
        {scores.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            class={id === prior_score ? "unfolds used" : "unfolds"}
            aria-expanded={id === open?.id}
            onClick={() => unfold(id === open?.id ? null : { kind: "score", id })}
          >
            <span>
              <span class="name">{name}</span>
            </span>
          </button>
        ))}
      </div>
      {open && (
        <div class="unfolded stack tight">
          <Hint>{open.population}</Hint>
          <Caution text={open.caution} />
          <ScoreItems score={open} answer={answer} onUse={() => takeScoreAsPrior(open.id)} />
        </div>
      )}
      {used && used !== open && (
        <>
          <p class={`lead ${staleClass(answer)}`}>{answer.value?.scored_prior?.text}</p>
          <Caution text={used.caution} />
        </>
      )}
    </>
  );
}
