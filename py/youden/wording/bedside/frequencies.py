"""Words a probability after a result as natural frequencies."""

from youden.bedside.frequencies import Crowd, crowd_for
from youden.language import tn
from youden.tables.posttest import Leading
from youden.wording import figures


def as_people(key: str, lead: Leading, common: Crowd) -> str:
    """Count those with one result, in the crowd of the pictures wherever that is true."""
    if lead.bound:
        return _bounded_frequencies(lead, common.size)
    people = crowd_for(key, common)
    if lead.figure in (0, 1) or not people.true_to(key):
        return ""
    ill, well = people.counts[key]
    sizes = {"size": people.size, "tested": ill + well}
    if not people.whole:
        return tn(
            "Of {size} such patients with this result, {n} has the disease.",
            "Of {size} such patients with this result, {n} have the disease.",
            ill,
            size=people.size,
        )
    if key == "positive":
        return tn(
            "Of {size} such patients, {tested} test positive, and {n} of those has the disease.",
            "Of {size} such patients, {tested} test positive, and {n} of those have the disease.",
            ill,
            **sizes,
        )
    if key == "negative":
        return tn(
            "Of {size} such patients, {tested} test negative, and {n} of those has the disease.",
            "Of {size} such patients, {tested} test negative, and {n} of those have the disease.",
            ill,
            **sizes,
        )
    return tn(
        "Of {size} such patients, {tested} get this result, and {n} of those has the disease.",
        "Of {size} such patients, {tested} get this result, and {n} of those have the disease.",
        ill,
        **sizes,
    )


def _bounded_frequencies(lead: Leading, size: int) -> str:
    limit = figures.outward(lead.figure, up=lead.bound == "upper")
    if limit is None:
        return ""
    scale = 100 * 10 ** limit[1]
    size = max(size, scale)
    ill = limit[0] * size // scale
    if lead.bound == "upper":
        return tn(
            "Of {size} such patients with this result, at most {n} has the disease.",
            "Of {size} such patients with this result, at most {n} have the disease.",
            ill,
            size=size,
        )
    return tn(
        "Of {size} such patients with this result, at least {n} has the disease.",
        "Of {size} such patients with this result, at least {n} have the disease.",
        ill,
        size=size,
    )
