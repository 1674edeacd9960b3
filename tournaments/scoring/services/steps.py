"""The steps that write a sheet, inside an action."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from games.rules import DealResult
from tournaments.core.actions import Refusal
from tournaments.core.audit import Change, log
from tournaments.records.models import Record

from ..models import Deal
from ..pad import Pad

MAX_DEALS = 99
MAX_PENALTIES = 20
ENTERED_ALREADY = "entered-already"


def add(pad: Pad, result: DealResult, record: Record | None = None) -> Deal:
    """Count a result as the next deal."""
    number = pad.state.next_number
    _check_room(pad.state.deals)
    deal = store(pad, "entered", number=number, result=pad.checked(number, result), record=record)
    pad.added()
    return deal


def add_penalty(pad: Pad, number: int, result: DealResult) -> Deal:
    if len(pad.state.penalties_in(number)) >= MAX_PENALTIES:
        message = _("A deal can have %(limit)s renuncis at most.")
        raise Refusal("too-many-renuncis", message % {"limit": MAX_PENALTIES})
    place = Deal.objects.filter(sheet=pad.state.sheet_id, number=number).aggregate(
        last=Max("penalty")
    )
    penalty = (place["last"] or 0) + 1
    return store(pad, "penalty-entered", number=number, penalty=penalty, result=result)


def twin_of(pad: Pad, number: int, result: DealResult, penalty: int = 0) -> Deal | None:
    """This very result, if the sheet has it already."""
    for deal in [*pad.state.deals, *pad.state.penalties, *pad.state.disputes]:
        if deal.place == (number, penalty) and pad.agree(deal.result, result):
            return deal
    return None


def enter(pad: Pad, number: int, result: DealResult, penalty: int = 0) -> Deal:
    """Count the next deal. Any other result is kept as disputed, once."""
    if (number, penalty) == (pad.state.next_number, 0):
        return add(pad, result)
    twin = twin_of(pad, number, result, penalty)
    if twin and twin.state == Deal.State.COUNTS:
        if penalty:
            message = _("%(name)s had entered this renunci already.")
        else:
            message = _("%(name)s had entered deal %(number)s already, with the same result.")
        name = twin.entered_by or _("Somebody")
        raise Refusal(ENTERED_ALREADY, message % {"name": name, "number": number})
    return twin or dispute(pad, number, result, penalty)


def dispute(pad: Pad, number: int, result: DealResult, penalty: int = 0) -> Deal:
    """Keep a result uncounted, until somebody has looked at it."""
    _check_room(pad.state.disputes)
    state = Deal.State.DISPUTED
    return store(pad, "disputed", number=number, penalty=penalty, result=result, state=state)


def replace(pad: Pad, wrong: Deal, result: DealResult, record: Record | None = None) -> Deal:
    if not wrong.penalty:
        result = pad.checked(wrong.number, result)
    if record is None and pad.agree(wrong.result, result):
        record = wrong.record
    mark(wrong, Deal.State.VOID)
    place = {"number": wrong.number, "penalty": wrong.penalty}
    return store(pad, "corrected", wrong, **place, result=result, record=record)


def remove(pad: Pad, deal: Deal) -> None:
    if any(other.place == deal.place for other in pad.state.disputes):
        raise undecided(deal)
    mark(deal, Deal.State.REMOVED)
    if not deal.penalty:
        pad.close_gap(deal)
    note(pad, "penalty-removed" if deal.penalty else "removed", deal)


def restore(pad: Pad, deal: Deal) -> None:
    if not deal.penalty:
        deal.number = min(deal.number, pad.state.next_number)
        pad.open_gap(deal)
    deal.state = Deal.State.COUNTS
    deal.save()
    note(pad, "penalty-entered" if deal.penalty else "restored", deal)


def store(pad: Pad, event: str, replaced: Deal | None = None, /, **fields: object) -> Deal:
    deal = Deal.objects.create(sheet_id=pad.state.sheet_id, entered_by=pad.actor.name, **fields)
    if deal.state == Deal.State.COUNTS:
        # A disputed copy of what now counts could only be counted a second time.
        for other in pad.state.disputes:
            if other.place == deal.place and pad.agree(other.result, deal.result):
                mark(other, Deal.State.VOID)
    figures = pad.state.figures
    changes = [Change("scoring.deal.result", figures(replaced), figures(deal))] if replaced else []
    note(pad, event, deal, changes)
    return deal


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
    message = _("Deal %(number)s has two different results. Choose one first.")
    return Refusal("disputed", message % {"number": deal.number})


def _check_room(deals: list[Deal]) -> None:
    if len(deals) >= MAX_DEALS:
        message = _("A table can have %(limit)s deals at most.")
        raise Refusal("too-many-deals", message % {"limit": MAX_DEALS})
