"""Reads from the XML of an xlsx or ods file what calamine does not tell.

calamine reads a formula that was never calculated as 0 or blank, and an error in an ods file as 0.
It gives no formats, nor an ods file's merged cells, and it holds a sheet's whole rectangle in
memory. Parsing a sheet again takes longer than all of that, so a search of its bytes first shows
whether there can be anything to find.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from youden.reading.files.book import UNCALCULATED, check_size, letters

# A rectangle is too sparse above this many cells, if it has more of them than the XML has bytes.
_ROOMY_CELLS = 3_000_000
_ODS_CONTENT = "content.xml"
_TABLE, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office")
)
_ODS_ERROR = re.compile(r"#\D.*[!?AD]|Err:\d+")
_LITERAL = re.compile(r'".*?"|\\.')  # In a number's format.


class Span(NamedTuple):
    """Rows of one column, counted from 0, that hold `text`; or else what the top one holds."""

    top: int
    bottom: int
    column: int
    text: str = ""


class Corrections(NamedTuple):
    """What to mend in a sheet. A `far_cell` lies so far out that it would not fit in memory."""

    spans: list[Span]
    far_cell: str = ""


def open_package(data: bytes) -> "Xlsx | Ods":
    archive = zipfile.ZipFile(io.BytesIO(data))
    check_size(sum(part.file_size for part in archive.infolist()))
    return Ods(archive) if _ODS_CONTENT in archive.namelist() else Xlsx(archive)


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, book = archive, _tree(archive, "xl/workbook.xml")
        links = _tree(archive, "xl/_rels/workbook.xml.rels")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self._parts = {
            sheet.get("name"): target[1:] if target.startswith("/") else f"xl/{target}"
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for name, link in sheet.items()
            if name.endswith("}id") and (target := targets.get(link, ""))
        }
        # Plain files carry this mark too, but a program that has calculated a file drops it.
        marks = (settings.get("fullCalcOnLoad") for settings in book.iterfind("{*}calcPr"))
        self._awaits_calculation = not {"1", "true"}.isdisjoint(marks)

    def corrections(self, sheet: str) -> Corrections:
        """Find formulas that were never calculated, which leave no result or 0 for each."""
        xml = _read(self._archive, self._parts.get(sheet, ""))
        if not xml or not (self._may_lack_results(xml) or _may_be_sparse(xml)):
            return Corrections([])
        filled, blank, zero, calculated = _Extent(), [], [], not self._awaits_calculation
        for row, column, cell in _xlsx_cells(xml):
            if len(cell):
                filled.add(row, column)
            if len(cell) and cell[0].tag == cell.tag[:-1] + "f":
                result = cell.findtext(cell.tag[:-1] + "v")
                if result == "0":
                    zero.append(Span(row, row, column, UNCALCULATED))
                elif result:
                    calculated = True
                elif cell.get("t") != "str":  # A formula's result may be the empty text.
                    blank.append(Span(row, row, column, UNCALCULATED))
        return Corrections(blank if calculated else blank + zero, filled.far_cell(len(xml)))

    def shows_percent(self, sheet: str, column: int) -> bool:
        """Say whether every number in a column is formatted in percent."""
        styles = _tree(self._archive, "xl/styles.xml")
        formats = {"9", "10"} | {
            form.get("numFmtId", "")
            for form in styles.iterfind("{*}numFmts/{*}numFmt")
            if "%" in _LITERAL.sub("", form.get("formatCode", ""))
        }
        used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        percent = {str(n) for n, style in used if style.get("numFmtId") in formats}
        cells = _xlsx_cells(_read(self._archive, self._parts.get(sheet, "")) or b"<none/>")
        numbers = (x for _, at, x in cells if at == column and len(x) and x.get("t", "n") == "n")
        found = {cell.get("s", "0") for cell in numbers}
        return bool(found) and found <= percent

    def _may_lack_results(self, xml: bytes) -> bool:
        if b"<sheetData" not in xml:  # Its tags have a prefix, as .NET's libraries write them.
            return b":f>" in xml or b":f " in xml
        formulas = xml.count(b"<f>") + xml.count(b"<f ")
        if not formulas:
            return False
        results, zeros = (xml.count(b"</f>" + x) + xml.count(b"/>" + x) for x in (b"<v>", b"<v>0<"))
        blanks = b"<v></v>" in xml
        return results != formulas or blanks or (self._awaits_calculation and zeros == results)


class Ods:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def corrections(self, sheet: str) -> Corrections:
        xml = self._archive.read(_ODS_CONTENT)
        gap = re.search(rb'rows-repeated="\d{4}', xml)
        may_be_sparse = gap and gap.start() < xml.rfind(b"value-type")
        if not (may_be_sparse or any(sign in xml for sign in (b">#", b">Err:", b"rows-spanned"))):
            return Corrections([])
        filled, spans = _Extent(), list[Span]()
        for row, column, cell, height in _ods_cells(xml, sheet):
            filled.add(row, column)
            text = "".join(cell.itertext()).strip()
            error = text if _ODS_ERROR.fullmatch(text) else ""
            merged = _times(cell, "rows-spanned")
            if error or merged > 1:
                columns = range(column, column + min(_times(cell, "columns-repeated"), 16_384))
                spans += (Span(row, row + max(height, merged) - 1, n, error) for n in columns)
        return Corrections(spans, filled.far_cell(len(xml)))

    def shows_percent(self, sheet: str, column: int) -> bool:
        cells = _ods_cells(self._archive.read(_ODS_CONTENT), sheet)
        kinds = {cell.get(_OFFICE + "value-type") for _, at, cell, _ in cells if at == column}
        return "percentage" in kinds and "float" not in kinds


class _Extent:
    """The lowest and the rightmost of the cells added, which come row by row."""

    lowest = rightmost = (0, 0)

    def add(self, row: int, column: int) -> None:
        self.lowest = row, column
        if column > self.rightmost[1]:
            self.rightmost = self.lowest

    def far_cell(self, xml_bytes: int) -> str:
        height, width = self.lowest[0] + 1, self.rightmost[1] + 1
        row, column = self.rightmost if width > 702 else self.lowest
        return f"{letters(column)}{row + 1}" * (height * width > max(_ROOMY_CELLS, xml_bytes))


def _may_be_sparse(xml: bytes) -> bool:
    """Bound the rectangle by the last row's number and the longest name of a column."""
    last = xml[xml.rfind(b'row r="') :][7:15].partition(b'"')[0]
    columns = max(_ROOMY_CELLS, len(xml)) / (int(last) + 1 if last.isdigit() else 1)
    too_wide = rb' r="[A-Z]{%d}' % (1 + (columns >= 26) + (columns >= 702))
    return columns < 16_384 and re.search(too_wide, xml) is not None


