"""Rows of a list whose counts can be read in two ways."""

import re
from collections import Counter

from youden.language import t
from youden.reading import cells, vocabulary
from youden.reading.cells import Cell
from youden.reading.doubts import DoubtLog
from youden.reading.files.sheet import Sheet
from youden.reading.lists.columns import ListColumns
from youden.reading.numbers import quoted

_GROUPED = re.compile(r"[1-9]\d{0,2}[.,](\d{3})")
_YEAR_OR_ACCESSION = re.compile(r"(19|20)\d\d|\d{7,}")


def shifted_rows(
    sheet: Sheet, layout: ListColumns, rows: dict[int, list[Cell]], doubt_log: DoubtLog
) -> list[int]:
    """Find rows to leave out. A comma in a name or a count pushes the last count one column on."""
    after = max(layout.counts) + 1
    if not layout.headed or after >= layout.width:
        return []
    following = {number: cells.text(row[after]) for number, row in rows.items()}
    digits = {
        number: text for number, text in following.items() if re.fullmatch("[0-9]{1,12}", text)
    }
    usual, times = len(digits) > max(1, len(rows) / 2), Counter(digits.values())

    def belongs(text: str) -> bool:
        if after != layout.cohort:
            return usual or bool(vocabulary.NUMERIC.fullmatch(cells.words(sheet.headings[after])))
        numbering = int(text) <= max(9, len(rows)) and len(text) == len(str(int(text)))
        return (usual or times[text] > 1) and bool(numbering or _YEAR_OR_ACCESSION.fullmatch(text))

    def leaves_out(number: int, subject: str) -> bool:
        question = t(
            "Row {row} has a number, {text}, after its four counts. A comma in its name or in a "
            "count would shift them: put quotes around such a cell.",
            row=number,
            text=quoted(digits[number]),
        )
        answers = {"keep": t("Every cell is in its right column"), "drop": t("Leave out such rows")}
        return doubt_log.ask("uneven-rows", question, answers, subject=subject) == "drop"

    odd = [number for number, text in digits.items() if not belongs(text)]
    if len(odd) > 3:
        return odd if leaves_out(odd[0], "") else []
    return [number for number in odd if leaves_out(number, ",".join(map(cells.text, rows[number])))]


def without_decimals(number: int, counts: list[Cell], doubt_log: DoubtLog) -> list[Cell]:
    """Ask whether counts such as 61.000 are thousands, or were printed with three decimals."""
    texts = [text for text in map(cells.text, counts) if text.strip("0.,")]
    groups = {text: found[1] for text in texts if (found := _GROUPED.fullmatch(text))}
    if set(groups.values()) != {"000"} or sum(map(groups.__contains__, texts)) < min(2, len(texts)):
        return counts
    example = next(iter(groups))
    own, other = ("point", "comma") if "." in example else ("comma", "point")
    small, large = example[:-4], f"{example[:-4]}000"
    if not any(doubt.topic == "decimal" for doubt in doubt_log.doubts):
        question = t(
            "Row {row} has counts such as {text}. Is that {small} or {large}?",
            row=number,
            text=quoted(example),
            small=small,
            large=large,
        )
        doubt_log.ask("decimal", question, {own: small, other: large})
    if doubt_log.given("decimal") == other:
        return counts
    return [text[:-4] if (text := cells.text(cell)) in groups else cell for cell in counts]
