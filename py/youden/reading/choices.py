"""All that a user says about how a table is read. It holds no patient's data."""

from typing import Literal

from msgspec import Struct

Topic = Literal[
    "blank-status",
    "code",
    "count",
    "decimal",
    "limits",
    "order",
    "other-text",
    "quotes",
    "repeats",
    "summary-rows",
    "uneven-rows",
    "units",
]
# In the value of an "order": between one grade and the next, and between spellings of one grade.
NEXT_GRADE, SAME_GRADE = "\n", "\t"


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """The answer to a doubt. With no `column` or `subject`, it holds for every one."""

    topic: Topic
    value: str
    column: str = ""
    subject: str = ""


class ReadingChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """The user's choices of sheet, header and encoding, and the answers to doubts.

    `header` is a row's number as typed, and 0 for none. Choices `from_command` were made without
    seeing the table: the columns find the sheet and header, and a stray answer is refused.
    """

    sheet: str = ""
    header: str = ""
    encoding: str = ""
    answers: tuple[Ruling, ...] = ()
    from_command: bool = False


class PatientColumns(Struct, frozen=True, forbid_unknown_fields=True):
    """Which columns hold the diagnosis and the results.

    `diseased` and `healthy` are labels of the `status` column. `labelled` are read as labels. With
    no `status` they name columns, which hold each group's values or, beside `markers` or
    `labelled`, how many of each group had a row's results.
    """

    status: str = ""
    diseased: tuple[str, ...] = ()
    healthy: tuple[str, ...] = ()
    markers: tuple[str, ...] = ()
    labelled: tuple[str, ...] = ()
