"""A study's results as rows for a spreadsheet. Each row says all that it needs to be understood."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, get_args

from youden.cohort.accuracy import YesNoComparison
from youden.cohort.criteria import CRITERIA, Settings
from youden.cohort.estimates import Estimates
from youden.cohort.limits import EVERY_CUTOFF, MEASURES
from youden.cohort.marker_results import CutoffResult, MarkerResult, Ranges
from youden.cohort.pairs import AreaDifference
from youden.cohort.rows import Cohort
from youden.cohort.scale import Scale
from youden.cohort.study import YesNoResult
from youden.cohort.subgroups import Contrast
from youden.estimate import UNDEFINED
from youden.language import locale
from youden.tables.table import Table
from youden.wording.columns import Keyword, as_rows
from youden.wording.comparison import VERDICT_LABELS
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.spreadsheet import CsvCell, as_csv, separator
from youden.wording.study.headings import BASES, DIRECTIONS, HEADINGS
from youden.wording.study.subgroups import SUBGROUP_MEASURES
from youden.wording.study.summary import MarkerLine
from youden.wording.study.yes_no import LACKS

Rows = list[list[CsvCell]]
Record = dict[str, object]
SettingName = Literal["prevalence", "target", "weight", "cost_fn", "cost_fp", "cost_tp", "cost_tn"]
SETTING_NAMES: tuple[SettingName, ...] = get_args(SettingName)


def accuracy(lines: Iterable[MarkerLine], tests: Iterable[YesNoResult]) -> Rows:
    """Give a row to each marker and test, with the figures to expect."""
    return as_rows([*map(_marker, lines), *map(_test, tests)], HEADINGS)


def comparisons(
    areas: Iterable[AreaDifference], rates: Iterable[YesNoComparison], level: float
) -> Rows:
    pair = "first", "second", "n"
    records = [
        _picked(x, pair)
        | {"measure": _measure("auc"), "difference": x.difference, "level": level}
        | _picked(x, ("p", "p_normal", "p_adjusted"))
        for x in areas
    ]
    for x in rates:
        keys = "difference", "p", "sensitivity_difference", "specificity_difference"
        records.append(
            _picked(x, pair)
            | {"measure": _measure("j"), "level": level, "p_adjusted": x.p_adjusted}
            | (_picked(x.comparison, keys) if x.comparison else {})
            | {"basis": _basis(x.basis), "verdict": Keyword(x.verdict, VERDICT_LABELS[x.verdict]())}
        )
    return as_rows(records, HEADINGS)


def cutoffs(marker: MarkerResult, found: Iterable[CutoffResult], settings: Settings) -> Rows:
    """Give a row to each cut-off. A setting is filled in only where the criterion used it."""
    scale, records = marker.scale, []
    given = settings._replace(prevalence=settings.prevalence or marker.roc.curve.prevalence)
    for at in found:
        best, name = at.cutoff, at.criterion
        needs = CRITERIA[name].needs if name else ()
        record = _about(scale) | {
            "criterion": name and Keyword(name, CRITERION_WORDS[name].label())
        }
        record |= {key: getattr(given, key) if key in needs else None for key in SETTING_NAMES}
        record |= {"cutoff": scale.cell(best.cutoff), "rule": scale.rule(best.shortest)}
        record |= {"beats_chance": at.beats_chance} | _picked(best.table, Table._fields)
        record |= {key: estimate.value for key, estimate in at.apparent.items()}
        if at.basis in ("typed", "uncorrected"):
            record |= at.apparent
        record |= {"given_prevalence": at.prevalence, "level": at.level}
        if check := best.validation:
            record |= {x: scale.cell(getattr(check, x)) for x in ("cutoff_low", "cutoff_high")}
            record |= _prefixed("corrected_", check.estimates(at.prevalence))
            record |= _picked(check, ("resamples", "seed"))
        if best.held_out and at.held_out:
            record |= _prefixed("held_out_", best.held_out._asdict() | dict(at.held_out))
        records.append(record)
    return as_rows(records, HEADINGS)


def ranges(scale: Scale, found: Ranges, level: float) -> Rows:
    """Give each range, and the plain figures at the cut-off that it starts from."""
    at = {x.cutoff: figures for x, figures in zip(found.cutoffs, found.estimates, strict=True)}
    records = []
    for each in found.ratios:
        record = _about(scale) | {"range": scale.band(each.start, each.end)}
        record |= {"held_out": found.held_out} | _picked(each, ("diseased", "healthy", "lr"))
        record["level"] = level
        if each.start is not None:
            table, estimates = at[each.start]
            record |= {"rule": scale.rule(each.start), **table._asdict()}
            record |= {key: estimates[key] for key in MEASURES}
        records.append(record)
    return as_rows(records, HEADINGS)


def subgroups(
    contrasts: Sequence[Contrast], markers: Sequence[MarkerResult], cohort: Cohort, level: float
) -> Rows:
    """Give each test's subgroups, and then the differences between them."""
    assert cohort.grouping
    rows, differences = [], []
    for n, contrast in enumerate(contrasts):
        about: Record = {"name": contrast.name, "rule": markers[n].rule if n < len(markers) else ""}
        about |= {"by": cohort.grouping.name, "level": level}
        for row in contrast.rows:
            rows.append(
                about
                | _picked(row, ("label", "n_diseased", "n_healthy", "held_out"))
                | {"lack": row.lack and Keyword(row.lack, LACKS[row.lack]())}
                | {cell: getattr(row.table, cell, None) for cell in Table._fields}
                | {"corrected": contrast.corrected and not row.held_out}
                | {key: getattr(row, key) or UNDEFINED for key in SUBGROUP_MEASURES}
            )
        for gap in contrast.differences:
            keys = "first", "second", "difference", "p", "p_adjusted", "differs"
            differences.append(about | {"measure": _measure(gap.measure)} | _picked(gap, keys))
    return as_rows([*rows, *differences], HEADINGS)


