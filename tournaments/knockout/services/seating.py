"""Changing who sits where, after the draw."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.records.models import Record, rename
from tournaments.registration.models import Entry, Event

from ..models import Table
from ..state import Day, StageState, TableState, load_day, shown
from ..state.fates import missed_deals
from . import seats
from .guards import day_in_play, place_of, player_numbered
from .previews import previewed


@action(Role.ORGANISER)
def swap(
    event: Event,
    actor: Actor,
    first: int,
    second: int,
    consent: Consent = NO_CONSENT,
) -> None:
    """Two players, by number, change seats.

    At one table the deals stay with the players. Between tables they stay with the seats: the two
    were sitting in each other's places all along.
    """
    day = day_in_play(event)
    one, other = player_numbered(day, first), player_numbered(day, second)
    stage = _stage_shown(day, actor, one)
    if one == other:
        raise Refusal("same-player", _("Choose two different players."))
    here, there = _movable(stage, one), _movable(stage, other)
    renamed = {one.pk: other, other.pk: one}
    tables = [here] if here is there else [here, there]
    trades_deals = here is not there and (here.has_begun or there.has_begun)
    message = _("%(name)s takes over the deals recorded under this name: %(other)s.")
    notes = [message % {"name": a, "other": b} for a, b in [(one, other), (other, one)]]
    with previewed(day, actor, consent, notes if trades_deals else []):
        for state in tables if here is not there else ():
            _rename_in_results(state, renamed)
        _reseat(day, [(state, _with(renamed, state.players)) for state in tables])
        log(event, actor, "seats.swapped", one=one, other=other)


@action(Role.ORGANISER)
def move(
    event: Event,
    actor: Actor,
    number: int,
    table_id: int,
    consent: Consent | None = None,
) -> None:
    """Move a player to a smaller table, before play begins at either."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    stage = _stage_shown(day, actor, entry)
    source = _movable(stage, entry)
    target = next((t for t in stage.tables if t.table.pk == table_id), source)
    if source.has_begun or target.has_begun:
        raise Refusal("has-deals", _("A player can move only between tables that have no deals."))
    if len(target.playing) >= len(source.playing):
        message = _("Table sizes may differ by one at most. Swap two players instead.")
        raise Refusal("uneven-tables", message)
    # A leaver at the smaller table hands over the seat, and stays listed in the one given up.
    leaver = [departure.entry_id for departure in target.leavers[:1]]
    staying = [player for player in target.players if player not in leaver]
    rest = [player for player in source.players if player != entry.pk]
    with previewed(day, actor, consent):
        _reseat(day, [(source, [*rest, *leaver]), (target, [*staying, entry.pk])])
        log(event, actor, "seats.moved", name=entry, table=target.table.number)


@action(Role.ORGANISER)
def seat_latecomer(event: Event, actor: Actor, number: int, consent: Consent | None = None) -> None:
    """Ours: at a table that has deals, each of them counts as lost."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if entry not in day.latecomers:
        raise Refusal("not-late", _("%(name)s is not waiting for a seat.") % {"name": entry})
    if day.late_seat is None:
        raise Refusal("no-free-seat", _("No table that is still playing has room."))
    state, leaver = day.late_seat
    notes = [_("%(name)s joins table %(table)s.") % {"name": entry, "table": state.table.number}]
    if state.deals:
        notes.append(missed_deals(entry, len(state.deals)))
    with previewed(day, actor, consent, notes):
        give_seat(state, entry, leaver)
        log(event, actor, "seats.latecomer", name=entry, **place_of(state))
        if state.deals:
            log(event, actor, "ruling.missed", name=entry, count=len(state.deals), reason="")


def give_seat(state: TableState, entry: Entry, instead_of: Entry | None) -> None:
    rows = state.table.seats
    Table.objects.filter(pk=state.pk).update(excuses_absence=False)
    if instead_of:
        rows.filter(entry=instead_of).update(entry=entry)
    else:
        rows.create(stage=state.stage, number=rows.count() + 1, entry=entry)


def _stage_shown(day: Day, actor: Actor, entry: Entry) -> StageState:
    """The latest stage or round, whichever the player plays in, if it is as the page showed it."""
    in_draft = day.draft and entry.pk in day.draft.table_of
    if day.cup.round and day.cup.table_now(entry.pk) and not in_draft:
        actor.require_shown(shown.cup_seating(day))
        return day.cup.round
    actor.require_shown(shown.seating(day))
    if stage := day.draft or day.current:
        return stage
    raise Refusal("no-stage", _("No stage has been drawn yet."))


def _movable(stage: StageState, entry: Entry) -> TableState:
    state = stage.table_of.get(entry.pk)
    is_gone = entry.pk in (state.marks if state and state.format.is_cup else stage.departures)
    if state is None or state.is_confirmed or is_gone:
        message = _("%(name)s is not playing at an open table of the latest stage.")
        raise Refusal("not-seated", message % {"name": entry})
    return state


def _reseat(day: Day, tables: list[tuple[TableState, list[int]]]) -> None:
    seats.reseat(tables)
    if day.draft and day.kept_tables:
        seats.renumber_draft(load_day(day.event))


def _with(renamed: dict[int, Entry], players: Iterable[int]) -> list[int]:
    return [renamed[player].pk if player in renamed else player for player in players]


def _rename_in_results(state: TableState, renamed: dict[int, Entry]) -> None:
    deals = state.table.sheet.deals.all()
    rename(Record.objects.filter(pk__in=deals.values("record")), renamed)
    for deal in deals:
        deal.result = {key: _with(renamed, players) for key, players in deal.result.items()}
        deal.save()
    if state.tie_break:
        order = _with(renamed, state.tie_break.order)
        state.table.tie_breaks.filter(pk=state.tie_break.pk).update(order=order)
