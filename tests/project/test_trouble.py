"""What visitors and the log are told when the database or the disk fails."""

import html
import logging
import re
import shutil
import tempfile
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from django.db import DatabaseError, OperationalError, connection, transaction

from cccj import logs
from tests.knockout.samples import finish_stage, seated_event, table
from tests.people import FormReader, account_client, client_as, fields_of, visitor
from tests.seasons.samples import a_season
from tournaments.backups import snapshots
from tournaments.core import outbox, trouble
from tournaments.core.models import Job, Staff
from tournaments.printing import pdf
from tournaments.scoring.models import Deal

pytestmark = pytest.mark.django_db

MB = 2**20
NOT_SAVED = "Nothing of what you just sent was saved."
STAFF = "/competitions/club/staff/"


@contextmanager
def read_only():
    """The database itself refuses every write."""
    with transaction.atomic(), connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        cursor.execute("PRAGMA query_only=ON" if is_sqlite else "SET TRANSACTION READ ONLY")
        try:
            yield
        finally:
            if is_sqlite:
                connection.connection.execute("PRAGMA query_only=OFF")
            transaction.set_rollback(True)


def gone(*_):
    raise OperationalError("the server closed the connection")


def post(client, address, fields, **headers):
    """As a browser encodes a form that has no file."""
    body = urlencode(fields, doseq=True)
    return client.post(address, body, "application/x-www-form-urlencoded", headers=headers)


def patient(client):
    client.raise_request_exception = False
    return client


@pytest.fixture
def room(monkeypatch, settings, tmp_path):
    """Sets the free bytes that every disk reports."""
    settings.DATA_DIR = tmp_path
    real = shutil.disk_usage(tmp_path)
    return lambda free: monkeypatch.setattr(
        shutil, "disk_usage", lambda _: real._replace(free=free)
    )


def test_a_queued_deal_is_told_to_wait_and_then_counts_once():
    event = seated_event(4)
    state, referee = table(event), patient(client_as(event, "referee"))
    fields = {"number": 1, "order": ",".join(map(str, state.players))}

    def send():
        address = f"/events/cup/tables/{state.table.pk}/deals/"
        return referee.post(address, fields, headers={"X-Queue-Key": "first"})

    with read_only():
        answer = send()
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "no-store" in answer["Cache-Control"]
    assert [send().json()["outcome"] for _ in range(2)] == ["saved", "saved"]
    assert Deal.objects.count() == 1


def test_a_form_is_offered_again_as_typed_and_takes_effect_once():
    organiser = patient(client_as(a_season(), "organiser"))
    typed = {"name": ['Núria "<b>'], "post": ["scorer"], "key": ["one"]}
    with read_only():
        page = post(organiser, STAFF, typed, Referer="/seasons/club/")
    assert (page.status_code, fields_of(page)) == (503, typed)
    assert NOT_SAVED in page.text
    assert 'action="?next=%2Fseasons%2Fclub%2F"' in page.text
    for _ in range(2):
        assert post(organiser, f"{STAFF}?next=/seasons/club/", fields_of(page)).status_code == 302
    assert Staff.objects.filter(name='Núria "<b>').count() == 1


def test_a_sign_in_that_cannot_be_saved_does_not_show_the_password():
    with read_only():
        page = post(patient(visitor()), "/sign-in/", {"username": "inese", "password": "hush-1"})
    assert page.status_code == 503
    assert "hush-1" not in page.text


def test_a_session_that_the_middleware_cannot_save_is_not_blamed_on_the_visitor():
    staff = a_season().staff.create(name="Sergi", role="scorer")

    def refuse_the_last_save(execute, sql, *others):
        return gone() if sql.startswith('UPDATE "django_session"') else execute(sql, *others)

    with connection.execute_wrapper(refuse_the_last_save):
        assert patient(visitor()).post(staff.get_absolute_url()).status_code == 503


@pytest.mark.django_db(transaction=True)
def test_trouble_after_the_commit_says_that_it_was_saved(monkeypatch):
    organiser = patient(client_as(a_season(), "organiser"))
    monkeypatch.setattr("tournaments.core.views.staff.redirect", gone)
    page = post(organiser, STAFF, {"name": "Núria", "post": "scorer"})
    assert page.status_code == 503
    assert "was saved. Do not enter it again." in page.text
    with connection.execute_wrapper(gone):
        assert NOT_SAVED in post(organiser, STAFF, {"name": "Pau", "post": "scorer"}).text


