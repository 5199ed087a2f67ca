"""Files as people save them. Expected values are read off each table by eye."""

import datetime
import io
import random
import zipfile

import pandas as pd
import pytest
import xlwt

from support import SAMPLES, ask
from table_files import groups, patients, refusal, repacked, table, workbook
from youden.language import Locale, in_language
from youden.reading.files import book
from youden.reading.files.opening import open_bytes
from youden.reading.files.sheet import find_sheet
from youden.wording.reading import record_lines

STUDY = "--status Diagnóstico --diseased sim --marker 'PSA µg/L'"
CLEAN = (SAMPLES / "clean.csv").read_text("utf-8")
ROWS = [line.split(",") for line in CLEAN.split()[2:]]
VALUES = tuple([float(x) for s, x in ROWS if (s == "sim") == ill] for ill in (True, False))
SMALL = [["s", "x"], ["D", 4], ["D", 5], ["H", 1], ["H", 2]]


def assert_is_the_study(content, options=""):
    assert groups(content, options, STUDY) == VALUES


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_sample(sample):
    assert_is_the_study(sample.read_bytes())
    assert find_sheet(open_bytes(sample.read_bytes()), "").columns == ["Diagnóstico", "PSA µg/L"]
    with in_language(Locale("en", ",", ".")):
        assert_is_the_study(sample.read_bytes())


def lines(heading, row):
    return "\n".join([heading, *(row.format(n=n, s=s, x=x) for n, (s, x) in enumerate(ROWS, 1))])


HEADER, BODY = CLEAN.split("\n", 1)
FORMS = {
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "bars": CLEAN.replace(",", " | "),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "titles with commas": "Estudo, 2020\nLab A, Lab B\n\n"
    + CLEAN.replace(",", ";").replace(".", ","),
    "a title as wide as the table": "Estudo,PSA\n,\n" + CLEAN,
    "quoted decimal commas": "Diagnóstico,PSA µg/L\n"
    + "\n".join(f'{s},"{x.replace(".", ",")}"' for s, x in ROWS),
    "notes with semicolons": lines(f"{HEADER},nota", "{s},{x},a;b"),
    "an index column": lines(f",{HEADER}", "{n},{s},{x}"),
    "R's row names": lines('"Diagnóstico" "PSA µg/L"', '"{n}" "{s}" {x}'),
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,\n",
    "percent signs": lines(HEADER, "{s},{x}%"),
    "decomposed accents": CLEAN.replace("ó", "o\u0301").replace("µ", "μ"),
    "symbols that look like Windows text": CLEAN.replace("não", "≥ é±"),
    "sodium": lines(f"{HEADER},Na", "{s},{x},140"),
    "a row of units": f"{HEADER}\n(sim/não),ng/mL\n{BODY}",
    "Markdown": f"```\n| {HEADER} |\n|---,--:|\n".replace(",", " | ")
    + lines("", "| {s} | {x} |")
    + "\n```",
    "the header again": CLEAN.replace("\nnão", f"\n{HEADER}\nnão", 1),
    "a total and a footnote": CLEAN.strip() + "\nTotal,61.7\n\nFonte: laboratório central",
}


@pytest.mark.parametrize("form", FORMS)
def test_other_ways_to_save_it(form):
    assert_is_the_study(FORMS[form])
    found = ask("data.preview", source={"text": FORMS[form]})  # With no names to go by.
    names = [column["name"] for column in found["columns"]]
    assert any(name.startswith("Diagn") for name in names)


@pytest.mark.parametrize(
    "content",
    [
        "Sepsis,lactate\nsepsis,4\ncontrol,1\nsepsis,5",
        "Sepsis,lactate\ncontrol,haemolysed\nsepsis,4\ncontrol,1",
        "status,lactate\nsepsis,#DIV/0!\ncontrol,4\ncontrol,1",
        "age,lactate\nyears,mmol/L\n50,4\n61,1",
        "patient,smear\nAnn,pos\nBob,neg\nEve,pos\nIan,neg\nKim,lost",
    ],
)
def test_the_first_row_is_the_header(content):
    assert ask("data.preview", source={"text": content})["header"] == 1


