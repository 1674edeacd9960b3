"""Entering, correcting and removing deals. A deal is voided, never deleted."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.registration.models import Event

from ..models import Deal, Departure
from ..state import TableState, load_table
from .amendments import amending
from .consent import NO_CONSENT, Consent
from .guards import listing, open_table, place_of, table_in_play

MAX_DEALS = 99


class Row(NamedTuple):
    """A row of a table's sheet that differs from what its typist saw."""

    number: int
    deal_id: int | None  # The deal that it corrects.
    order: list[int]  # Empty to remove that deal.


@action(Role.REFEREE, is_minor=True)  # It only ever adds to one table's deals.
def enter_deal(event: Event, actor: Actor, table_id: int, number: int, order: list[int]) -> Deal:
    """Enter the deal that a phone takes to be `number`. The clock never refuses one.

    If that deal has a different result already, the first stands and this one is kept as disputed.
    """
    state = open_table(event, table_id)
    if number >= state.next_number and (
        left := state.names([p for p in order if p in state.departures])
    ):
        message = _(
            "%(name)s has left, so the deal under way is void. "
            "If it was finished before that, type it into the table's sheet."
        )
        raise Refusal("player-left", message % {"name": left[0]})
    return add(event, actor, state, number, order)


@action(Role.REFEREE)
def save_sheet(
    event: Event, actor: Actor, table_id: int, rows: Sequence[Row], consent: Consent = NO_CONSENT
) -> None:
    """Apply the changed rows of a table's sheet, all or none."""
    state = table_in_play(event, table_id)
    with amending(event, actor, state, consent):
        corrected = [(_counting(state, row.deal_id), row.order) for row in rows if row.deal_id]
        for deal, order in corrected:
            if order:
                correct(event, actor, state, deal, order)
        for row in rows:
            if not row.deal_id:
                now = load_table(event, table_id)
                add(event, actor, now, min(row.number, now.next_number), row.order)
        for deal, order in reversed(corrected):
            if not order:
                _remove(event, actor, state, deal)
        check_final(event, state)


@action(Role.REFEREE)
def remove_deal(
    event: Event, actor: Actor, table_id: int, deal_id: int, consent: Consent = NO_CONSENT
) -> None:
    state = table_in_play(event, table_id)
    with amending(event, actor, state, consent):
        _remove(event, actor, state, _counting(state, deal_id))


@action(Role.REFEREE)
def restore_deal(event: Event, actor: Actor, table_id: int, deal_id: int) -> None:
    """Put a removed deal back where it was."""
    state = open_table(event, table_id)
    deal = next((each for each in state.removed if each.pk == deal_id), None)
    if deal is None:
        raise Refusal("settled", _("Someone has settled this already."))
    deal.state, deal.number = Deal.State.COUNTS, min(deal.number, state.next_number)
    _check_players(state, deal.number, deal.order, due=[])
    _renumber(state, deal.number, +1)
    deal.save()
    check_final(event, state)
    message = gettext_noop("Stage %(stage)s, table %(table)s: put back deal %(deal)s.")
    log(event, actor, message, deal=deal.number, **place_of(state))


@action(Role.REFEREE)
def undo_own_deal(event: Event, actor: Actor, table_id: int, deal_id: int) -> None:
    """All that a table may mend by itself: its latest deal, if it entered that one."""
    state = open_table(event, table_id)
    deal = _counting(state, deal_id)
    if deal != state.deals[-1] or deal.entered_by != actor.name:
        raise Refusal("ask-referee", _("Only a referee can change that deal."))
    _remove(event, actor, state, deal)


@action(Role.REFEREE)
def resolve_dispute(event: Event, actor: Actor, table_id: int, deal_id: int, keep: str) -> None:
    """Keep the `first` result, the `second`, or `both` if they were two different deals."""
    state = open_table(event, table_id)
    second = next((deal for deal in state.disputes if deal.pk == deal_id), None)
    if second is None:
        raise Refusal("settled", _("Someone has settled this already."))
    second.state = Deal.State.VOID
    second.save()
    if keep == "second" and second.number < state.next_number:
        correct(event, actor, state, state.deals[second.number - 1], second.order)
        check_final(event, state)
    elif keep != "first":
        add(event, actor, state, state.next_number, second.order)
    message = gettext_noop(
        "Stage %(stage)s, table %(table)s: settled two results for deal %(deal)s."
    )
    log(event, actor, message, deal=second.number, **place_of(state))


