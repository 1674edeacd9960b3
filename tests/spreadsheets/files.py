"""Sample files, and files made on the spot."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from tournaments.spreadsheets.reading import FaultyFile

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Lapa {number}")
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def faults_of(call, *args):
    with pytest.raises(FaultyFile) as caught:
        call(*args)
    return [str(fault) for fault in caught.value.faults]
