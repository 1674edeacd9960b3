"""Entering a deal from its record, or attaching the record to a deal already entered."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.core.names import listing
from tournaments.records.seating import CukasSeating
from tournaments.registration.models import Event

from ..models import Deal
from ..state import TableState
from . import results
from .amendments import amending
from .guards import open_table, place_of, table_in_play


def seating_of(state: TableState, number: int) -> CukasSeating:
    """The players and the dealer that a record of this deal must have."""
    if not 1 <= number <= len(state.deals) + (not state.play_has_stopped):
        raise Refusal("no-such-deal", _("This table has no deal %(number)s.") % {"number": number})
    players = state.names(state.players_of(number))
    return CukasSeating([str(p) for p in players], players.index(state.dealer_of(number)) + 1)


@action(Role.REFEREE)
def enter_record(
    event: Event, actor: Actor, table_id: int, number: int, text: str, consent: Consent = NO_CONSENT
) -> Deal:
    """Let the engine supply a deal's result. An illegal record scores nothing, but is kept."""
    state = table_in_play(event, actor, table_id)
    verdict = seating_of(state, number).check(text, allow_illegal=True)
    players = state.players_of(number)
    order = [players[position - 1] for position in verdict.outcome or ()]
    if not order:
        deal = state.table.deals.create(
            number=number, state=Deal.State.ILLEGAL, order=[], players=[], entered_by=actor.name
        )
        code = "table.illegal"
    else:
        deal = _deal_with(event, actor, state, number, order, consent)
        code = "table.recorded"
    # The players now stand in the record's order, which erasing one of them relies on.
    deal.players, deal.record = players, event.records.create(text=text)
    deal.save()
    log(event, actor, code, deal=number, **place_of(state))
    return deal


def _deal_with(
    event: Event, actor: Actor, state: TableState, number: int, order: list[int], consent: Consent
) -> Deal:
    if number == state.next_number:
        return results.add(event, actor, open_table(event, actor, state.table.pk), order)
    entered = state.deals[number - 1]
    if entered.order == order[-len(entered.order) :]:
        if entered.record:
            entered.record.delete()
        return entered
    message = _("The record gives %(recorded)s. That would replace what was entered: %(entered)s.")
    facts = {
        "recorded": listing(state.names(order)),
        "entered": listing(state.names(entered.order)),
    }
    with amending(event, actor, state, consent, [message % facts]):
        corrected = results.correct(event, actor, state, entered, order)
        results.check_final(event, state)
    return corrected