def add(event: Event, actor: Actor, state: TableState, number: int, order: list[int]) -> Deal:
    """Add a deal, or find that it is there already, or dispute the one that is."""
    if number < state.next_number:
        first = state.deals[number - 1]
        _check_players(state, number, order, due=[])
        if first.order == _kept(state, order):
            return first
        message = gettext_noop(
            "Stage %(stage)s, table %(table)s: a second result for deal %(deal)s; %(loser)s lost."
        )
        return _store(event, actor, state, number, order, message, Deal.State.DISPUTED)
    if state.stage.is_final and number > state.next_number:
        message = _("Deal %(number)s must be entered first.")
        raise Refusal("deal-missing", message % {"number": state.next_number})
    # A deal with a leaver in it was played before they left, whoever remains now.
    if state.play_has_stopped and (state.stage.is_final or set(order) <= set(state.playing)):
        raise Refusal("play-stopped", _("Play at this table is over: no more remain than advance."))
    if state.next_number > MAX_DEALS:
        message = _("A table can have %(limit)s deals at most.")
        raise Refusal("too-many-deals", message % {"limit": MAX_DEALS})
    _check_players(state, state.next_number, order, due=state.playing)
    # A tie that play goes on from is a new tie.
    state.table.tie_breaks.filter(voided_at=None).update(voided_at=timezone.now())
    message = gettext_noop(
        "Stage %(stage)s, table %(table)s: entered deal %(deal)s; %(loser)s lost."
    )
    return _store(event, actor, state, state.next_number, order, message)


def correct(event: Event, actor: Actor, state: TableState, deal: Deal, order: list[int]) -> Deal:
    # The final's rows depend on each other, so `check_final` judges them together.
    due = [] if state.stage.is_final else state.players_of(deal.number)
    _check_players(state, deal.number, order, due)
    Deal.objects.filter(pk=deal.pk).update(state=Deal.State.VOID)
    message = gettext_noop(
        "Stage %(stage)s, table %(table)s: corrected deal %(deal)s; %(loser)s lost."
    )
    return _store(event, actor, state, deal.number, order, message)


def check_final(event: Event, before: TableState) -> None:
    """Refuse a final in which someone loses a deal after leaving."""
    if before.stage.is_final:
        state = load_table(event, before.table.pk)
        for deal in state.deals:
            _check_players(state, deal.number, deal.order, state.players_of(deal.number))
            if len(state.players_of(deal.number)) < 2:
                raise Refusal(
                    "play-stopped", _("Play at this table is over: no more remain than advance.")
                )


def _counting(state: TableState, deal_id: int) -> Deal:
    for deal in state.deals:
        if deal.pk == deal_id:
            return deal
    message = _(
        "Someone has changed that deal meanwhile. Open the table again to see how it stands."
    )
    raise Refusal("deal-changed", message)


def _check_players(state: TableState, number: int, order: list[int], due: list[int]) -> None:
    def refuse(code: str, problem: str, players: list[int]) -> None:
        facts = {"number": number, "names": listing(state.names(players))}
        raise Refusal(code, problem % facts)

    if not order or not set(order) <= set(state.players):
        refuse("not-at-table", _("Deal %(number)s names a player who is not at this table."), [])
    if twice := [player for player in state.players if order.count(player) > 1]:
        refuse("listed-twice", _("Deal %(number)s lists a player twice: %(names)s."), twice)
    if state.stage.is_final and due and order[-1] not in due:
        refuse("already-out", _("%(names)s had left the final before deal %(number)s."), order[-1:])
    if not state.only_loser_counts and (missing := [p for p in due if p not in order]):
        refuse("player-missing", _("Deal %(number)s has no place for: %(names)s."), missing)


def _kept(state: TableState, order: list[int]) -> list[int]:
    return order[-1:] if state.only_loser_counts else order


def _store(
    event: Event,
    actor: Actor,
    state: TableState,
    number: int,
    order: list[int],
    message: str,
    standing: Deal.State = Deal.State.COUNTS,
) -> Deal:
    took_part = {*state.players_of(number), *order}
    deal = state.table.deals.create(
        number=number,
        state=standing,
        order=_kept(state, order),
        players=[player for player in state.players if player in took_part],
        entered_by=actor.name,
    )
    log(event, actor, message, deal=number, loser=state.players[order[-1]], **place_of(state))
    return deal


def _renumber(state: TableState, first: int, step: int) -> None:
    """Close or open a gap in the deals. Those who left keep their place among them."""
    live = state.table.deals.filter(state__in=[Deal.State.COUNTS, Deal.State.DISPUTED])
    # One by one and towards the gap, so that no two deals ever share a number.
    for deal in live.filter(number__gte=first).order_by("number" if step < 0 else "-number"):
        live.filter(pk=deal.pk).update(number=deal.number + step)
    Departure.objects.filter(
        entry__in=state.players, stage_number=state.stage.number, after_deals__gte=first
    ).update(after_deals=F("after_deals") + step)


def _remove(event: Event, actor: Actor, state: TableState, deal: Deal) -> None:
    Deal.objects.filter(pk=deal.pk).update(state=Deal.State.REMOVED)
    _renumber(state, deal.number, -1)
    message = gettext_noop(
        "Stage %(stage)s, table %(table)s: removed deal %(deal)s; %(loser)s lost."
    )
    log(
        event,
        actor,
        message,
        deal=deal.number,
        loser=state.players[deal.order[-1]],
        **place_of(state),
    )
