import io
import unicodedata
import zipfile

import pytest

from tests.people import refused
from tests.spreadsheets.files import faults_of, workbook
from tournaments.spreadsheets import entry_rows, results
from tournaments.spreadsheets.columns import DESK, NAME, PHONE
from tournaments.spreadsheets.reading import read

CLEAN = "name,desk\nJānis Bērziņš,Pastnieka māja\nĢirts Ķēniņš,Upe\n"
ROWS = [("Jānis Bērziņš", "Pastnieka māja"), ("Ģirts Ķēniņš", "Upe")]


def sheet_of(data):
    return read(data.encode() if isinstance(data, str) else data, [NAME, DESK, PHONE], [[NAME]])


def rows_of(data):
    sheet = sheet_of(data)
    sheet.refuse_if_faulty()
    return [(row[NAME], row[DESK]) for row in sheet.rows]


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
    assert [row.number for row in sheet_of('Title\n\nname,desk\n"A\nB",x\n\nC,y').rows] == [4, 6]


def test_a_phone_that_excel_took_for_a_number_keeps_its_digits():
    sheet = sheet_of(workbook([["name", "phone"], ["Anna", 37120000001.0]]))
    assert sheet.rows[0][PHONE] == "37120000001"


def test_what_was_passed_over_is_noted():
    sheet = sheet_of(workbook([["name", "age"], ["Anna", 3], ["Total", 3]], [["name"], ["Biel"]]))
    assert sheet.notes == [
        "Columns that were not read: age",
        "Only one sheet of the workbook was read: Lapa 1.",
        "Row 3 holds totals, and was left out.",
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
        sheet_of(data)


def test_twenty_thousand_rows_are_read():
    assert len(sheet_of("Title\nname\n" + "Anna\n" * 20_000).rows) == 20_000


def test_a_workbook_that_unpacks_to_over_50_mb_is_refused():
    packed = io.BytesIO(workbook([["name"], ["Anna"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/photo.bmp", bytes(50 * 2**20))
    with refused("file-too-large") as caught:
        sheet_of(packed.getvalue())
    assert "50 MB" in caught.value.message


@pytest.mark.parametrize("columns", [entry_rows.COLUMNS, results.COLUMNS])
def test_no_heading_could_mean_two_columns(columns):
    words = [word for column in columns for word in set(column.keywords)]
    assert len(words) == len(set(words))
