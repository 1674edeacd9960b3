"""Ours: the consolation cup. Switching it on, joining and stopping, and leaving a table."""

import secrets
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, confine_to
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.registration.models import Entry, Event

from ..models import CupPlayer
from ..state import Day, TableState, load_day, shown
from ..state.cup_changes import new_tables
from ..state.loading import cup_wishes
from .guards import day_in_play, open_table, place_of, player_numbered, refuse_if_cancelled
from .previews import previewed
from .rounds import draw_anew, follow_tournament


@action(Role.ORGANISER)
def switch_on(event: Event, actor: Actor) -> None:
    refuse_if_cancelled(event)
    _switch(event, actor, to=True)
    follow_tournament(event, actor, load_day(event))


@action(Role.ORGANISER)
def switch_off(event: Event, actor: Actor, consent: Consent | None = None) -> None:
    """No more rounds are seated. One under way is played out, and all results stand."""
    day = day_in_play(event)
    note = _("No more rounds of the consolation cup are seated. Its results so far stand.")
    with previewed(day, actor, consent, [note] if day.rounds or day.cup.field else []):
        _switch(event, actor, to=False)


@action(Role.REFEREE)
def join(event: Event, actor: Actor, *numbers: int) -> list[str]:
    """Says who must now go to which table."""
    day = day_in_play(event)
    for number in numbers:
        _join(day, actor, player_numbered(day, number))
    return _seat(day, actor)


@action(Role.REFEREE)
def stop(event: Event, actor: Actor, number: int) -> list[str]:
    """From the next round on, or from this one if it has not begun. Their points stand."""
    day = day_in_play(event)
    _stop(day, actor, player_numbered(day, number))
    return _seat(day, actor)


@action()
def choose(event: Event, actor: Actor, token: str, *, plays: bool) -> None:
    """Join or stop by one's own private link."""
    day = day_in_play(event)
    entry = day.entries[event.entries.listed().get(token=token).pk]
    (_join if plays else _stop)(day, actor, entry)
    _seat(day, actor)


@action(Role.ORGANISER)
def draw_again(event: Event, actor: Actor, consent: Consent | None = None) -> None:
    """Those who joined one by one may be kept apart better by a draw of them all."""
    day = day_in_play(event)
    actor.require_shown(shown.cup_seating(day))
    if day.cup.round is None or not day.cup.is_being_seated:
        raise Refusal("round-begun", _("A round can be drawn again only before it begins."))
    if consent:
        consent.require([_("Everybody in the consolation cup may get another table.")])
    draw_anew(event, actor, day, secrets.token_hex(4))


@action(Role.REFEREE)
def leave_table(
    event: Event, actor: Actor, table_id: int, number: int, consent: Consent | None = None
) -> None:
    """The table plays on without them. They earn nothing there, and are not seated again."""
    state, day = _cup_table(event, actor, table_id), load_day(event)
    entry = player_numbered(day, number)
    if entry.pk not in state.playing:
        raise Refusal("not-seated", _("%(name)s is not playing at this table.") % {"name": entry})
    note = _("%(name)s leaves the table, earns no points at it, and is not seated again.")
    with previewed(day, actor, consent, [note % {"name": entry}]):
        state.table.seats.filter(entry=entry).update(has_left=True)
        CupPlayer.objects.filter(entry=entry).delete()
        log(event, actor, "cup.left", name=entry, **place_of(state))


@action(Role.REFEREE)
def return_to_table(
    event: Event, actor: Actor, table_id: int, number: int, consent: Consent | None = None
) -> None:
    """Absence never gains here either: each missed deal counts as lost."""
    state, day = _cup_table(event, actor, table_id), load_day(event)
    entry = player_numbered(day, number)
    if entry.pk not in state.left:
        raise Refusal("has-not-left", _("%(name)s has not left.") % {"name": entry})
    _require_admitted(day, entry)
    note = _("%(name)s is back at the table. Each missed deal counts as lost.")
    with previewed(day, actor, consent, [note % {"name": entry}]):
        state.table.seats.filter(entry=entry).update(has_left=False)
        _note_wish(day, entry)
        log(event, actor, "cup.returned", name=entry, **place_of(state))


def _switch(event: Event, actor: Actor, *, to: bool) -> None:
    if assign(event, has_cup=to):
        event.save(update_fields=["has_cup"])
        log(event, actor, "cup.on" if to else "cup.off")


def _join(day: Day, actor: Actor, entry: Entry) -> None:
    if day.cup.has_joined(entry):
        return
    if not day.cup.has_round_to_come:
        raise Refusal("no-round", _("No more rounds of the consolation cup are to come."))
    _require_admitted(day, entry)
    _note_wish(day, entry)
    log(day.event, actor, "cup.joined", name=entry)


def _stop(day: Day, actor: Actor, entry: Entry) -> None:
    if CupPlayer.objects.filter(entry=entry).delete()[0]:
        log(day.event, actor, "cup.stopped", name=entry)


def _note_wish(day: Day, entry: Entry) -> None:
    wish = {"after_stage": day.cup.last_stage_of(entry.pk)}
    CupPlayer.objects.update_or_create(wish, entry=entry)


def _seat(before: Day, actor: Actor) -> list[str]:
    """Says who must go to which table."""
    event = before.event
    asked = replace(before, cup_wishes=cup_wishes(event))
    if before.cup.is_being_seated and follow_tournament(event, actor, asked):
        return new_tables(before, load_day(event))
    return []


def _require_admitted(day: Day, entry: Entry) -> None:
    if day.cup.is_disqualified(entry.pk):
        message = _("%(name)s is disqualified, and cannot play in the consolation cup.")
        raise Refusal("disqualified", message % {"name": entry})
    if not day.cup.admits(entry):
        message = _(
            "The consolation cup is for those who are knocked out or on the waiting list. "
            "%(name)s is neither."
        )
        raise Refusal("not-out", message % {"name": entry})


def _cup_table(event: Event, actor: Actor, table_id: int) -> TableState:
    state = open_table(event, actor, table_id)
    if not state.format.is_cup:
        raise Refusal("organiser-only", _("Only the organiser takes a player out of a stage."))
    confine_to(None)
    return state
