"""Only one site can write, whatever order the files come in."""

from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import timezone

from tests.clubs.samples import all_time, three_years
from tests.people import (
    ORGANISER,
    client_as,
    refused,
)
from tests.registration.samples import make_event
from tests.transfers.sites import (
    Elsewhere,
    bring_in,
    changes_nothing,
    copy,
    enter,
    here,
    is_writable,
    lend,
    names,
    take_back,
)
from tournaments.backups import archive, preview, snapshots
from tournaments.core.consent import NO_CONSENT
from tournaments.transfers.services import sending

pytestmark = pytest.mark.django_db


def test_out_and_back_with_an_update_in_between(laptop):
    make_event()
    early, lent = copy(), lend()
    assert not is_writable()
    changes_nothing(lent, "own-file", replace=True)
    with laptop():
        bring_in(early)
        assert not is_writable()
        bring_in(lent)
        enter("Anna")
        changes_nothing(lent, "same-file", replace=True)
        changes_nothing(early, "older-file", replace=True)
        noon = copy()
        enter("Juris")
        afternoon = copy()
    bring_in(afternoon)
    assert (names(), is_writable(), here().run_at) == (["Anna", "Juris"], False, "The hall")
    changes_nothing(noon, "older-file", replace=True)
    with refused("not-lent"):  # Or a second laptop could be given it.
        sending.file_of(here(), "", is_lent=True)
    with laptop():
        enter("Līga")
        back = lend()
        assert not is_writable()
    bring_in(back)
    assert (names(), is_writable()) == (["Anna", "Juris", "Līga"], True)
    changes_nothing(back, "same-file", replace=True)
    changes_nothing(afternoon, "older-file", replace=True)
    again = lend()
    with laptop():
        changes_nothing(lent, "same-file")
        bring_in(again)
        assert is_writable()


def test_a_laptop_whose_clock_is_years_behind_is_still_later(laptop):
    make_event()
    lent = lend()
    with laptop(), time_machine.travel(timezone.now() - timedelta(days=4000)):
        bring_in(lent)
        enter("Anna")
        back = lend()
    bring_in(back)
    assert names() == ["Anna"]


def test_after_taking_it_back_the_other_copy_needs_the_owners_leave(laptop):
    make_event()
    lent = lend()
    with refused("not-allowed"):
        sending.take_back(here(), ORGANISER, NO_CONSENT)
    take_back()
    enter("Anna")
    with laptop():
        bring_in(lent)
        enter("Juris")
        back = lend()
    with refused("forked") as refusal:
        bring_in(back)
    count, fee, entry, taking_back = refusal.value.message.splitlines()[-4:]
    assert count.endswith("lost: 3")
    assert ("Anna" in fee, "Anna" in entry, "without" in taking_back) == (True, True, True)
    bring_in(back, replace=True)
    assert (names(), is_writable()) == (["Juris"], True)
    [safety] = snapshots.stored(snapshots.Occasion.TRANSFER)
    assert "Anna" in str(archive.read(safety.path).tables["registration.entry"])


@pytest.mark.parametrize("written", [lend, copy])
def test_the_afternoon_can_still_come_after_a_copy_at_noon_and_taking_it_back(laptop, written):
    make_event()
    lent = lend()
    with laptop():
        bring_in(lent)
        noon = copy()
        enter("Anna")
        evening = written()
    bring_in(noon)
    take_back()
    changes_nothing(evening, "forked")
    bring_in(evening, replace=True)
    assert names() == ["Anna"]


def test_a_trial_on_an_early_copy_is_taken_for_the_real_day_by_neither_site(laptop):
    make_event()
    early = copy()
    enter("Anna")
    lent = lend()
    with laptop():
        bring_in(early)
        take_back()
        trial = copy()
        changes_nothing(lent, "forked")
        bring_in(lent, replace=True)
        assert (names(), is_writable()) == (["Anna"], True)
    changes_nothing(trial, "forked")


def test_a_copy_from_the_frozen_site_does_not_stand_in_for_the_lent_file(laptop):
    make_event()
    lent, to_read = lend(), copy()
    with laptop():
        bring_in(to_read)
        assert not is_writable()
        bring_in(lent)
        assert is_writable()


def test_a_season_keeps_its_people_through_a_restore_and_a_replacement(laptop, tmp_path):
    three_years()
    history = all_time()
    call_command("backup", tmp_path / "before", stderr=StringIO())
    lent = lend("cccj-2025")
    call_command("restore", tmp_path / "before", "--replace", stderr=StringIO())
    with laptop():
        back = lend(bring_in(lent).slug)
    bring_in(back, replace=True)
    assert all_time() == history


def test_results_on_a_laptop_that_was_restored_after_giving_back_are_not_lost(laptop, tmp_path):
    make_event()
    lent = lend()
    with laptop():
        bring_in(lent)
        call_command("backup", tmp_path / "day", stderr=StringIO())
        back = lend()
        call_command("restore", tmp_path / "day", "--replace", stderr=StringIO())
        enter("Anna")
        second = lend()
    bring_in(back)
    changes_nothing(second, "forked")
    again = lend()
    with laptop():
        changes_nothing(again, "forked")


def test_an_organiser_cannot_replace_a_copy_that_has_been_run_here(laptop):
    organiser = client_as(make_event(), "organiser")
    lent = lend()
    with laptop():
        bring_in(lent)
        back = lend()
    take_back()
    enter("Anna")
    fields = {"file": SimpleUploadedFile("back", back)}
    assert "cannot be joined" in organiser.post("/competitions/cup/carry/bring-in/", fields).text
    assert names() == ["Anna"]


def test_of_two_laptops_with_the_same_file_the_second_overwrites_nothing():
    make_event()
    lent, files = lend(), []
    for name in ("Anna", "Juris"):
        with Elsewhere()():
            bring_in(lent)
            enter(name)
            files.append(copy())
    bring_in(files[0])
    changes_nothing(files[1], "forked")


def test_a_site_restored_to_before_the_loan_is_not_overwritten_unasked(laptop, tmp_path):
    make_event()
    call_command("backup", tmp_path / "before", stderr=StringIO())
    lent = lend()
    assert preview.of(archive.read(tmp_path / "before")).thawed == [f"{here()} (cup)"]
    said = StringIO()
    call_command("restore", tmp_path / "before", "--replace", stderr=said)
    assert "this restore takes it back" in said.getvalue()
    with laptop():
        bring_in(lent)
        enter("Anna")
        back = lend()
    changes_nothing(back, "forked")
    assert bring_in(back, replace=True).entries.get().name == "Anna"
