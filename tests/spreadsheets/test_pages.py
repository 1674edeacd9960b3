from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.conftest import DESKTOP
from tests.people import client_as, hire
from tests.registration.samples import make_event
from tests.seasons.samples import a_season
from tests.spreadsheets.files import SAMPLES, sample
from tournaments.core import outbox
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
