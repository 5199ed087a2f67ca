"""Rule out, observe, rule in, in words and as a table."""

from collections.abc import Iterator, Sequence

from youden.cohort.scale import Scale
from youden.cohort.zones import Zones
from youden.language import later, t
from youden.tables.proportions import wilson_low
from youden.wording import figures
from youden.wording.figures import cited, given_percent, percent, ratio
from youden.wording.notice import Notice
from youden.wording.sentences import listed, sentences
from youden.wording.table import WordedTable, with_interval

ZONE_LABELS = {
    "rule_out": later("Rule out"),
    "observe": later("Observe"),
    "rule_in": later("Rule in"),
}
BASIS_NOTES = {
    "held_out": later("These are the counts of held-out patients."),
    "corrected": later(
        "The outer zones' risks, ratios and rates are corrected for choosing the cut-offs on these "
        "patients."
    ),
    "uncorrected": later("The figures are not corrected for optimism."),
    "typed": later(
        "These are the plain counts. If you picked the cut-offs by looking at these data, they "
        "flatter them."
    ),
}


def notice(found: Zones, scale: Scale) -> Notice:
    """Give the two cut-offs with their rates, or say why there are none."""
    if not found.zones:
        detail = sentences(_why_none(found), *_most_assured(found, scale))
        return Notice(t("These targets give no three zones"), detail, "neutral")
    out, middle, rule_in = found.zones
    headline = t(
        "Rule out at {low}, rule in at {high}; {share} are left to observe",
        low=scale.band(out.start, out.end),
        high=scale.band(rule_in.start, rule_in.end),
        share=percent(middle.share),
    )
    rates = t(
        "Ruling out has a sensitivity of {sensitivity} and an NPV of {npv}. Ruling in has a "
        "specificity of {specificity} and a PPV of {ppv}.",
        **_rates(found),
    )
    doubts = cautions(found)
    return Notice(headline, sentences(rates, doubts), "caution" if doubts else "neutral")


def cautions(found: Zones) -> str:
    """Name the zones that are nearly empty, and outer ones that may not move the risk their way."""
    out, _, rule_in = found.zones
    return sentences(
        _nearly_empty(found),
        t("The rule-out zone is not shown to lower the risk.") * ((out.lr.high or 0) >= 1),
        t("The rule-in zone is not shown to raise the risk.")
        * (rule_in.lr.low is not None and rule_in.lr.low <= 1),
    )


def table(results: Sequence[tuple[Zones, Scale]]) -> WordedTable | None:
    """Lay out three rows for each marker that has zones, under its name if there are several."""
    shown, rows = [(found, scale) for found, scale in results if found.zones], []
    for found, scale in shown:
        rows += [[found.name]] * (len(results) > 1)
        rows += [
            [
                ZONE_LABELS[zone.name](),
                scale.band(zone.start, zone.end),
                *map(figures.count, (zone.diseased, zone.healthy)),
                percent(zone.share),
                cited(zone.risk, percent),
                cited(zone.lr, ratio),
            ]
            for zone in found.zones
        ]
    if not shown:
        return None
    first, caption = shown[0][0], t("Rule out, observe, rule in")
    if len(results) == 1:
        caption = t("Rule out, observe, rule in: {name}", name=first.name)
    at = t("Shares and risks are at the sample's own prevalence.")
    if first.prevalence:
        at = t("Shares and risks are at a prevalence of {p}.", p=given_percent(first.prevalence))
    bases = dict.fromkeys(x.basis for x, _ in shown if x.basis and x.basis != "typed")
    columns = [t("Zone"), t("Range"), t("Disease"), t("No disease"), t("Share of patients")]
    corrected = all(x.basis == "corrected" for x, _ in shown)
    last = (t("Corrected risk"), t("Corrected LR")) if corrected else (t("Risk"), t("LR"))
    columns += [with_interval(heading, first.level) for heading in last]
    return WordedTable(caption, columns, rows, sentences(at, *(BASIS_NOTES[x]() for x in bases)))