@pytest.mark.parametrize(
    ("language", "heading"),
    [("lv", "Serverim ir traucējumi"), ("ca", "El servidor té problemes")],
)
def test_a_page_that_cannot_be_read_claims_nothing_about_saving(language, heading):
    owner = patient(account_client())
    with connection.execute_wrapper(gone):
        page = owner.get("/staff/", headers={"Accept-Language": language})
    assert page.status_code == 503
    assert f"<h1>{heading}</h1>" in page.text
    assert "<strong>" not in page.text


def test_the_api_answers_in_json(client):
    with connection.execute_wrapper(gone):
        answer = patient(client).get("/api/v1/events")
    assert (answer.status_code, answer.json()) == (503, {"detail": "Service Unavailable"})


def test_a_wrong_query_is_no_trouble_of_the_machine():
    with pytest.raises(DatabaseError) as caught, transaction.atomic():
        connection.cursor().execute("SELECT * FROM no_such_table")
    assert trouble.behind(caught.value) is None


def test_trouble_takes_one_line_of_the_log_a_minute_and_hides_no_crash():
    trouble_filter = logs.TroubleFilter()

    def written(error):
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
        return trouble_filter.filter(record) and logging.Formatter().format(record)

    assert written(OperationalError("no\n\tconnection")) == "Failed: no connection"
    assert not written(OperationalError("no connection"))
    assert "KeyError" in written(KeyError("a crash"))
    trouble_filter.quiet_until -= 60
    assert written(OSError(28, "No space left")) == "Failed: [Errno 28] No space left"


@pytest.mark.parametrize(
    ("build", "address"),
    [(seated_event, "/events/cup/control/"), (a_season, "/seasons/club/manage/")],
)
def test_organisers_are_warned_while_there_is_still_room(room, build, address):
    organiser = client_as(build(), "organiser")

    def warnings(free):
        room(free)
        text = html.unescape(organiser.get(address).text).replace("\xa0", " ")
        return re.findall(r"disk is [^<]+|backups have stopped", text)

    assert warnings(200 * MB) == []
    assert warnings(150 * MB) == ["disk is nearly full: 150.0 MB left."]
    assert warnings(40 * MB) == ["disk is nearly full: 40.0 MB left.", "backups have stopped"]
    assert warnings(0) == ["disk is full or read-only."]


def test_only_the_failed_jobs_that_were_shown_can_be_dropped():
    season = a_season()
    organiser = client_as(season, "organiser")

    def fail_a_job():
        season.jobs.create(task="snapshot", error="It failed")
        forms = FormReader(organiser.get("/seasons/club/manage/").text).forms
        return next(form for form in forms if "shown" in form)

    for form, left in zip([fail_a_job(), fail_a_job()], [2, 0], strict=True):
        organiser.post("/competitions/club/jobs/drop/", form)
        assert season.jobs.count() == left


def test_health_fails_once_the_disk_is_full(room, client):
    room(40 * MB)
    assert client.get("/healthz").status_code == 200
    room(0)
    assert client.get("/healthz").status_code == 503


def test_automatic_backups_leave_the_last_room_to_results(room):
    finish_stage(seated_event(8))
    room(49 * MB)
    outbox.run_due()
    snapshots.take_daily_if_due()
    assert snapshots.stored() == []
    assert not Job.objects.exclude(error="").exists()
    room(51 * MB)
    snapshots.take_daily_if_due()
    assert len(snapshots.stored()) == 1


def test_a_workbook_needs_no_temporary_folder(monkeypatch, tmp_path):
    organiser = client_as(seated_event(4), "organiser")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "unusable"))
    assert organiser.get("/events/cup/entrants.xlsx").content.startswith(b"PK")


def test_a_big_pack_is_made_at_once_when_its_job_cannot_be_stored(monkeypatch):
    referee = client_as(seated_event(72, capacity=72), "referee")
    monkeypatch.setattr(pdf, "is_available", lambda: True)
    monkeypatch.setattr(pdf, "render", lambda parts, **options: "".join(parts).encode())
    with read_only():
        answer = referee.get("/events/cup/papers/sheets/1/")
    assert answer["Content-Type"] == "application/pdf"
    assert answer.text.count('class="sheet') == 12
