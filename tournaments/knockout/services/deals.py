"""Entering, correcting and removing a table's deals."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.registration.models import Event

from ..models import Deal
from ..state import TableState, load_table
from . import results
from .amendments import amending
from .guards import open_table, place_of, table_in_play

ENTERED_ALREADY = "entered-already"


class Row(NamedTuple):
    """A row of a table's sheet that differs from what its typist saw."""

    number: int
    deal_id: int | None  # The deal that it corrects.
    order: list[int]  # Empty to remove that deal.


@action(Role.REFEREE, is_minor=True)  # It only ever adds to one table's deals.
def enter_deal(event: Event, actor: Actor, table_id: int, number: int, order: list[int]) -> Deal:
    """Enter the deal that a phone takes to be `number`. The clock never refuses one.

    A result for any deal but the next is kept as disputed, so nothing is lost or counted twice.
    """
    state = open_table(event, actor, table_id)
    if twin := results.twin_of(state, number, order):
        message = _("%(name)s had entered deal %(number)s already, with the same result.")
        raise Refusal(ENTERED_ALREADY, message % {"name": twin.entered_by, "number": number})
    if number != state.next_number:
        return results.dispute(event, actor, state, number, order)
    left = state.names([each.entry_id for each in state.leavers if each.entry_id in order])
    if left and not state.format.eliminates:
        message = _(
            "%(name)s has left, so the deal under way is void. "
            "If it was finished before that, type it into the table's sheet."
        )
        raise Refusal("player-left", message % {"name": left[0]})
    return results.add(event, actor, state, order)


@action(Role.REFEREE)
def save_sheet(
    event: Event, actor: Actor, table_id: int, rows: Sequence[Row], consent: Consent = NO_CONSENT
) -> None:
    """Apply the changed rows of a table's sheet, all or none."""
    state = table_in_play(event, actor, table_id)
    with amending(event, actor, state, consent):
        corrected = [(_among(state.deals, row.deal_id), row.order) for row in rows if row.deal_id]
        for deal, order in corrected:
            if order:
                results.correct(event, actor, state, deal, order)
        for row in rows:
            if not row.deal_id:
                _add_row(event, actor, load_table(event, table_id), row)
        for deal, order in reversed(corrected):
            if not order:
                results.remove(event, actor, load_table(event, table_id), deal)
        results.check_final(event, state)


@action(Role.REFEREE)
def remove_deal(
    event: Event, actor: Actor, table_id: int, deal_id: int, consent: Consent = NO_CONSENT
) -> None:
    state = table_in_play(event, actor, table_id)
    with amending(event, actor, state, consent):
        results.remove(event, actor, state, _among(state.deals, deal_id))


@action(Role.REFEREE)
def restore_deal(event: Event, actor: Actor, table_id: int, deal_id: int) -> None:
    """Put a removed deal back where it was."""
    state = open_table(event, actor, table_id)
    results.restore(event, actor, state, _among(state.removed, deal_id))
    results.check_final(event, state)


@action(Role.REFEREE)
def undo_own_deal(event: Event, actor: Actor, table_id: int, deal_id: int) -> None:
    """All that a table may mend by itself: its latest deal, if it entered that one."""
    state = open_table(event, actor, table_id)
    deal = _among(state.deals, deal_id)
    if deal != state.deals[-1] or deal.entered_by != actor.name:
        raise Refusal("ask-referee", _("Only a referee can change that deal."))
    results.remove(event, actor, state, deal)


@action(Role.REFEREE)
def resolve_dispute(event: Event, actor: Actor, table_id: int, deal_id: int, keep: str) -> None:
    """Keep the `first` result, the `second`, or `both` if they were two different deals."""
    state = open_table(event, actor, table_id)
    second = _among(state.disputes, deal_id)
    second.state = Deal.State.VOID
    second.save()
    if keep == "second" and second.number < state.next_number:
        results.correct(event, actor, state, state.deals[second.number - 1], second.order)
        results.check_final(event, state)
    elif keep != "first":
        results.add(event, actor, state, second.order)
    log(event, actor, "table.settled", deal=second.number, **place_of(state))


def _add_row(event: Event, actor: Actor, state: TableState, row: Row) -> None:
    if row.number > state.next_number:
        message = _("Deal %(number)s must be entered first.")
        raise Refusal("deal-missing", message % {"number": state.next_number})
    if row.number == state.next_number:
        results.add(event, actor, state, row.order)
    elif not results.twin_of(state, row.number, row.order):
        # Someone has entered that deal since the sheet was opened.
        if state.is_confirmed:
            raise _changed_meanwhile()
        results.dispute(event, actor, state, row.number, row.order)


def _among(deals: list[Deal], deal_id: int) -> Deal:
    for deal in deals:
        if deal.pk == deal_id:
            return deal
    raise _changed_meanwhile()


def _changed_meanwhile() -> Refusal:
    message = _(
        "Someone has changed that deal meanwhile. Open the table again to see how it stands."
    )
    return Refusal("deal-changed", message)