@pytest.mark.parametrize(("first", "others"), [("pos,ill", 30), ("blue,D", 25)])
def test_a_first_patient_with_rare_labels_is_no_header(first, others):
    content = "\n".join(["strip,s", first, *["neg,H"] * others, "blue,D"])
    columns = {"status": "s", "diseased": ["D"], "healthy": ["H"], "labelled": ["strip"]}
    assert ask("data.patients", source={"text": content}, columns=columns)["ready"]


def test_a_header_far_down():
    def after(titles):
        return "".join(f"Instrument log, line {n}\n" for n in range(titles)) + table("4", "1", ",")

    assert groups(after(300)) == ([4], [1])
    assert "--header ROW" in refusal(after(6_000))
    assert groups(after(6_000), "--header 6001") == ([4], [1])


def test_how_it_was_read():
    content = "s;x\nD;4,5\nD;NA\nH;<0,1\nH;2\n;7\nunsure;3\nMédia;4".encode("cp1252")
    assert record_lines(patients(content, "--healthy H").record) == [
        "Rows used: 4 of 7. Left out: units, notes or summaries (1); another diagnosis (1); "
        "no status (1).",
        "Headings: row 1. Encoding: Windows-1252. Decimal mark: comma.",
        "“x” runs from <0,1 to 4.5 (values: 3; missing: 1).",
    ]


def test_short_tables_in_each_encoding():
    rng, words = (
        random.Random(3),
        ["não", "sí", "µg", "Größe", "plain", "né", "€", "±", "x", "ÇÃO", "ª°"],
    )
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252") * 100:
        text = "\n".join(
            f"{rng.choice(words)};{rng.random():.1f}" for _ in range(rng.randint(1, 5))
        )
        rows = book.filled_rows(open_bytes(text.encode(encoding)), "")
        assert "\n".join(";".join(row) for _, row in rows) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_deep_in_a_large_file(encoding):
    filler = f"D,{'1' * 100}\n" * 60_000
    rows = book.filled_rows(open_bytes(f"s,x\n{filler}são,2\n{filler}".encode(encoding)), "")
    assert (60_002, ["são", "2"]) in rows


def test_another_encoding_is_named():
    content, columns = "s;x\nναι;5\nόχι;1".encode("cp1253"), "--status s --diseased ναι --marker x"
    assert "read as Windows-1252. Name another encoding" in refusal(content, "", columns)
    assert patients(content, "--encoding windows-1253", columns).record.encoding == "Windows-1253"
    assert "not text in UTF-8" in refusal(content, "--encoding utf8", columns)
    assert "No encoding is called “hex”" in refusal(content, "--encoding hex", columns)


@pytest.mark.parametrize(
    ("ill", "well", "separator", "value"),
    [
        ("1,234|2,5", "0,5|1", ";", 1.234),
        ("1,234|2500.5", "987|1", ";", 1234),
        ("1.234|2.500,5", "987|1", ";", 1234),
        ("1.234|5", "1|1", ",", 1.234),
        ("1.234|3.456", "2.234|1.345", "\t", 1.234),
        ("1 234|2000", "987|1", ";", 1234),
        ("−1,5|2", "-3|-2,5", ";", -1.5),
        ("1.2e3|2", "1|1.5", ";", 1200),
    ],
)
def test_the_column_settles_its_decimal_mark(ill, well, separator, value):
    assert groups(table(ill, well, separator))[0][0] == value


def test_other_columns_settle_a_mark_that_cannot_change_the_order():
    assert groups("s;x;y\nD;1,234;0,5\nH;2;1") == ([1.234], [2])
    assert "--decimal" in refusal(table("1.234|2.345", "1.111"))


def ods(rows):
    out = io.BytesIO()
    pd.DataFrame(rows[1:], columns=rows[0]).to_excel(out, engine="odf", index=False)
    return out.getvalue()


