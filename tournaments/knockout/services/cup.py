"""Ours: the consolation cup. Switching it on, joining and stopping, and leaving a table."""

import secrets
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, confine_to
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.registration.models import Entry, Event

from ..models import CupPlayer, Seat
from ..state import Day, TableState, load_day, shown
from ..state.cup_changes import new_tables
from ..state.loading import cup_wishes
from .guards import (
    day_in_play,
    open_table,
    place_of,
    player_numbered,
    refuse_if_cancelled,
    shared_day,
)
from .previews import previewed
from .rounds import draw_anew, follow_tournament
from .seats import renumber_draft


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
    day = shared_day(event)
    entries = [player_numbered(day, number) for number in numbers]
    joined = [entry for entry in entries if _join(day, actor, entry)]
    return new_tables(day, load_day(event)) if _follow(day, actor, entries, bool(joined)) else []


@action(Role.REFEREE)
def stop(event: Event, actor: Actor, number: int) -> list[str]:
    """From the next round on, or from this one if it has not begun. Their points stand."""
    day = shared_day(event)
    entry = player_numbered(day, number)
    if _follow(day, actor, [entry], _stop(day, actor, entry)):
        return new_tables(day, load_day(event))
    message = _("The round has begun, so the seat stays. If they walk off, say so on the pad.")
    return [message] if day.cup.table_now(entry.pk) else []


@action()
def choose(event: Event, actor: Actor, token: str, *, plays: bool) -> None:
    """Join or stop by one's own private link."""
    day = shared_day(event)
    entry = day.entries[event.entries.listed().get(token=token).pk]
    has_changed = (_join if plays else _stop)(day, actor, entry)
    _follow(day, actor, [entry], has_changed)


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
        state.table.seats.filter(entry=entry).update(left=Seat.Left.WENT)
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
    if day.cup.bars(entry.pk, state):
        raise _not_admitted(day, entry)
    note = _("%(name)s is back at the table. Each missed deal counts as lost.")
    with previewed(day, actor, consent, [note % {"name": entry}]):
        state.table.seats.filter(entry=entry).update(left="")
        _note_wish(day, entry)
        log(event, actor, "cup.returned", name=entry, **place_of(state))


def _switch(event: Event, actor: Actor, *, to: bool) -> None:
    if assign(event, has_cup=to):
        event.save(update_fields=["has_cup"])
        log(event, actor, "cup.on" if to else "cup.off")
        renumber_draft(load_day(event))


def _join(day: Day, actor: Actor, entry: Entry) -> bool:
    if day.cup.has_joined(entry):
        return False
    if not day.cup.has_round_to_come:
        raise Refusal("no-round", _("No more rounds of the consolation cup are to come."))
    if not day.cup.admits(entry):
        raise _not_admitted(day, entry)
    _note_wish(day, entry)
    log(day.event, actor, "cup.joined", name=entry)
    return True


def _stop(day: Day, actor: Actor, entry: Entry) -> bool:
    had_joined, _counts = CupPlayer.objects.filter(entry=entry).delete()
    if had_joined:
        log(day.event, actor, "cup.stopped", name=entry)
    return bool(had_joined)


def _note_wish(day: Day, entry: Entry) -> None:
    wish = {"after_stage": day.cup.last_stage_of(entry.pk)}
    CupPlayer.objects.update_or_create(wish, entry=entry)


def _follow(day: Day, actor: Actor, entries: list[Entry], has_changed: bool) -> bool:
    """Let the seats follow these players' wishes. Returns whether any may have changed."""
    if has_changed and day.cup.is_being_seated:
        return follow_tournament(day.event, actor, replace(day, cup_wishes=cup_wishes(day.event)))
    # A wish alone shows only on its player's page, which follows their last table.
    if len(entries) == 1 and (table := day.last_table(entries[0].pk)):
        confine_to(table.sheet_id)
    return False


def _not_admitted(day: Day, entry: Entry) -> Refusal:
    if day.cup.is_disqualified(entry.pk):
        message = _("%(name)s is disqualified, and cannot play in the consolation cup.")
        return Refusal("disqualified", message % {"name": entry})
    message = _(
        "The consolation cup is for those who are knocked out or on the waiting list. "
        "%(name)s is neither."
    )
    return Refusal("not-out", message % {"name": entry})


def _cup_table(event: Event, actor: Actor, table_id: int) -> TableState:
    state = open_table(event, actor, table_id)
    if not state.format.is_cup:
        raise Refusal("organiser-only", _("Only the organiser takes a player out of a stage."))
    confine_to(None)
    return state
