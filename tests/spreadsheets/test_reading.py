import io
import os
import subprocess
import sys
import unicodedata
import zipfile

import pytest
from openpyxl import load_workbook

from tests.people import refused
from tests.spreadsheets.files import faults_of, ods, ods_row, sample, workbook
from tournaments.spreadsheets import entry_rows, season_plan
from tournaments.spreadsheets.columns import DESK, NAME, PHONE, PLAYER
from tournaments.spreadsheets.headings import Layout
from tournaments.spreadsheets.options import Options
from tournaments.spreadsheets.reading import read

CLEAN = "name,desk\nJānis Bērziņš,Pastnieka māja\nĢirts Ķēniņš,Upe\n"
ROWS = [("Jānis Bērziņš", "Pastnieka māja"), ("Ģirts Ķēniņš", "Upe")]


def state_of(data):
    data = data.encode() if isinstance(data, str) else data
    sheet = read(data, Layout([NAME, PLAYER, DESK, PHONE]), Options())
    sheet.check_columns([NAME, PLAYER])
    return sheet


def rows_of(data):
    sheet = state_of(data)
    sheet.refuse_if_faulty()
    return [(row[NAME] or row[PLAYER], row[DESK]) for row in sheet.rows]


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "bars": CLEAN.replace(",", "|"),
    "a sep line": "sep=:\r\n" + CLEAN.replace(",", ":"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "the Baltic code page": CLEAN.encode("cp1257"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": '"Cūkas" turnīrs; dalībnieki\nName:,Kauss\n\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,\n  \n"),
    "stray spaces": CLEAN.replace(",", " ,  ").replace("s B", "s\N{NO-BREAK SPACE} B"),
    "quotes": '"name", "desk"\n"Jānis\nBērziņš", "Pastnieka māja"\n"Ģirts Ķēniņš", "Upe"',
    "Latvian headings": CLEAN.replace("name,desk", "VĀRDS *,Vieta (restorāns)"),
    "Catalan headings": CLEAN.replace("name,desk", "Nom,Punt d’inscripció"),
    "repeated headings": CLEAN.replace("māja\n", "māja\nname,desk\n"),
    "a row of totals": CLEAN + "Kopā:,2\n",
    "a workbook": workbook([["Kauss"], [], [None, "Name", "Desk"], *([None, *r] for r in ROWS)]),
    "XLS": sample("two-names.xls"),
    "ODS": ods(ods_row("Name", "Desk"), *(ods_row(*row) for row in ROWS)),
    "a workbook's second sheet": workbook([["Notes"]], [["Name", "Desk"], *ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(way):
    assert rows_of(SAVED[way]) == ROWS


def test_the_western_code_page_keeps_catalan_letters():
    names = ["Marcel·lí", "Llorenç", "Dídac"]
    assert rows_of("\n".join(["Nom", *names]).encode("cp1252")) == [(name, "") for name in names]


def test_a_list_of_one_column_keeps_its_commas():
    assert rows_of("name\nBērziņš, Jānis\n") == [("Bērziņš, Jānis", "")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [row.number for row in state_of('Title\n\nname,desk\n"A\nB",x\n\nC,y').rows] == [4, 6]


def test_a_phone_that_excel_took_for_a_number_keeps_its_digits():
    sheet = state_of(workbook([["name", "phone"], ["Anna", 37120000001.0]]))
    assert sheet.rows[0][PHONE] == "37120000001"


def test_what_was_passed_over_is_noted():
    sheet = state_of(workbook([["name", "age"], ["Anna", 3], ["Total", 3]], [["name"], ["Biel"]]))
    assert sheet.notes == [
        "Only one sheet of the workbook was read: Lapa 1.",
        "Columns that were not read: age",
        "Left out, as totals, remarks or repeats, or by your choice: 3 (Total, 3).",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('name,desk\nAnna,Upe\n"Biel,Upe\nCarla,Upe', "Row 3: A quotation mark is opened"),
        ("name,desk\nPuig, Anna,Upe\n", "Row 2: There are more cells than headings"),
        ("name,Vārds\nAnna,Biel\n", "Row 1: “name” and “Vārds” mean the same"),
    ],
)
def test_cells_that_may_be_under_the_wrong_heading_are_a_fault(text, fault):
    (found,) = faults_of(rows_of, text)
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \r\n", "empty-file"),
        (b"name,desk\n", "no-rows"),
        (b"Anna,Upe\nBiel,Upe\n", "missing-columns"),
        (bytes(range(256)), "missing-columns"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "unreadable-file"),
        (workbook([["name"], ["Anna"]])[:-200], "unreadable-file"),
        (b'name\n"' + b"x" * 200_000, "unreadable-file"),
        (b"name\n" + b"Anna\n" * 20_001, "too-many-rows"),
        (b"x" * (5 * 2**20 + 1), "file-too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused(data, code):
    with refused(code):
        state_of(data)


def test_twenty_thousand_rows_are_read():
    assert len(state_of("Title\nname\n" + "Anna\n" * 20_000).rows) == 20_000


def test_a_workbook_that_unpacks_to_over_50_mb_is_refused():
    packed = io.BytesIO(workbook([["name"], ["Anna"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/photo.bmp", bytes(50 * 2**20))
    with refused("file-too-large") as caught:
        state_of(packed.getvalue())
    assert "50 MB" in caught.value.message


def test_a_workbook_that_understates_its_unpacked_size_is_refused():
    packed = io.BytesIO(workbook([["name"], ["Anna"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(51 * 2**20))
        archive.infolist()[-1].file_size = 100
    with refused("unreadable-file"):
        state_of(packed.getvalue())


def edited(data, edit):
    book, out = load_workbook(io.BytesIO(data)), io.BytesIO()
    edit(book.worksheets[0])
    book.save(out)
    return out.getvalue()


def with_stray_value(row, column):
    return edited(workbook([["name"], ["Anna"]]), lambda sheet: sheet.cell(row, column, "x"))


def test_a_workbooks_rows_keep_their_numbers_below_empty_ones():
    sheet = state_of(workbook([[], [], [None, "name"], [], [None, "Anna"]]))
    assert [(row.number, row[NAME]) for row in sheet.rows] == [(5, "Anna")]


def test_hidden_and_empty_sheets_are_passed_over():
    data = workbook([["name"], ["Anna"]], [], [["name"], ["Biel"]])
    data = edited(data, lambda sheet: setattr(sheet, "sheet_state", "hidden"))
    assert rows_of(data) == [("Biel", "")]


def test_only_fifty_sheets_and_a_thousand_columns_are_looked_at():
    assert rows_of(workbook([["name", *[None] * 999, "desk"], ["Anna"] * 1001])) == [("Anna", "")]
    with refused("empty-file"):
        state_of(workbook(*[[]] * 50, [["name"], ["Anna"]]))


@pytest.mark.parametrize(
    "data",
    [
        workbook([["name"], ["#N/A"]]),
        ods(ods_row("name"), ods_row("#N/A", attributes=' office:string-value=""')),
    ],
    ids=["XLSX", "ODS"],
)
def test_a_cell_that_shows_an_error_is_not_taken_for_empty(data):
    assert rows_of(data) == [("#N/A", "")]


def test_a_value_far_below_the_table_does_no_harm():
    assert rows_of(with_stray_value(1_048_576, 2)) == [("Anna", "")]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the reader's memory.")
@pytest.mark.parametrize(
    "data",
    [
        with_stray_value(1_048_576, 16_384),
        with_stray_value(1_048_576, 90),
        ods(ods_row("name"), ods_row("x" * 10_000, times=1_000_000)),
    ],
    ids=["the last cell", "94 million cells", "a repeated row"],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(data):
    with refused("file-too-large") as caught:
        state_of(data)
    assert "too many cells" in caught.value.message


def test_a_workbook_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("tournaments.spreadsheets.grids.MAX_SECONDS", 0)
    with refused("file-too-large"):
        state_of(workbook([["name"], ["Anna"]]))


def test_the_file_libraries_are_not_imported_at_start():
    script = (
        "import sys, django; django.setup(); import cccj.urls;"
        "print({'PIL', 'chardet', 'openpyxl', 'python_calamine'} & set(sys.modules))"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    answer = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert answer == "set()\n"


@pytest.mark.parametrize("columns", [entry_rows.COLUMNS, season_plan.COLUMNS])
def test_no_heading_could_mean_two_columns(columns):
    words = [word for column in columns for word in set(column.keywords)]
    assert len(words) == len(set(words))
