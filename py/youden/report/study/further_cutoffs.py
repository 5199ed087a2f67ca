"""The tables that few readers ask for: ratios by range, and every criterion's cut-off."""

from youden.cohort.criteria import CRITERIA
from youden.cohort.marker_results import cutoff_result
from youden.cohort.study import Study
from youden.language import t
from youden.report.document import Draft
from youden.report.study.methods import criteria_settings
from youden.report.study.phrases import (
    NOTHING,
    in_cell,
    marked,
    measure_cells,
    measure_heading,
    unproven_note,
)
from youden.wording.criteria import CRITERION_WORDS
from youden.wording.figures import count, ratio
from youden.wording.measures import RATES
from youden.wording.sentences import listed, sentences
from youden.wording.table import with_interval


def add_ranges(draft: Draft, study: Study) -> None:
    rows, apart = [], []
    for marker in study.markers:
        if marker.ranges:
            apart += [marker.name] if marker.ranges.held_out else []
            rows.append([marker.name])
            rows += [
                [marker.scale.band(start, end), count(sick), count(well), in_cell(lr, ratio)]
                for start, end, sick, well, lr in marker.ranges.ratios
            ]
    if rows:
        table = draft.table(
            t("Likelihood ratios by range"),
            [t("Range"), t("Disease"), t("No disease"), with_interval(t("LR"), study.level)],
            rows,
            t("For {names}, these are the held-out patients.", names=listed(apart))
            if apart
            else "",
        )
        draft.paragraph(
            t("{table} gives the likelihood ratios of ranges that the analyst set.", table=table)
        )


def add_criteria(draft: Draft, study: Study) -> None:
    rows, plan, bases = [], study.plan, set()
    for marker in study.markers:
        rows += [[marked(marker.name, marker.beats_chance)]] if marker.criteria else []
        for name, choice in (marker.criteria or {}).items():
            cells = [NOTHING] * 4
            if best := choice.leading:
                at = cutoff_result(best, name, plan, marker.beats_chance)
                bases.add(at.basis)
                rates = measure_cells(at.estimates, RATES)
                cells = [marker.scale.rule(best.shortest), *rates]
            rows.append([CRITERION_WORDS[name].label(), *cells])
    if not rows:
        return
    notes = {
        "held_out": t(
            "The figures are those of the held-out patients, where they had both groups."
        ),
        "corrected": t(
            "The figures are corrected for the optimism of each criterion, so one cut-off can have "
            "different figures under two of them."
        ),
        "uncorrected": t("The figures are not corrected for optimism."),
    }
    table = draft.table(
        t("The cut-off by each criterion"),
        [t("Criterion"), t("Cut-off"), *(measure_heading(key, study.level) for key in RATES)],
        rows,
        sentences(
            *(note for basis, note in notes.items() if basis in bases),
            criteria_settings(study, CRITERIA),
            t("A dash means that no useful cut-off met the criterion.")
            * any(NOTHING in row for row in rows),
            unproven_note(x.beats_chance for x in study.markers),
        ),
    )
    draft.paragraph(t("{table} gives the cut-offs that other criteria chose.", table=table))
