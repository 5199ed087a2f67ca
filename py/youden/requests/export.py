"""Tables as CSV for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from youden.requests.form import Raw, Result

# A spreadsheet starts a formula at these signs, also after a mark that it may take as a separator.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


def table(raw: Raw) -> Result:
    return {"csv": as_csv(raw["rows"])}


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Numbers stay numbers, and an apostrophe keeps users' text from becoming a formula."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()
