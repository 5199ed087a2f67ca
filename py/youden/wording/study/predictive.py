"""Areas under the index curves, and a yes/no test's place on a marker's scale, in words."""

import math
from collections.abc import Iterable, Mapping

from youden.cohort.predictive import CurveArea, Profile
from youden.estimate import Estimate
from youden.language import t
from youden.wording import figures
from youden.wording.figures import percent, significant
from youden.wording.measures import MEASURE_LABELS
from youden.wording.table import WordedTable

_RATES = ("sensitivity", "specificity", "ppv", "npv")


def areas_table(caption: str, areas: Mapping[str, CurveArea]) -> WordedTable:
    names = {"j": "J", "psi": t("PSI"), "nnd": "1 ÷ J", "nnp": t("1 ÷ PSI")}
    rows = [
        [
            names[key],
            *map(significant, area),
            figures.value(Estimate(area.mean_height), significant),
        ]
        for key, area in areas.items()
    ]
    return WordedTable(
        caption, [t("Curve"), t("Area"), t("Range covered"), t("Area ÷ range")], rows
    )


def places_table(points: Iterable[tuple[str, Profile]], note: str) -> WordedTable:
    def cell(rate: float) -> str:
        return figures.value(Estimate(None if math.isnan(rate) else rate), percent)

    return WordedTable(
        t("The yes/no test and its nearest cut-offs"),
        [t("Test"), *(MEASURE_LABELS[key]() for key in _RATES)],
        [[label, *(cell(float(getattr(x, key))) for key in _RATES)] for label, x in points],
        note,
    )