def _xlsx_cells(xml: bytes) -> Iterator[tuple[int, int, Element]]:
    """Give each cell with its row and column.

    A row or a cell with no address follows the one before it.
    """
    row, places = -1, dict[str, int]()
    for _, element in iterparse(io.BytesIO(xml)):
        if element.tag.endswith("row"):
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                if (name := cell.get("r", "").rstrip("0123456789")) not in places:
                    places[name] = sum((ord(x) - 64) * 26**n for n, x in enumerate(name[::-1])) - 1
                column = places[name] if name else column + 1
                yield row, column, cell
            element.clear()


def _ods_cells(xml: bytes, sheet: str) -> Iterator[tuple[int, int, Element, int]]:
    """Give each filled cell of a sheet, with how many times its row is repeated."""
    row, inside = 0, False
    for event, element in iterparse(io.BytesIO(xml), ("start", "end")):
        if element.tag == _TABLE + "table":
            inside = event == "start" and element.get(_TABLE + "name") == sheet
        elif element.tag == _TABLE + "table-row" and event == "end":
            column, height = 0, _times(element, "rows-repeated")
            for cell in element if inside else ():
                if len(cell) or cell.get(_OFFICE + "value-type"):
                    yield row, column, cell, height
                column += _times(cell, "columns-repeated")
            row += height * inside
            element.clear()


def _times(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))


def _tree(archive: zipfile.ZipFile, part: str) -> Element:
    return fromstring(_read(archive, part) or b"<none/>")


def _read(archive: zipfile.ZipFile, part: str) -> bytes:
    return archive.read(part) if part in archive.namelist() else b""
