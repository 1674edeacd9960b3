"""Undoing a loan, and questions that are answered late or about something else."""

from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from tests.people import (
    ORGANISER,
    account_client,
    client_as,
    fields_of,
    go_ahead,
    refused,
)
from tests.registration.samples import make_event
from tests.transfers.sites import (
    bring_in,
    changes_nothing,
    copy,
    enter,
    here,
    is_writable,
    lend,
    names,
    remove_copy,
    take_back,
)
from tournaments.backups import archive, preview, uploads
from tournaments.core.consent import NO_CONSENT
from tournaments.core.models import Competition, User
from tournaments.transfers.models import Custody
from tournaments.transfers.services import sending

pytestmark = pytest.mark.django_db

CARRY = "/competitions/cup/carry/"


def upload(client, file):
    return client.post("/bring-in/", {"file": SimpleUploadedFile("file", file)}, follow=True)


@pytest.fixture
def too_late(laptop):
    """The file that comes after the online site has gone on without it."""
    make_event()
    lent = lend()
    take_back()
    with laptop():
        bring_in(lent)
        enter("Juris")
        return lend()


def test_an_organiser_can_undo_a_loan_until_its_file_is_downloaded():
    organiser = client_as(make_event(), "organiser")
    sending.lend(here(), ORGANISER, "", None)
    assert "/take-back/" in organiser.get(CARRY).text
    organiser.post(f"{CARRY}take-back/")
    assert here().audit_entries.first().code == "competition.kept"
    assert is_writable()
    lend()
    assert "/take-back/" not in organiser.get(CARRY).text
    organiser.post(f"{CARRY}take-back/")
    assert not is_writable()


def test_a_restore_does_not_bring_back_the_chance_to_undo(tmp_path):
    make_event()
    sending.lend(here(), ORGANISER, "", None)
    call_command("backup", tmp_path / "lent", stderr=StringIO())
    call_command("restore", tmp_path / "lent", "--replace", stderr=StringIO())
    with refused("not-allowed"):
        sending.take_back(here(), ORGANISER, NO_CONSENT)


def test_agreeing_to_take_back_one_loan_does_not_take_back_the_next(time_machine):
    owner, event = account_client(), make_event()
    time_machine.move_to(event.starts_at, tick=False)
    owner.force_login(User.objects.get())
    lend()
    stale = owner.post(f"{CARRY}take-back/")
    take_back()
    lend()
    asked_again = go_ahead(owner, stale)
    assert ("changed meanwhile" in asked_again.text, is_writable()) == (True, False)
    assert "changed meanwhile" not in stale.text
    go_ahead(owner, asked_again)
    assert is_writable()


def test_a_replacement_asks_again_after_a_change_and_happens_once(too_late):
    owner = account_client()
    asked = upload(owner, too_late)
    assert ("lost: 1" in asked.text, 'type="file"' in asked.text) == (True, False)
    enter("Anna")
    asked = go_ahead(owner, asked)
    assert ("lost: 3" in asked.text, "Anna" in asked.text, names()) == (True, True, ["Anna"])
    go_ahead(owner, asked)
    enter("Līga")
    assert "brought in already" in go_ahead(owner, asked).text
    assert names() == ["Juris", "Līga"]


def test_agreeing_to_one_file_is_no_leave_for_another(laptop):
    make_event()
    lent = lend()
    take_back()
    with laptop():
        bring_in(lent)
        noon = copy()
        enter("Juris")
        evening = copy()
    owner = account_client()
    agreed = fields_of(upload(owner, evening))
    answer = owner.post("/bring-in/", agreed | {"file": SimpleUploadedFile("file", noon)})
    assert ("Before anything changes" in answer.text, is_writable()) == (True, True)


def test_a_question_that_is_answered_after_its_file_has_gone_asks_for_the_file(too_late):
    owner = account_client()
    asked = upload(owner, too_late)
    for path in uploads.waiting():
        path.unlink()
    answer = go_ahead(owner, asked).text
    assert ("no longer here" in answer, 'type="file"' in answer, names()) == (True, True, [])


def test_a_laptop_warns_before_it_runs_again_what_it_gave_back_and_removed(laptop, tmp_path):
    make_event()
    lent = lend()
    with laptop():
        owner = account_client()
        bring_in(lent)
        call_command("backup", tmp_path / "day", stderr=StringIO())
        backup, name = archive.read(tmp_path / "day"), str(here())
        assert preview.thawed(backup) == []
        sending.lend(here(), ORGANISER, "", None)
        back = sending.file_of(here(), "http://laptop", is_lent=True).pack()
        remove_copy()
        assert preview.thawed(backup) == [f"{name} (cup)"]

        changes_nothing(back, "own-file")
        asked = upload(owner, back)
        assert ("never be joined" in asked.text, Competition.objects.exists()) == (True, False)
        go_ahead(owner, asked)
        assert (is_writable(), Custody.objects.get().came_from) == (
            True,
            "https://cards.example.org",
        )