def test_xls_and_ods_whatever_their_names():
    rows = [("Diagnóstico", "PSA µg/L"), *((s, float(x)) for s, x in ROWS)]
    old, xls = xlwt.Workbook(), io.BytesIO()
    sheet = old.add_sheet("A")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r + 2, c + 1, cell)
    old.save(xls)
    assert_is_the_study(xls.getvalue())
    assert_is_the_study(ods(rows))


def test_sheets():
    rows = [("Diagnóstico", "PSA µg/L"), *ROWS]
    assert_is_the_study(workbook(Empty=[], Notes=[["Read me"]], Data=rows))
    twice = workbook(Pilot=rows[:5], Main=rows)
    assert "“Pilot”, “Main” all have these columns. Use --sheet" in refusal(twice, "", STUDY)
    assert_is_the_study(twice, "--sheet main")
    hidden = workbook(lambda s: setattr(s, "sheet_state", "hidden"), Raw=rows, Cover=[["Report"]])
    assert "hidden sheet “Raw”. Use --sheet" in refusal(hidden, "", STUDY)
    assert_is_the_study(hidden, "--sheet Raw")


def test_a_merged_cell_belongs_to_each_of_its_rows():
    def merge(sheet):
        sheet.merge_cells("B3:B402")
        sheet.merge_cells("B403:B404")

    rows = [
        [],
        [None, "s", "x"],
        *([None, "D", n] for n in range(400)),
        [None, "H", 1],
        [None, "H", 2],
    ]
    assert groups(workbook(merge, A=rows)) == (list(range(400)), [1, 2])
    spanned = rb'<table:table-cell table:number-rows-spanned="2" \1'
    blanks = ods([["s", "x"], ["D", 4], [None, 5], ["H", 1]])
    merged = repacked(blanks, rb"<table:table-cell ([^>]*><text:p>D<)", spanned)
    assert groups(merged) == ([4, 5], [1])


def test_formulas_that_were_never_calculated():
    blank = workbook(A=[["s", "y", "x"], ["D", 2, 6], ["D", 3, "=B3*3"], ["H", 1, "=B4*3"]])
    zeros = repacked(blank, rb"<v ?/>|<v></v>", b"<v>0</v>")
    prefixed = repacked(blank, rb"<(/?)(sheetData|row|c|f|v|is|t)\b(?!:)", rb"<\1x:\2")
    prefixed = repacked(prefixed, rb'<worksheet xmlns=("[^"]*")', rb"\g<0> xmlns:x=\1")
    quoted = repacked(blank, rb'<c r="(\w+)"><f>', rb"<c\n r='\1' >\n  <f>")
    for content in (blank, zeros, prefixed, quoted):
        assert "Row 3 has a formula that was never calculated. Open" in refusal(content)
        assert groups(content, "", "--status s --diseased D --marker y") == ([2, 3], [1])
    assert "Row 2 has a formula" in refusal(
        workbook(A=[["s", "x"], ["=B!A1", "=B!B1"]], B=[["D", 1]])
    )
    calculated = repacked(zeros, rb"(B3\*3</f>)<v>0", rb"\1<v>9")
    assert groups(calculated) == ([6, 9], [0])
    assert groups(repacked(zeros, rb' fullCalcOnLoad="1"', b"")) == ([6, 0], [0])


@pytest.mark.parametrize("cell", ["#DIV/0!", datetime.date(2020, 5, 2)])
def test_a_workbooks_errors_and_dates_are_named(cell):
    content = workbook(A=[[], ["s", "x"], ["D", 4], ["D", "#N/A"], ["H", cell]])
    assert f"“{cell}” in row 5" in refusal(content)


@pytest.mark.parametrize("error", [b"#VALUE!", b"Err:502", b"#NAME?"])
def test_an_error_in_an_ods_file_is_not_zero(error):
    content = repacked(ods([*SMALL, ["H", 0]]), rb"<text:p>0?<", b"<text:p>%b<" % error)
    assert f"“{error.decode()}” in row 6" in refusal(content)


