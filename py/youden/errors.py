"""Bad input, described so that the person who entered it can mend it."""

from collections.abc import Mapping


class InputError(ValueError):
    """Input that cannot be answered.

    `field` names the input at fault, where one is. `fix` gives new text for some fields, which
    the page offers behind a button that reads `fix_label`.
    """

    def __init__(
        self,
        message: str,
        field: str | None = None,
        *,
        fix: Mapping[str, str] | None = None,
        fix_label: str | None = None,
    ) -> None:
        super().__init__(message)
        self.field = field
        self.fix = fix
        self.fix_label = fix_label


class InputErrors(InputError):
    """Several faults found at once, so that none hides behind another."""

    def __init__(self, errors: list[InputError]) -> None:
        super().__init__(" ".join(str(error) for error in errors))
        self.errors = errors
