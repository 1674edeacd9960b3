import re
import sys
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.utils import timezone
from pypdf import PdfReader

from games.registry import SHEET_GAMES
from tests.conftest import DESKTOP
from tests.knockout.samples import finished_event, played_cup, seated_event
from tests.people import ORGANISER, client_as, hire
from tests.printing.samples import pages_of
from tests.registration.samples import add_players, make_event
from tests.seasons.samples import a_played_season
from tournaments.core import outbox
from tournaments.core.models import Job
from tournaments.printing import jobs, pdf
from tournaments.printing.catalogue import PAPERS
from tournaments.printing.models import Pack
from tournaments.registration.services.ledger import take_fee

pytestmark = pytest.mark.django_db

BIG_PACK = "/competitions/cup/papers/diplomas-for-all/"
SHEETS = {f"{game}-sheets" for game in SHEET_GAMES}


@pytest.mark.usefixtures("no_pango")
@pytest.mark.parametrize(
    ("build", "role", "names"),
    [
        (seated_event, "desk", {"poster", "poster-a3", "table-tents", "sign-up", "blank-receipts"}),
        (played_cup, "referee", {"door-list", "power-cut", "results", "cup-results"}),
        (a_played_season, "scorer", {*SHEETS, "plain-sheet", "standings", "yearbook"}),
    ],
)
def test_a_role_is_offered_just_the_papers_that_it_may_print(build, role, names):
    competition = build()
    client, root = client_as(competition, role), f"/competitions/{competition.slug}/papers/"
    assert set(re.findall(f'href="{root}([\\w-]+)/"', client.get(root).text)) == names
    every = [name for part in PAPERS[competition.kind].values() for name in part]
    answers = {name: client.get(f"{root}{name}/").status_code for name in every}
    answers.pop("summer-table", None)  # A longer season has none.
    assert answers == {name: 200 if name in names else 403 for name in answers}


@pytest.mark.usefixtures("no_pango")
def test_a_desk_prints_only_its_own_receipts():
    event = make_event()
    own, other, _third = event.desks.all()
    payment = take_fee(event, ORGANISER, add_players(event, 1)[0].pk, own.pk)
    address = f"/events/cup/papers/receipts/{payment.pk}/"
    assert client_as(event, "desk", own).get(address).status_code == 200
    assert client_as(event, "desk", other).get(address).status_code == 403


@pytest.mark.parametrize(("site", "warns"), [("127.0.0.1:8000", True), ("192.168.1.5", False)])
def test_codes_that_no_phone_could_open_get_a_warning(settings, site, warns):
    settings.SITE_URL, settings.PHONES_USE_LOOPBACK = f"http://{site}", False
    page = client_as(make_event(), "organiser").get("/competitions/cup/papers/")
    assert ("Phones cannot reach this site" in page.text) == warns


def test_without_pango_a_paper_is_a_page_to_print_with_a_note(monkeypatch):
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    monkeypatch.setattr(pdf, "is_available", pdf.is_available.__wrapped__)
    page = client_as(finished_event(11), "organiser").get(BIG_PACK)
    assert "install the Pango library" in page.text
    assert page.text.count('class="sheet diploma"') == 11


@pytest.mark.usefixtures("pango")
def test_a_big_pack_is_made_once_by_a_job_that_shows_its_progress(monkeypatch):
    client = client_as(finished_event(11), "organiser")
    address = client.get(BIG_PACK)["Location"]
    assert client.get(BIG_PACK)["Location"] == address
    seen, render = [], pdf.render

    def watched(*args):
        seen.extend(re.findall(r'max="100" value="(\d+)"', client.get(address).text))
        return render(*args)

    monkeypatch.setattr(pdf, "render", watched)
    outbox.run_due()
    assert seen == ["0", "47"]
    assert len(pages_of(client.get(f"{address}?open"))) == 11

    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        outbox.run_due()
    assert not Pack.objects.exists()
    assert "Ask for it again" in client.get(address, follow=True).text


@pytest.mark.usefixtures("pango")
def test_a_long_pack_lets_a_later_and_shorter_one_finish_first():
    event = seated_event(4)
    long, short = (Pack(competition=event, sheets=n, parts=["<p>A</p>"] * n) for n in (6, 2))
    for pack in (long, short):
        jobs.order(pack)
    outbox.run_due()
    long.refresh_from_db()
    short.refresh_from_db()
    assert (short.job_id < long.job_id, len(PdfReader(BytesIO(long.pdf)).pages)) == (True, 6)
    assert not long.made.exists()


@pytest.mark.usefixtures("pango")
def test_a_pack_that_failed_says_so_and_can_be_asked_for_again():
    client = client_as(finished_event(11), "organiser")
    address = client.get(BIG_PACK)["Location"]
    Job.objects.filter(task="make-pack").update(error="MemoryError")
    assert "could not be made" in client.get(address).text
    assert client.get(BIG_PACK)["Location"] != address


@pytest.mark.browser
@pytest.mark.usefixtures("pango")
def test_an_organiser_watches_a_pack_being_made_and_opens_it(visit_as):
    page = visit_as(hire(finished_event(11), "organiser"), DESKTOP)
    page.goto("/competitions/cup/papers/")
    page.get_by_role("link", name="Diplomas for everybody").click()
    page.get_by_role("progressbar").wait_for()
    outbox.run_due()
    link = page.get_by_role("link", name="Open the PDF")
    assert page.request.get(page.url + link.get_attribute("href")).body().startswith(b"%PDF")
