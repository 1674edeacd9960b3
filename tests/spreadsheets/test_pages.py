import re
from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from tests.clubs.samples import all_time
from tests.conftest import DESKTOP
from tests.people import client_as, fields_of, go_ahead, hire
from tests.registration.samples import make_event
from tests.scoring.taps import press
from tests.seasons.samples import a_season
from tests.spreadsheets.files import SAMPLES, load, sample, undo, workbook
from tournaments.core import outbox
from tournaments.core.services.clubs import create_club
from tournaments.spreadsheets.models import Upload

pytestmark = pytest.mark.django_db


def send(client, data, url="/events/cup/import/"):
    return client.post(url, {"file": SimpleUploadedFile("list.csv", data)}, follow=True)


def test_a_file_is_previewed_then_imported_once_and_not_kept():
    event = make_event()
    client = client_as(event, "organiser")
    preview = send(client, b"name\n<b>Anna</b>")
    assert "&lt;b&gt;Anna" in preview.text
    assert not event.entries.exists()
    for _press in range(2):
        done = client.post(preview.redirect_chain[-1][0], follow=True)
        assert "New: 1. Already here: 0." in done.text
    assert event.entries.count() == 1
    assert not Upload.objects.get().data


def test_the_preview_names_the_encoding_and_takes_another_for_the_same_upload():
    event = make_event(language="lv")
    client = client_as(event, "organiser")
    preview = send(client, b"name\nLlu\xefsa Puig")
    address = preview.redirect_chain[-1][0]
    assert "Lluļsa Puig" in preview.text
    assert "Encoding: Baltic (Windows-1257)" in preview.text
    assert 'href="?encoding=cp1252"' in preview.text
    refusal = client.get(f"{address}?encoding=utf-8").text
    assert "not in the encoding utf-8" in refusal
    assert 'href="?encoding=cp1252"' in refusal
    client.post(f"{address}?encoding=cp1252")
    assert event.entries.get().name == "Lluïsa Puig"


def test_a_file_that_was_never_imported_is_forgotten_after_an_hour():
    client = client_as(make_event(), "organiser")
    address = send(client, sample("entrants.csv")).redirect_chain[-1][0]
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        outbox.run_due()
    assert not Upload.objects.exists()
    assert "Choose it again" in client.post(address, follow=True).text


def test_a_file_too_large_is_refused_before_it_is_kept():
    page = send(client_as(make_event(), "organiser"), bytes(5 * 2**20 + 1))
    assert "larger than 5 MB" in page.text
    assert not Upload.objects.exists()


def test_one_organiser_cannot_open_anothers_file():
    address = send(client_as(make_event(), "organiser"), b"name\nAnna").redirect_chain[-1][0]
    stranger = client_as(make_event("other"), "organiser")
    assert "Anna" not in stranger.get(address.replace("/cup/", "/other/"), follow=True).text


@pytest.mark.parametrize(
    ("build", "url", "file", "words"),
    [
        (make_event, "/events/cup/import/", "entrants.csv", ["Import an entry list", "Libava"]),
        (a_season, "/seasons/club/import/", "results-2004.csv", ["Import results", "Carla"]),
    ],
)
def test_each_kind_of_competition_has_its_own_import(build, url, file, words):
    client = client_as(build(), "organiser")
    start, preview = client.get(url), send(client, sample(file), url)
    assert all(word in page.text for word in words for page in (start, preview))
    done = client.post(preview.redirect_chain[-1][0], follow=True)
    assert "The file has been imported." in done.text


def test_a_download_is_named_after_its_event():
    client = client_as(make_event(), "organiser")
    response = client.get("/events/cup/entrants.xlsx")
    assert response["Content-Disposition"] == 'attachment; filename="cup-entrants.xlsx"'
    assert client.get("/events/cup/entrants.pdf").status_code == 404


@pytest.mark.browser
def test_an_organiser_answers_a_files_questions_and_imports_it(visit_as, tmp_path):
    event, path = make_event(capacity=1), tmp_path / "list.csv"
    path.write_text("name,date\nAnna,01/02/2026\nBiel,02/01/2026")
    page = visit_as(hire(event, "organiser"), DESKTOP)
    page.goto("/events/cup/import/")
    page.get_by_label("File").set_input_files(path)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("link", name="The day comes first").click()
    page.get_by_role("link", name="Put the rest on the waiting list").click()
    page.get_by_role("button", name="Import").click()
    page.get_by_text("The file has been imported.").wait_for()
    assert event.entries.waiting().get().name == "Anna"


