"""The steps that write a sheet, inside an action."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from games.rules import DealResult
from tournaments.core.actions import Refusal
from tournaments.core.audit import Change, log
from tournaments.records.models import Record

from ..models import Deal, Entered
from ..pad import Pad

MAX_DEALS = 99
MAX_PENALTIES = 20


def add(
    pad: Pad, result: DealResult, record: Record | None = None, source: Deal | None = None
) -> Deal:
    """Count a result as the next deal. `source` is the entry that it came as."""
    deal = insert(pad, pad.state.next_number, result, record, source)
    pad.added()
    return deal


def insert(
    pad: Pad, number: int, result: DealResult, record: Record | None, source: Deal | None
) -> Deal:
    _check_room(pad.state.deals)
    deal = Deal(number=number, result=pad.checked(number, result), record=record, **origin(source))
    if number < pad.state.next_number:
        pad.open_gap(deal)
    return store(pad, "entered", deal)


def add_penalty(pad: Pad, number: int, result: DealResult, source: Deal | None = None) -> Deal:
    if len(pad.state.penalties_in(number)) >= MAX_PENALTIES:
        message = _("A deal can have %(limit)s renuncis at most.")
        raise Refusal("too-many-renuncis", message % {"limit": MAX_PENALTIES})
    deal = Deal(number=number, penalty=free_penalty(pad, number), result=result, **origin(source))
    return store(pad, "penalty-entered", deal)


def free_penalty(pad: Pad, number: int) -> int:
    called = Deal.objects.filter(sheet=pad.state.sheet_id, number=number)
    return int(called.aggregate(last=Max("penalty"))["last"] or 0) + 1


def twin_of(pad: Pad, number: int, result: DealResult, penalty: int = 0) -> Deal | None:
    """This very result, if the sheet has it already."""
    for deal in [*pad.state.deals, *pad.state.penalties, *pad.state.disputes]:
        if deal.place == (number, penalty) and pad.agree(deal.result, result):
            return deal
    return None


def dispute(pad: Pad, entry: Deal) -> Deal:
    """Keep an entry uncounted, until somebody has looked at it."""
    entry.state = Deal.State.DISPUTED
    if entry.pk:
        entry.save()
        return entry
    _check_room(pad.state.disputes)
    return store(pad, "disputed" if pad.state.counting(*entry.place) else "kept", entry)


def replace(
    pad: Pad,
    wrong: Deal,
    result: DealResult,
    record: Record | None = None,
    source: Deal | None = None,
) -> Deal:
    if not wrong.penalty:
        result = pad.checked(wrong.number, result)
    if record is None and pad.agree(wrong.result, result):
        record = wrong.record
    mark(wrong, Deal.State.VOID)
    right = Deal(number=wrong.number, penalty=wrong.penalty, result=result, **origin(source))
    right.record, right.played_at = record, wrong.played_at
    change = Change("scoring.deal.result", pad.state.figures(wrong), pad.state.figures(right))
    return store(pad, "corrected", right, [change])


def remove(pad: Pad, deal: Deal) -> None:
    if any(other.place == deal.place for other in pad.state.disputes):
        raise undecided(deal)
    mark(deal, Deal.State.REMOVED)
    if not deal.penalty:
        pad.close_gap(deal)
    note(pad, "penalty-removed" if deal.penalty else "removed", deal)


def discard(pad: Pad, disputed: Deal) -> None:
    """It can be put back, unless another result counts in its place."""
    mark(disputed, Deal.State.VOID if pad.state.counting(*disputed.place) else Deal.State.REMOVED)
    note(pad, "discarded", disputed)


def restore(pad: Pad, deal: Deal) -> None:
    if not deal.penalty:
        deal.number = min(deal.number, pad.state.next_number)
        pad.open_gap(deal)
    elif pad.state.counting(*deal.place):
        deal.penalty = free_penalty(pad, deal.number)
    deal.state = Deal.State.COUNTS
    deal.save()
    note(pad, "penalty-entered" if deal.penalty else "restored", deal)


def store(pad: Pad, event: str, deal: Deal, changes: Sequence[Change] = ()) -> Deal:
    deal.sheet_id, deal.entered_by = pad.state.sheet_id, deal.entered_by or pad.actor.name
    deal.save()
    note(pad, event, deal, changes)
    return deal


def origin(source: Entered | None) -> dict[str, Any]:
    names = ("key", "played_at", "entered_by") if source else ()
    return {name: getattr(source, name) for name in names}


def renumber(pad: Pad, moving: Q, step: int) -> None:
    standing = Q(state__in=[Deal.State.COUNTS, Deal.State.DISPUTED])
    # A removed penalty goes back to the deal in which it was called.
    removed_penalty = Q(state=Deal.State.REMOVED, penalty__gt=0)
    deals = Deal.objects.filter(standing | removed_penalty, sheet=pad.state.sheet_id)
    # One by one and towards the gap, so that no two deals ever share a number.
    for deal in deals.filter(moving).order_by("number" if step < 0 else "-number"):
        deals.filter(pk=deal.pk).update(number=deal.number + step)


def mark(deal: Deal, state: Deal.State) -> None:
    """The instance is left as it is, since later steps read the sheet as it was before."""
    Deal.objects.filter(pk=deal.pk).update(state=state)


def note(pad: Pad, event: str, deal: Deal, changes: Sequence[Change] = ()) -> None:
    log(pad.competition, pad.actor, f"{pad.subject}.{event}", changes, **pad.facts(deal))


def among(deals: list[Deal], deal_id: int) -> Deal:
    for deal in deals:
        if deal.pk == deal_id:
            return deal
    raise changed_meanwhile()


def changed_meanwhile() -> Refusal:
    message = _(
        "Someone has changed that deal meanwhile. Open the table again to see how it stands."
    )
    return Refusal("deal-changed", message)


def undecided(deal: Deal) -> Refusal:
    message = _("Deal %(number)s waits for a ruling. Settle that first.")
    return Refusal("disputed", message % {"number": deal.number})


def _check_room(deals: list[Deal]) -> None:
    if len(deals) >= MAX_DEALS:
        message = _("A table can have %(limit)s deals at most.")
        raise Refusal("too-many-deals", message % {"limit": MAX_DEALS})
