"""A study as a draft of a manuscript. It tells what was done and found, and holds no patient's row.

Each module adds its section to a `Draft`, and leaves it out if the study has nothing for it.
"""

from collections.abc import Sequence
from dataclasses import replace

from youden.cohort.study import Study
from youden.language import t
from youden.report.document import Draft
from youden.report.html import Report, as_report
from youden.report.study.accuracy import add_accuracy
from youden.report.study.areas import add_areas
from youden.report.study.comparisons import add_comparisons
from youden.report.study.further_cutoffs import add_criteria, add_ranges
from youden.report.study.methods import add_methods
from youden.report.study.models import add_added_value, add_decision_curves, add_zones
from youden.report.study.patients import add_patients
from youden.report.study.subgroups import add_subgroups
from youden.wording.sentences import listed
from youden.wording.study.summary import is_a_finding

_RESULTS = (
    add_patients,
    add_areas,
    add_accuracy,
    add_ranges,
    add_criteria,
    add_comparisons,
    add_zones,
    add_added_value,
    add_decision_curves,
    add_subgroups,
)
_MOST_NAMED, _LONGEST_NAMES = 3, 80


def write_manuscript(study: Study, source: str = "", reading: Sequence[str] = ()) -> Report:
    """Write it. `source` names the table, and `reading` says how that was read."""
    # Where noise could give as good a cut-off, its figures would pass for real.
    shown = (x if is_a_finding(x) else replace(x, cutoff=None) for x in study.markers)
    study, draft = replace(study, markers=tuple(shown)), Draft(_title(study))
    draft.heading(t("Methods"))
    add_methods(draft, study, source)
    draft.heading(t("Results"))
    for add in _RESULTS:
        add(draft, study)
    draft.appendix(t("Appendix: how the table was read"), *reading)
    return as_report(draft.document())


def _title(study: Study) -> str:
    names = [x.name for x in study.markers if not x.column.modelled] + [x.name for x in study.tests]
    if not names or len(names) > _MOST_NAMED or len(listed(names)) > _LONGEST_NAMES:
        title = t("Diagnostic accuracy study")
    else:
        title = t("Diagnostic accuracy of {names}", names=listed(names))
    return f"{title} ({study.cohort.subgroup})" if study.cohort.subgroup else title