def every_cutoff_header() -> str:
    return as_csv(as_rows([dict.fromkeys(["positive_when", *EVERY_CUTOFF])], HEADINGS)[:1])


def every_cutoff_lines(scale: Scale, columns: Mapping[str, Any]) -> str:
    """Write rows as `as_csv` would, to eight digits, and several times as fast."""
    between, mark = separator(), locale().decimal
    form = between.join(["%d"] * 4 + ["%.8g"] * (len(EVERY_CUTOFF) - 5))
    values, *numbers = (columns[key].tolist() for key in EVERY_CUTOFF)
    text = "\n".join(map(form.__mod__, zip(*numbers, strict=True)))
    lines = text.replace("nan", "").replace(".", mark).split("\n")

    def cutoff_cells() -> Iterator[str]:
        for value in values:
            label = scale.labels.get(value)
            yield (
                as_csv([[label]]).removesuffix("\r\n") if label else repr(value).replace(".", mark)
            )

    start = scale.operator + between
    pairs = zip(cutoff_cells(), lines, strict=True)
    return "".join(f"{start}{cell}{between}{line}\r\n" for cell, line in pairs)


def _marker(line: MarkerLine) -> Record:
    marker, held_out, n, auc, at = line
    record: Record = {"name": marker.name, "direction": _about(marker.scale)["direction"]}
    record |= {"held_out": held_out, "n": n, "auc": auc, "level": marker.roc.level}
    if not held_out:
        record |= _picked(marker.roc, ("dropped", "n_diseased", "n_healthy", "auc_se", "auc_p"))
        record |= _picked(marker, ("auc_delong", "flipped", "p_adjusted", "beats_chance"))
    if at and at.estimates and at.finding:
        record |= {"rule": marker.rule, "basis": _basis(at.basis)}
        record |= _figures(at.estimates, at.prevalence)
    return record


def _test(test: YesNoResult) -> Record:
    found = test.accuracy
    counts = "name", "n", "dropped", *"abcd", "indeterminate_diseased", "indeterminate_healthy"
    record = _picked(found, counts) | {"level": test.level, "basis": _basis("counts")}
    if test.estimates:
        record |= _figures(test.estimates, test.prevalence)
        record |= _picked(found.evaluation, ("p", "beats_chance"))
    record |= _prefixed("worst_case_", test.worst_estimates or {})
    return record | _prefixed("three_level_lr_", found.levels or {})


def _figures(estimates: Estimates, prevalence: float | None) -> Record:
    return {**estimates, "given_prevalence": prevalence}


def _about(scale: Scale) -> Record:
    way = scale.marker.curve.direction
    return {"marker": scale.marker.name, "direction": Keyword(way, DIRECTIONS[way]())}


def _basis(key: str) -> Keyword:
    return Keyword(key, BASES[key]())


def _measure(key: str) -> Keyword:
    return Keyword(key, SUBGROUP_MEASURES[key][0]())


def _picked(result: object, keys: Iterable[str]) -> Record:
    return {key: getattr(result, key) for key in keys}


def _prefixed(prefix: str, values: Mapping[str, object]) -> Record:
    return {prefix + key: value for key, value in values.items()}
