import re
from dataclasses import replace
from importlib import import_module

import pytest

from tests.knockout.samples import finished_event
from tests.people import ORGANISER, REFEREE, refused
from tests.registration.samples import add_players, make_event
from tournaments.core import audit
from tournaments.core.actions import Refusal, action, changed, locked
from tournaments.core.models import LOG_WORDING, Competition, Role
from tournaments.core.services import competitions, staff

pytestmark = pytest.mark.django_db


def test_a_refusal_writes_nothing_and_keeps_the_version():
    @action()
    def half_done(competition, actor):
        competition.desks.create(name="Half")
        raise Refusal("no", "No.")

    event = make_event()
    with refused("no"):
        half_done(event, ORGANISER)
    assert Competition.objects.get().version == event.version
    assert not event.desks.filter(name="Half").exists()


def test_pages_hear_of_a_change_only_after_the_commit(django_capture_on_commit_callbacks):
    event, heard = make_event(), []
    before = event.version

    def listen(slug, **_):
        heard.append(Competition.objects.get(slug=slug).version)

    changed.connect(listen)
    with django_capture_on_commit_callbacks(execute=True):
        staff.invite(event, ORGANISER, "Rihards", Role.REFEREE)
        assert heard == []
    changed.disconnect(listen)
    assert heard == [Competition.objects.get().version] != [before]


def test_a_retry_gets_the_first_answer_and_changes_nothing():
    event, actor = make_event(), replace(ORGANISER, retry_key="abc")
    answers = [staff.invite(event, actor, "Rihards", Role.REFEREE) for _ in range(2)]
    assert answers == [event.staff.get()] * 2


def test_a_service_checks_the_role_itself():
    with refused("not-allowed"):
        staff.invite(make_event(), REFEREE, "Friend", Role.ORGANISER)


def test_only_a_rehearsal_can_be_deleted():
    with refused("not-a-rehearsal"):
        competitions.delete_rehearsal(make_event("real"), ORGANISER)
    rehearsal = finished_event(8, with_records=True, is_rehearsal=True)
    competitions.delete_rehearsal(rehearsal, ORGANISER)
    assert [each.slug for each in Competition.objects.all()] == ["real"]


def test_two_competitions_cannot_share_an_address():
    make_event()
    with refused("slug-taken"):
        make_event()


def test_erasing_a_person_covers_what_was_said_of_their_double():
    event = make_event()
    kept, double, other = add_players(event, ["Jānis", "Janis", "Līga"])
    for person in (double, other):
        with locked(event):
            audit.log(event, ORGANISER, "player.withdrew", name=person, reason="100% rude")
    audit.merge(event, double, kept)
    kept.name = "Anonymous"
    audit.erase(event, kept)
    assert [str(entry) for entry in event.audit_entries.all()[:2]] == [
        "Withdrew: Līga. 100% rude",
        "Withdrew: Anonymous #1. …",
    ]


def test_a_step_refuses_to_write_outside_an_action_of_its_own_competition():
    event, other = make_event(), make_event("other")
    with pytest.raises(RuntimeError, match="inside an action"), locked(other):
        audit.log(event, ORGANISER, "event.cancelled")
    assert event.audit_entries.count() == 1


@pytest.mark.parametrize("code", ["no.such-code", "staff.invited"])
def test_the_log_refuses_what_it_could_not_word(code):
    event = make_event()
    with pytest.raises(KeyError), locked(event):
        audit.log(event, ORGANISER, code)


def test_every_released_sentence_of_the_log_has_a_code_that_needs_no_other_facts():
    released = import_module("tournaments.core.migrations.0002_log_codes").CODES
    facts = re.compile(r"%\((\w+)\)s").findall
    for sentence, code in released.items():
        assert set(facts(str(LOG_WORDING[code]))) <= set(facts(sentence))
