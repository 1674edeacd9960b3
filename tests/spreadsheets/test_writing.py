import csv
import io
from decimal import Decimal

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from tournaments.spreadsheets.columns import NAME, PAID, PHONE
from tournaments.spreadsheets.escaping import escape, unescape
from tournaments.spreadsheets.headings import Layout
from tournaments.spreadsheets.options import Options
from tournaments.spreadsheets.reading import read
from tournaments.spreadsheets.writing import Export, write

TEXTS = ["=1+1", "@Anna", "-Biel", "+371 20000001", "0034600", "'=x", "'t Hooft", "a;=1", "l·l ģ"]
EXPORT = Export([NAME, PHONE], [[text, text] for text in TEXTS], [])


@given(st.text("'\"=+-@;, 1a", max_size=8))
def test_escaping_can_always_be_undone(text):
    assert unescape(escape(text)) == text


@pytest.mark.parametrize("separator", ",;")
def test_no_csv_cell_is_a_formula_or_a_number_whichever_separator_excel_expects(separator):
    lines = io.StringIO(write(EXPORT, "csv").decode("utf-8-sig"))
    starts = {cell[0] for row in csv.reader(lines, delimiter=separator) for cell in row}
    assert starts.isdisjoint("=+-@0123456789")


def test_a_workbook_holds_users_text_as_text():
    sheet = load_workbook(io.BytesIO(write(EXPORT, "xlsx"))).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s"}
    assert [sheet["A2"].value, sheet["B5"].value] == ["=1+1", "+371 20000001"]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_text_comes_back_unchanged(file_format):
    sheet = read(write(EXPORT, file_format), Layout([NAME, PHONE]), Options())
    assert [row[NAME] for row in sheet.rows] == [row[PHONE] for row in sheet.rows] == TEXTS


def test_a_csv_file_suits_the_excel_of_the_readers_language():
    export = Export([NAME, PAID], [["Līga", Decimal("2.50")]], [])
    assert write(export, "csv") == "\ufeffname,paid\r\nLīga,2.50\r\n".encode()
    with translation.override("lv"):
        assert write(export, "csv") == "\ufeffVārds;Samaksāts\r\nLīga;2,50\r\n".encode()