def zones_across(found: Zones, scale: Scale) -> WordedTable | None:
    """Lay out one marker's table with a column for each zone, which fits a narrow screen."""
    if not (upright := table([(found, scale)])):
        return None
    columns, *rows = map(list, zip(upright.columns, *upright.rows, strict=True))
    if found.basis == "corrected":
        n1 = sum(zone.diseased for zone in found.zones)
        p = found.prevalence or scale.marker.curve.prevalence
        plain = (percent(p * zone.diseased / n1 / zone.share) for zone in found.zones)
        rows.insert(-2, [t("Risk in this sample"), *plain])
    return upright._replace(columns=columns, rows=rows)


def methods(results: Sequence[Zones]) -> str:
    chosen = (
        t(
            "Cut-offs were chosen so that the lower confidence limit was at least {sensitivity} "
            "for sensitivity to rule out, and {specificity} for specificity to rule in.",
            sensitivity=given_percent(se),
            specificity=given_percent(sp),
        )
        for se, sp in dict.fromkeys(x.targets for x in results if x.targets)
    )
    typed = listed(x.name for x in results if not x.targets)
    return sentences(
        *chosen,
        typed
        and t(
            "Cut-offs to rule out and to rule in were set by the analyst for {names}.", names=typed
        ),
    )


def results(found: Sequence[Zones]) -> str:
    """Give each marker's rates, and name together those that lack zones for the same reason."""
    told, lacking = [], dict[str, list[str]]()
    for zones in found:
        if not zones.zones:
            lacking.setdefault(_because(zones), []).append(zones.name)
            continue
        rates = t(
            "For {name}, ruling out had a sensitivity of {sensitivity} and an NPV of {npv}, and "
            "ruling in a specificity of {specificity} and a PPV of {ppv}.",
            name=_with_basis(zones),
            **_rates(zones),
        )
        told += [rates, cautions(zones)]
    told += [
        t("No zones were set for {names}, because {reason}.", names=listed(names), reason=reason)
        for reason, names in lacking.items()
    ]
    return sentences(*told)


def _with_basis(found: Zones) -> str:
    if found.basis == "held_out":
        n = sum(zone.diseased + zone.healthy for zone in found.zones)
        return t("{name}, in the {n} held-out patients", name=found.name, n=n)
    corrected = t("{name}, after correction for optimism", name=found.name)
    return corrected if found.basis == "corrected" else found.name


def _because(found: Zones) -> str:
    lacks = set(found.unmet.values())
    if "none_useful" in lacks:
        return t("no cut-off was shown to beat chance")
    if lacks & {"too_few_diseased", "too_few_healthy"}:
        return t("the patients were too few to assure the targets")
    if lacks:
        return t("no useful cut-off assured the targets")
    if found.nearly_empty == ("observe",):
        return t("one cut-off met both targets, or nearly")
    return t("a zone would have held almost nobody")


def _rates(found: Zones) -> dict[str, str]:
    names = ("sensitivity", "npv", "specificity", "ppv")
    return {name: cited(getattr(found, name), percent) for name in names}


def _most_assured(found: Zones, scale: Scale) -> Iterator[str]:
    _, _, n1, n0 = scale.marker.curve.counts
    for lack, n in (("too_few_diseased", n1), ("too_few_healthy", n0)):
        if lack in found.unmet.values():
            most = figures.percent_bound(wilson_low(n, n, found.level), up=False)
            yield t("A group of {n} can assure at most {p}.", n=n, p=most)


def _nearly_empty(found: Zones) -> str:
    names = listed(ZONE_LABELS[name]() for name in found.nearly_empty)
    return names and t("Almost nobody falls in these zones: {names}.", names=names)


def _why_none(found: Zones) -> str:
    assert found.targets
    if found.nearly_empty == ("observe",):
        return t("One cut-off meets both targets, or nearly, so almost nobody is left to observe.")
    if "none_useful" in found.unmet.values():
        return t("No cut-off is shown to beat chance.")
    se, sp = map(given_percent, found.targets)
    reasons = {
        "too_few_diseased": t("There are too few patients with the disease to assure {p}.", p=se),
        "too_few_healthy": t("There are too few patients without the disease to assure {p}.", p=sp),
        "rule_out": t("No useful cut-off assures a sensitivity of {p}.", p=se),
        "rule_in": t("No useful cut-off assures a specificity of {p}.", p=sp),
    }
    unmet = (reasons.get(lack, reasons[zone]) for zone, lack in found.unmet.items())
    return sentences(*unmet, _nearly_empty(found))