def test_numbers_too_large_for_their_cells():
    def as_duration(sheet):
        sheet["B4"], sheet["B4"].number_format = 1e14, "[h]:mm"

    assert "Row 4 has a number that is formatted as a date" in refusal(
        workbook(as_duration, A=SMALL)
    )
    assert "“inf” in row 3" in refusal(repacked(workbook(A=SMALL), b"<v>5<", b"<v>1e999<"))


def test_a_cell_formatted_in_percent_holds_a_fraction():
    def in_percent(sheet):
        for (cell,) in sheet["B2:B4"]:
            cell.number_format = "0.0%"

    content = workbook(in_percent, A=[["s", "x"], ["D", 0.35], ["D", "≥57%"], ["H", 0.04]])
    assert groups(content) == ([0.35, 0.57], [0.04])
    assert patients(content).markers[0].value_of("30%", "It") == 0.3


@pytest.mark.parametrize("cell", ["Y900000", "XFD2000"])
def test_a_far_cell_is_refused_before_the_sheet_is_loaded(cell):
    content = workbook(lambda sheet: sheet.__setitem__(cell, " "), A=SMALL)
    assert f"stray cell at {cell}" in refusal(content)


def test_a_far_cell_in_an_ods_file():
    gap = b'<table:table-row table:number-rows-repeated="900000">'
    gap += b"<table:table-cell/></table:table-row>"
    far = b'<table:table-row><table:table-cell table:number-columns-repeated="24"/>'
    far += b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    end = b"</table:table>"
    assert groups(repacked(ods(SMALL), end, gap + end)) == ([4, 5], [1, 2])
    assert "stray cell at Y900006" in refusal(repacked(ods(SMALL), end, gap + far + end))


def test_a_far_format_is_no_cell():
    content = workbook(lambda sheet: setattr(sheet["Y900000"], "number_format", "0.0"), A=SMALL)
    assert groups(content) == ([4, 5], [1, 2])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("s,x\nD,2,5\nH,1,5", "Row 2: It has 3 cells"),
        ("s,x,x\nD,2,1\nH,1,2", "Several columns are called “x”"),
        ("s,y\nD,2\nH,1", "No column is called “x”. The columns are “s”, “y”"),
        ("s,x\n", "no rows"),
        ("", "empty"),
        ("<!DOCTYPE html><table><tr><td>s<td>x</table>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\x03\x04 cut short", "cannot be opened"),
        ("s,x\nD," + "1" * 200_000, "Row 2 has a cell too long"),
        ("s,x\n" + "D,1\n" * 2_100_000, "limit of 2,000,000 rows"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unusable_files_name_the_cause(content, cause):
    assert cause in refusal(content)


def test_a_workbook_is_measured_unpacked(monkeypatch):
    monkeypatch.setattr(book, "MAX_BYTES", 10**6)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2 * 10**6))
    assert "limit of 1 MB, unpacked" in refusal(packed.getvalue())


def test_damage_gives_a_reading_or_a_message():
    rng = random.Random(5)
    pieces = [*',;"\n\t <>%-.:+?', "", "NA", "Mean", "999", "1,200", "D", "neg", "1:40", "mg/L"]
    start = list("id,s,x,n\n1,D,4.5,2\n2,D,7,1\n3,H,1,3\n4,H,<1,1\n")
    for _ in range(400):
        text = start.copy()
        for _ in range(rng.randint(1, 5)):
            text[rng.randrange(len(text))] = rng.choice(pieces)
        source = {"text": "".join(text)}
        columns = {"status": "s", "diseased": ["D"], "markers": ["x"]}
        report = ask("data.patients", source=source, columns=columns)
        assert report["ready"] or report["fault"] or report["doubts"]
        assert {"columns", "problems"} & set(ask("data.preview", source=source))
        assert "ready" in ask("data.listing", source=source)