@pytest.mark.browser
def test_an_organiser_sees_the_new_members_before_importing_results(visit_as):
    season = a_season()
    page = visit_as(hire(season, "organiser"))
    page.goto("/seasons/club/import/")
    page.get_by_label("File").set_input_files(SAMPLES / "results-2004.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("New members: Anna, Biel, Carla, Dídac.").wait_for()
    assert not season.members.exists()
    page.get_by_role("button", name="Import").click()
    page.get_by_text("New: 8. Already here: 0.").wait_for()
    assert season.members.count() == 4


def choose(client, page, button="look", **typed):
    """Sets controls of a preview, whose names have colons for the underscores here."""
    form = fields_of(page) | {name.replace("_", ":"): value for name, value in typed.items()}
    return client.post(page.request["PATH_INFO"], form | {button: "1"}, follow=True)


def test_columns_rows_and_a_cell_are_put_right_in_the_preview_and_the_columns_are_remembered():
    event = make_event()
    client = client_as(event, "organiser")
    text = "Kas;Kur;E-pasts\nAnna;Upe;anna at home\nJordi Total;Upe;\nBiel;Upe;;;x"
    page = client.post("/events/cup/import/", {"text": text}, follow=True)
    assert "No column is known to hold" in page.text
    page = choose(client, page, column_0_="player", column_1_="desk")
    assert "is not an email address" in page.text
    page = choose(client, page, row_3_="read", row_4_="leave", **{"mend_2.2_": "a@example.org"})
    assert "The file has been imported" in choose(client, page, "import").text
    assert list(event.entries.values_list("name", "email", "desk__name").order_by("number")) == [
        ("Anna", "a@example.org", "Upe"),
        ("Jordi Total", "", "Upe"),
    ]
    assert "New: 1." in send(client, b"Kas;Kur;E-pasts\nCarla;Upe;").text
    stranger = client_as(make_event("other"), "organiser")
    assert "Say which" in send(stranger, b"Kas;Kur;E-pasts\nA;Upe;", "/events/other/import/").text


def test_only_what_the_preview_showed_is_imported():
    event = make_event()
    client = client_as(event, "organiser")
    stale = send(client, b"name,paid\nAnna,yes")
    choose(client, client.get(stale.request["PATH_INFO"]), money="leave")
    again = choose(client, stale, "import")
    assert ("Look at it once more" in again.text, event.entries.count()) == (True, 0)
    choose(client, again, "import")
    assert (event.entries.count(), event.payments.count()) == (1, 0)


def test_an_import_is_undone_once_after_a_preview():
    event = make_event()
    client = client_as(event, "organiser")
    for data in (b"name\nAnna", b"name,paid\nBiel,yes"):
        choose(client, send(client, data), "import")
    address = re.search(r'action="(.*?/undo/)"', client.get("/events/cup/import/").text)[1]
    preview = client.post(address)
    assert "Entries to delete: 1. To put back: 0. Out of the tills: 2.00" in preview.text
    go_ahead(client, preview)
    assert "only once" in client.post(address, follow=True).text
    assert [entry.name for entry in event.entries.all()] == ["Anna"]


@pytest.mark.browser
def test_a_forms_export_goes_from_upload_to_the_public_list(visit_as, tmp_path):
    event, path = make_event(), tmp_path / "answers.csv"
    load(event, "name\nPēteris Kalns")
    path.write_text(
        "Timestamp,What is your name?,Your e-mail address,Where will you pay?\n"
        "2026/11/20 3:04:05 PM GMT+2,Anna Ozola,anna(at)example.org,Upe\n"
        "2026/11/21 3:04:05 PM GMT+2,Peteris Kalnss,p@example.org,Libava\n",
        "utf-8",
    )
    page = visit_as(hire(event, "organiser"))
    page.goto("/events/cup/import/")
    page.get_by_label("File").set_input_files(path)
    press(page, "Preview")
    page.get_by_label("not an email address").fill("anna@example.org")
    page.get_by_label("“Where will you pay?”").select_option("desk")
    press(page, "Update the preview")
    page.get_by_label("The same person as: Pēteris Kalns").check()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Update the preview")
    press(page, "Import")
    page.get_by_text("New: 1. Already here: 1.").wait_for()
    page.goto("/events/cup/?q=a")
    expect(page.locator("#found a")).to_have_text(["Anna Ozola", "Pēteris Kalns"])
    assert event.entries.get(desk__name="Upe").email == "anna@example.org"


@pytest.mark.browser
def test_three_years_go_from_upload_to_the_clubs_honours(visit_as, tmp_path):
    club, path = create_club("cccj"), tmp_path / "club.xlsx"
    years = {
        "2003": [[None, 1, 2], ["Anna Puig", 8, 8], ["Biel Serra", 4, 0], ["Carla", 0, 4]],
        "2004": [[None, 1, "Total"], ["Biel Serra", 8, 8], ["Ana Puig", 4, 5]],
        "2005": [[None, 1], ["Puig Anna", 8], ["Carla", 4]],
    }
    path.write_bytes(workbook(**years))
    page = visit_as(hire(club, "organiser"))
    page.get_by_role("link", name="Import past years").click()
    page.get_by_label("File").set_input_files(path)
    press(page, "Preview")
    page.get_by_label("The cells of").select_option("points")
    press(page, "Update the preview")
    expect(page.get_by_text("Ana Puig has 5, but the games add up to 4")).to_be_visible()
    page.get_by_label("The same person as: Anna Puig").check()
    press(page, "Update the preview")
    press(page, "Import")
    page.get_by_text("The file has been imported.").wait_for()
    page.goto("/clubs/cccj/honours/")
    champions = "2005.*Anna Puig.*2004.*Biel Serra.*2003.*Anna Puig"
    expect(page.locator("main")).to_contain_text(re.compile(champions, re.DOTALL))
    assert all_time() == [
        (1, "Anna Puig", 28, 4, 2),
        (2, "Biel Serra", 12, 3, 1),
        (3, "Carla", 8, 3, 0),
    ]


@pytest.mark.browser
def test_a_row_is_left_out_on_a_phone_without_losing_the_place(visit_as):
    event = make_event()
    page = visit_as(hire(event, "organiser"))
    page.goto("/events/cup/import/")
    page.locator("textarea").fill("Anna Ozola\nKrogs Ozols\nIlze Liepa")
    press(page, "Preview")
    page.get_by_label("Leave this row out: Krogs Ozols").click()
    expect(page.locator("#items tbody tr")).to_have_count(2)
    expect(page.get_by_label("Leave this row out: Ilze Liepa")).to_be_in_viewport(ratio=1)


def test_a_name_from_a_chat_is_mended_and_any_row_is_left_out():
    event = make_event()
    client = client_as(event, "organiser")
    page = send(client, "1. Anna (samaksāja)\n2. Krogs Ozols\n3. Ilze".encode())
    address = page.redirect_chain[-1][0]
    assert "These may hold more than a name: Anna (samaksāja) (1)." in page.text
    assert 'name="mend:1.0:"' in page.text
    assert 'value="row:2:"' in page.text
    client.post(address, {"was:mend:1.0:": "", "mend:1.0:": "Anna", "look": "row:2:"})
    client.post(address)
    assert [entry.name for entry in event.entries.order_by("number")] == ["Anna", "Ilze"]


def test_a_remembered_choice_is_told():
    client = client_as(make_event(), "organiser")
    address = send(client, b"Dalibnieks;Maksa\nAnna;2").redirect_chain[-1][0]
    client.post(address, {"was:column:1:": "paid", "column:1:": "", "look": "1"})
    assert "earlier file" not in client.get(address).text
    assert "with these headings: Maksa → (skip)" in send(client, b"Dalibnieks;Maksa\nIlze;2").text


def test_a_stale_preview_does_not_say_that_an_undone_file_is_imported():
    event = make_event()
    client = client_as(event, "organiser")
    address = send(client, b"name\nAnna").redirect_chain[-1][0]
    client.post(address, follow=True)
    undo(event)
    assert "An import has been undone since." in client.post(address, follow=True).text
    assert not event.entries.exists()


def test_a_seasons_organiser_does_not_lose_the_club_by_importing_its_past():
    season = a_season()
    client, start = client_as(season, "organiser"), f"/clubs/{season.club.slug}/import/"
    assert "need an organiser of the whole club" in client.get(start).text
    data = workbook(**{"2000": [[None, 1], ["Pau", 1], ["Rita", 2]]})
    client.post(send(client, data, start).redirect_chain[-1][0])
    assert season.club.competitions.count() == 1
    client = client_as(season.club, "organiser")
    done = client.post(send(client, data, start).redirect_chain[-1][0], follow=True)
    assert "The file has been imported." in done.text
