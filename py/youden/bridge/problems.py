"""Bad input, as the page takes it."""

from youden.bridge.registry import Reply
from youden.errors import InputError, InputErrors


class Fix(Reply):
    """A button that puts these texts in these fields."""

    label: str
    values: dict[str, str]


class Problem(Reply):
    """A fault in the input. `field` is its path in the request, such as "first.a"."""

    field: str | None
    message: str
    fix: Fix | None


def problems(error: InputError) -> list[Problem]:
    """List a problem for each fault."""
    if isinstance(error, InputErrors):
        return [problem for each in error.errors for problem in problems(each)]
    fix = Fix(error.fix_label, dict(error.fix)) if error.fix and error.fix_label else None
    return [Problem(error.field, str(error), fix)]
