"""Sample files, and files made on the spot."""

import io
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.people import ORGANISER
from tournaments.seasons.state.standings import standings
from tournaments.spreadsheets import importing
from tournaments.spreadsheets.offers import offer_for
from tournaments.spreadsheets.options import Options
from tournaments.spreadsheets.worksheet import FaultyFile

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def workbook(*sheets, **named):
    book = Workbook()
    book.remove(book.active)
    for name, rows in ({f"Lapa {n}": rows for n, rows in enumerate(sheets, 1)} | named).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def load(scope, data, dry_run=False, actor=ORGANISER, **options):
    """Imports bytes or text into an event, a season or a club."""
    data = data.encode() if isinstance(data, str) else data
    importer = offer_for(scope).importer
    return importing.run(importer, scope, actor, data, Options(**options), dry_run=dry_run)


def undo(scope):
    importing.undo(scope, ORGANISER, offer_for(scope).importer, importing.last_import(scope).pk)


def points(season):
    return {row.member.full_name: row.points for row in standings(season)}


def faults_of(call, *args, **options):
    with pytest.raises(FaultyFile) as caught:
        call(*args, **options)
    return [str(fault) for fault in caught.value.faults]


def ods(*rows):
    """An OpenDocument spreadsheet of these `table:table-row` elements."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Lapa">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return out.getvalue()


def ods_row(*texts, times=1, attributes=""):
    cell = f'<table:table-cell office:value-type="string"{attributes}>'
    cells = "".join(f"{cell}<text:p>{text}</text:p></table:table-cell>" for text in texts)
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'
