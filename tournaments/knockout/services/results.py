"""The steps that write a table's results, inside an action. A deal is voided, never deleted."""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.audit import log
from tournaments.core.names import listing
from tournaments.registration.models import Event

from ..models import Deal, Departure
from ..state import TableState, load_table
from .guards import place_of

MAX_DEALS = 99


def twin_of(state: TableState, number: int, order: list[int]) -> Deal | None:
    """This very result, if the table has it already."""
    result = number, _kept(state, order)
    return next((d for d in [*state.deals, *state.disputes] if (d.number, d.order) == result), None)


def add(event: Event, actor: Actor, state: TableState, order: list[int]) -> Deal:
    """Add the table's next deal."""
    # A deal with a leaver in it was played before they left, whoever remains now.
    if state.play_has_stopped and (state.format.eliminates or set(order) <= set(state.playing)):
        raise _play_stopped()
    if state.next_number > MAX_DEALS:
        raise _too_many()
    _check_players(state, state.next_number, order, due=state.playing)
    if state.tie_break:  # A tie that play goes on from is a new tie.
        state.table.void_tie_break()
    code = "table.entered"
    return _store(event, actor, state, state.next_number, order, code)


def dispute(event: Event, actor: Actor, state: TableState, number: int, order: list[int]) -> Deal:
    """Keep a result that is not for the next deal, uncounted, until a referee has looked at it."""
    if len(state.disputes) >= MAX_DEALS:
        raise _too_many()
    _check_players(state, number, order, due=[])
    code = "table.disputed"
    return _store(event, actor, state, number, order, code, Deal.State.DISPUTED)


def correct(event: Event, actor: Actor, state: TableState, deal: Deal, order: list[int]) -> Deal:
    # The final's rows depend on each other, so `check_final` judges them together.
    due = [] if state.format.eliminates else state.players_of(deal.number)
    _check_players(state, deal.number, order, due)
    Deal.objects.filter(pk=deal.pk).update(state=Deal.State.VOID)
    code = "table.corrected"
    return _store(event, actor, state, deal.number, order, code)


def remove(event: Event, actor: Actor, state: TableState, deal: Deal) -> None:
    if any(other.number == deal.number for other in state.disputes):
        raise undecided_between_results(deal)
    Deal.objects.filter(pk=deal.pk).update(state=Deal.State.REMOVED)
    _renumber(state, deal.number, -1, Q(after_deals__gte=deal.number))
    code = "table.removed"
    loser = state.players[deal.order[-1]]
    log(event, actor, code, deal=deal.number, loser=loser, **place_of(state))


def restore(event: Event, actor: Actor, state: TableState, deal: Deal) -> None:
    deal.state, deal.number = Deal.State.COUNTS, min(deal.number, state.next_number)
    _check_players(state, deal.number, deal.order, due=[])
    just_after = Q(after_deals=deal.number - 1, at__gte=deal.entered_at)
    _renumber(state, deal.number, +1, Q(after_deals__gte=deal.number) | just_after)
    deal.save()
    log(event, actor, "table.restored", deal=deal.number, **place_of(state))


def check_final(event: Event, before: TableState) -> None:
    """Refuse a final in which someone loses a deal after leaving."""
    if before.stage.format.eliminates:
        state = load_table(event, before.table.pk)
        for deal in state.deals:
            players = state.players_of(deal.number)
            if len(players) < 2:
                raise _play_stopped()
            _check_players(state, deal.number, deal.order, players)


def undecided_between_results(deal: Deal) -> Refusal:
    message = _("Deal %(number)s has two different results. Choose one first.")
    return Refusal("disputed", message % {"number": deal.number})


def _play_stopped() -> Refusal:
    return Refusal("play-stopped", _("Play at this table is over: no more remain than advance."))


def _too_many() -> Refusal:
    message = _("A table can have %(limit)s deals at most.")
    return Refusal("too-many-deals", message % {"limit": MAX_DEALS})


def _check_players(state: TableState, number: int, order: list[int], due: list[int]) -> None:
    def refuse(code: str, problem: str, players: list[int]) -> None:
        raise Refusal(code, problem % {"number": number, "names": listing(state.names(players))})

    if not order or not set(order) <= set(state.players):
        refuse("not-at-table", _("Deal %(number)s names a player who is not at this table."), [])
    if twice := [player for player in state.players if order.count(player) > 1]:
        refuse("listed-twice", _("Deal %(number)s lists a player twice: %(names)s."), twice)
    if state.format.eliminates and due and order[-1] not in due:
        refuse("already-out", _("%(names)s had left the final before deal %(number)s."), order[-1:])
    due = due if len({*due, *order}) > 1 else list(state.players)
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
    code: str,
    standing: Deal.State = Deal.State.COUNTS,
) -> Deal:
    took_part = {*state.players_of(number), *order}
    deal = state.table.deals.create(
        number=number,
        state=standing,
        order=_kept(state, order),
        # Nobody plays alone, so a loser with no company played those who have left since.
        players=[player for player in state.players if player in took_part or len(took_part) < 2],
        entered_by=actor.name,
    )
    log(event, actor, code, deal=number, loser=state.players[order[-1]], **place_of(state))
    return deal


def _renumber(state: TableState, first: int, step: int, left_later: Q) -> None:
    """Close or open a gap in the deals. Those who left keep their place among them."""
    live = state.table.deals.filter(state__in=[Deal.State.COUNTS, Deal.State.DISPUTED])
    # One by one and towards the gap, so that no two deals ever share a number.
    for deal in live.filter(number__gte=first).order_by("number" if step < 0 else "-number"):
        live.filter(pk=deal.pk).update(number=deal.number + step)
    leavers = Departure.objects.filter(entry__in=state.players, stage_number=state.stage.number)
    leavers.filter(left_later).update(after_deals=F("after_deals") + step)
