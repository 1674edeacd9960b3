"""The PDF files themselves, read back."""

import io
import os
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.knockout.samples import finished_event, seated_event
from tests.people import ORGANISER, client_as, standings
from tests.printing.samples import pages_of
from tests.publicity.samples import dress
from tests.registration.samples import add_players, make_event
from tests.seasons.samples import a_played_season, a_table
from tournaments.knockout.services import departures
from tournaments.printing import pdf
from tournaments.publicity import services
from tournaments.registration.services import cash, ledger

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("pango")]

NAMES = ["Ģirts Ķēniņš", "Ilze Ļūļēna", "Marcel·lí Llorenç", "<b>Dídac</b> & Co"]
LONGEST = "Maria del Carme Puigdomènech " * 3 + "de Vilatorta"


@pytest.mark.parametrize(
    ("address", "sheets"),
    [
        ("/competitions/cup/papers/door-list/", 2),
        ("/competitions/cup/papers/results/", 1),
        ("/competitions/cup/papers/diplomas/", 4),
        ("/events/cup/papers/seating/1/", 2),
        ("/events/cup/papers/sheets/1/", 1),
    ],
)
def test_latvian_and_catalan_letters_are_intact(address, sheets):
    pages = pages_of(client_as(finished_event(NAMES), "organiser").get(address))
    assert len(pages) == sheets
    assert all(name in " ".join(pages) for name in NAMES)


def test_a_table_with_the_longest_names_still_fits_one_sheet():
    event = seated_event([f"{LONGEST}{n}" for n in range(7)], name="Cūku turnīrs " * 9)
    (page,) = pages_of(client_as(event, "referee").get("/events/cup/papers/sheets/1/"))
    assert "Places in the next stage: 6" in page


def test_the_papers_of_a_desk_each_fill_one_sheet():
    event = make_event()
    payment = ledger.take_fee(
        event, ORGANISER, add_players(event, NAMES)[0].pk, event.desks.last().pk
    )
    client = client_as(event, "desk", payment.desk)
    (receipt,) = pages_of(client.get(f"/events/cup/papers/receipts/{payment.pk}/"))
    assert all(fact in receipt for fact in ("Receipt 1", "2.00 Ls", "Ģirts Ķēniņš", "Upe"))
    for name in ("sign-up", "blank-receipts"):
        (page,) = pages_of(client.get(f"/competitions/cup/papers/{name}/"))
        assert "Upe" in page


def test_a_seasons_papers_each_fill_one_sheet():
    season = a_played_season()
    client = client_as(season, "scorer")
    (table,) = pages_of(client.get("/competitions/club/papers/standings/"))
    assert "3 Anna 14 3 4.67 1" in table
    assert "Marcel·lí" in table
    (sheet,) = pages_of(client.get(f"/seasons/club/papers/games/{a_table(season, 7).pk}/"))
    assert "Q♠" in sheet


def test_a_paper_reads_no_file_but_its_own_assets(tmp_path):
    sheet = tmp_path / "other.css"
    sheet.write_text("p::after { content: 'leaked' }")
    links = [sheet.as_uri(), f"/static/printing/{os.path.relpath(sheet, pdf.ASSETS)}"]
    html = "".join(f'<link rel="stylesheet" href="{link}">' for link in links) + "<p>Anna</p>"
    assert PdfReader(io.BytesIO(pdf.render([html]))).pages[0].extract_text() == "Anna"


def test_weasyprint_is_not_imported_until_a_paper_is_wanted():
    script = (
        "import sys, django; django.setup(); import cccj.urls; print('weasyprint' in sys.modules)"
    )
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    answer = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert answer == "False\n"


@pytest.mark.parametrize("is_dressed", [False, True])
def test_a_poster_is_one_sheet_in_either_size_and_each_desk_has_a_tent(is_dressed):
    event = make_event(name=LONGEST if is_dressed else "Kauss")
    if is_dressed:
        dress(event, sponsors=12)
        services.write(event, ORGANISER, {("description", "en"): "Long. " * 600}, {})
        services.write(event, ORGANISER, {("prizes", "en"): "A ham\n" * 600}, {})
    client, root = client_as(event, "organiser"), "/competitions/cup/papers/"
    for name, size in (("poster", (595, 842)), ("poster-a3", (842, 1191))):
        (page,) = PdfReader(io.BytesIO(client.get(f"{root}{name}/").content)).pages
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert bool(page.images) == is_dressed
        assert "testserver/events/cup/" in page.extract_text()
    tents = pages_of(client.get(f"{root}table-tents/"))
    assert [desk.name in tent for desk, tent in zip(event.desks.all(), tents, strict=True)] == [
        1
    ] * 3


def test_the_cash_report_numbers_all_its_pages():
    event = make_event()
    for entry in add_players(event, 24):
        line = ledger.take_fee(event, ORGANISER, entry.pk, event.desks.first().pk)
        cash.hand_over(event, ORGANISER, line.desk_id, line.amount, line.amount, "A note. " * 25)
    pages = pages_of(client_as(event, "organiser").get("/competitions/cup/papers/cash/"))
    numbers = [re.search(r"(?<![/\d])(\d+) ?/ ?(\d+)(?![/\d])", page).groups() for page in pages]
    assert numbers == [(str(n), str(len(pages))) for n in range(1, len(pages) + 1)]


def test_a_diploma_counts_the_players_as_the_results_do():
    event = finished_event(10)
    cheat = event.entries.get(name=standings(event)[-1]["player"])
    departures.disqualify(event, ORGANISER, cheat.number, "Marked cards")
    pages = pages_of(client_as(event, "organiser").get("/competitions/cup/papers/diplomas/"))
    assert (len(standings(event)), "among 10 players" in pages[0]) == (10, True)
