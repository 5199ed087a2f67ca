"""The patients: their flow, and who they were."""

from collections import defaultdict

from youden.cohort.accuracy import YesNoAccuracy
from youden.cohort.characteristics import describe
from youden.cohort.marker_results import MarkerResult
from youden.cohort.study import Study
from youden.language import t
from youden.report import references
from youden.report.document import Draft
from youden.report.flow import Box, flow_diagram
from youden.report.study.phrases import NOTHING, with_size
from youden.steps import finish
from youden.tables.table import Table
from youden.wording.figures import percent
from youden.wording.sentences import labelled, listed
from youden.wording.study import characteristics

# Patients with the disease and without it, by what became of them.
_Groups = dict[str, tuple[float, float]]
_MOST_WITH_RESULTS = 3


def add_patients(draft: Draft, study: Study) -> None:
    draft.heading(t("Patients"), 2)
    flow = study.flow
    known = flow.diseased + flow.healthy
    figure = draft.figure(
        t("Flow of patients, after STARD {stard}", stard=draft.cite(references.STARD)),
        flow_diagram(_first_stage(study)),
    )
    draft.paragraph(
        t(
            "The analysis included {n} patients, of whom {diseased} ({share}) had the disease "
            "({figure}).",
            n=known,
            diseased=flow.diseased,
            share=percent(flow.diseased / known),
            figure=figure,
        ),
        t(
            "Of these, {others} formed the derivation set and {held_out} were held out.",
            others=known - flow.held_out,
            held_out=flow.held_out,
        )
        * bool(flow.held_out and study.markers),
        _most_missing(study),
        _characteristics(draft, study),
    )


def _most_missing(study: Study) -> str:
    missing = {name: _missing(study, groups) for name, groups in _outcomes(study, False)}
    name = max(missing, key=lambda each: sum(missing[each]), default="")
    if not any(missing.get(name, ())):
        return ""
    given = {"name": name, "sizes": _sizes(*missing[name])}
    if sum(map(any, missing.values())) == 1:
        return t("Patients with no result of {name} numbered {sizes}.", **given)
    return t("Results were most often missing for {name}: {sizes}.", **given)


def _characteristics(draft: Draft, study: Study) -> str:
    """Add the table of who the patients were, with a column for each set if some are held out."""
    if not study.description:
        return ""
    _, columns, rows, note = characteristics.table(study.description)
    if held_out := study.cohort.validation():
        for name, part in (t("Derivation"), study.cohort.derivation()), (t("Held out"), held_out):
            found = finish(describe(part))
            assert found
            cells = {row[0]: row[-1] for row in characteristics.table(found).rows}
            columns = [*columns, with_size(name, found.n_diseased + found.n_healthy)]
            rows = [[*row, cells.get(row[0], NOTHING)] for row in rows]
    table = draft.table(t("Characteristics of the patients"), columns, rows, note)
    return t("The patients' characteristics are in {table}.", table=table)


def _first_stage(study: Study) -> Box:
    flow = study.flow
    known = flow.diseased + flow.healthy
    title = t("Patients with a final diagnosis")
    included = Box(title, [_sizes(flow.diseased, flow.healthy)], _index_tests(study))
    if flow.total == known:
        return included
    reasons = [
        flow.no_diagnosis and t("No final diagnosis: {n}", n=flow.no_diagnosis),
        flow.other_diagnosis and t("Another diagnosis: {n}", n=flow.other_diagnosis),
    ]
    excluded = Box(t("Excluded"), [x for x in reasons if x])
    return Box(t("Patients in the data"), [t("n = {n}", n=flow.total)], [included], excluded)


def _index_tests(study: Study) -> list[Box]:
    """Give each index test a box, with its results. Of many, those with like numbers share one."""
    few = len(_outcomes(study, False)) <= _MOST_WITH_RESULTS
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, groups in _outcomes(study, few):
        missing = _missing(study, groups)
        lines = [t("No result: {n}", n=_sizes(*missing))] if any(missing) else []
        lines += [labelled(x, _sizes(*sizes)) for x, sizes in groups.items()]
        alike[tuple(lines)].append(name)
    return [Box(listed(names), lines) for lines, names in alike.items()]


def _outcomes(study: Study, with_results: bool) -> list[tuple[str, _Groups]]:
    """Say what became of each index test's patients. A model's risk is no test of its own."""
    markers = [_of_marker(x, with_results) for x in study.markers if not x.column.modelled]
    return markers + [(x.name, _of_test(x.accuracy, with_results)) for x in study.tests]


def _missing(study: Study, groups: _Groups) -> tuple[float, float]:
    diseased, healthy = map(sum, zip(*groups.values(), strict=True))
    return study.flow.diseased - diseased, study.flow.healthy - healthy


def _of_marker(marker: MarkerResult, with_results: bool) -> tuple[str, _Groups]:
    sizes = marker.roc.n_diseased, marker.roc.n_healthy
    if (apart := marker.roc.marker.held_out) is not None:
        return marker.name, {t("Derivation"): sizes, t("Held out"): apart.counts[2:]}
    if with_results and marker.cutoff:
        return marker.positive, _results(marker.cutoff.cutoff.table)
    return marker.name, {t("Analysed"): sizes}


def _of_test(test: YesNoAccuracy, with_results: bool) -> _Groups:
    table = test.table
    groups = _results(table) if with_results else {t("Analysed"): (table.n1, table.n0)}
    if test.indeterminate:
        groups[t("Indeterminate")] = test.indeterminate_diseased, test.indeterminate_healthy
    return groups


def _results(table: Table) -> _Groups:
    return {t("Positive"): (table.a, table.b), t("Negative"): (table.c, table.d)}


def _sizes(diseased: float, healthy: float) -> str:
    return t(
        "{n} ({diseased} with the disease)", n=round(diseased + healthy), diseased=round(diseased)
    )
