"""Closing a table: settling a tie at the cut, confirming it, and reopening it."""

import secrets

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core import outbox
from tournaments.core.actions import Actor, Refusal, action, confine_to
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role, new_token
from tournaments.core.names import listing
from tournaments.formats.draw import lot
from tournaments.registration.models import Event
from tournaments.scoring.services.steps import undecided

from ..models import TieBreak
from ..state import TableState, load_day, shown
from .amendments import reconcile
from .guards import (
    check_results_stand,
    open_table,
    place_of,
    table_in_play,
    unconfirm,
    update_status,
)
from .previews import previewed


@action(Role.REFEREE)
def settle_by_lot(event: Event, actor: Actor, table_id: int, seed: str = "") -> None:
    state = _tied_table(event, actor, table_id)
    seed = seed or secrets.token_hex(8)
    order = sorted(state.tied, key=lambda entry: lot(seed, "tie", entry.number))
    state.table.tie_breaks.create(method=TieBreak.Method.LOT, order=[entry.pk for entry in order])
    log(event, actor, "tie.lot", name=order[0], **place_of(state))


@action(Role.REFEREE)
def settle_in_order(
    event: Event,
    actor: Actor,
    table_id: int,
    order: list[int],
    method: str = TieBreak.Method.DEAL,
) -> None:
    """Record a deciding deal, which ranks by order of going out, or lots drawn at the table."""
    state = _tied_table(event, actor, table_id)
    if sorted(order) != sorted(entry.pk for entry in state.tied):
        message = _("Put exactly the tied players in order: %(names)s.")
        raise Refusal("not-the-tied", message % {"names": listing(state.tied)})
    state.table.tie_breaks.create(method=method, order=order)
    log(event, actor, "tie.settled", name=state.players[order[0]], **place_of(state))


@action(Role.REFEREE)
def undo_tie_break(
    event: Event, actor: Actor, table_id: int, consent: Consent | None = None
) -> None:
    state = open_table(event, actor, table_id)
    if consent and not state.settled_tie:
        raise Refusal("no-tie-break", _("No tie has been settled at this table."))
    note = _("The tie is to be settled anew: %(names)s.") % {"names": listing(state.settled_tie)}
    tie_break = state.tie_break and state.tie_break.pk
    with previewed(load_day(event), actor, consent, [note], undoes=tie_break):
        state.table.void_tie_break()
        log(event, actor, "tie.undone", **place_of(state))


@action(Role.REFEREE)
def confirm(
    event: Event,
    actor: Actor,
    table_id: int,
    deals: int,
    through: list[int],
    consent: Consent = NO_CONSENT,
) -> None:
    """Close a table, if it has the number of deals and the outcome that the actor saw."""
    state = open_table(event, actor, table_id)
    if deals != len(state.deals):
        message = _(
            "You saw %(seen)s deals, but the table has %(count)s. Check it and confirm again."
        )
        raise Refusal("deal-count", message % {"seen": deals, "count": len(state.deals)})
    _require_decided(state)
    if state.format.is_last:
        check_results_stand(event, actor)
    if state.format.is_cup:
        actor.require_shown(shown.places(state))
    if set(through) - state.marks.keys() != {entry.pk for entry in state.through}:
        message = _("The standings have changed meanwhile. Check them and confirm again.")
        raise Refusal("standings-changed", message)
    state.table.confirmed_at = state.finished_at or timezone.now()
    state.table.save()
    if state.format.is_cup and not state.deals:  # It closes the round's seating.
        confine_to(None)
    if not state.stage.tables.filter(confirmed_at=None).exists():
        confine_to(None)
        if not state.format.is_cup:
            update_status(event)
            reconcile(event, actor, state.stage.number, consent)
        outbox.enqueue("snapshot", event)
    log(event, actor, "table.confirmed", deals=deals, **place_of(state))


@action(Role.REFEREE)
def reopen(event: Event, actor: Actor, table_id: int, consent: Consent | None = None) -> None:
    state = table_in_play(event, actor, table_id)
    if consent and not state.is_confirmed:
        raise Refusal("table-open", _("%(table)s is open already.") % {"table": state.title})
    note = _("%(table)s is reopened, and must be confirmed again.") % {"table": state.title}
    with previewed(load_day(event), actor, consent, [note], undoes=[d.pk for d in state.deals]):
        unconfirm(event, state)
        log(event, actor, "table.reopened", **place_of(state))


@action(Role.ORGANISER)
def renew_pass(event: Event, actor: Actor, table_id: int) -> None:
    """Revoke the QR code on a table's sheet."""
    state = table_in_play(event, actor, table_id)
    actor.require_shown(state.table.token)
    state.table.token = new_token()
    state.table.save()
    log(event, actor, "table.new-code", **place_of(state))


def _tied_table(event: Event, actor: Actor, table_id: int) -> TableState:
    state = open_table(event, actor, table_id)
    if not state.tied:
        raise Refusal("no-tie", _("There is no tie for going through."))
    actor.require_shown(shown.tie(state))
    # An earlier tie-break was for other players, before a correction.
    state.table.void_tie_break()
    return state


def _require_decided(state: TableState) -> None:
    if state.disputes:
        raise undecided(state.disputes[0])
    if state.tied:
        message = _("Settle the tie for going through first: %(names)s.")
        raise Refusal("tied", message % {"names": listing(state.tied)})
    if not state.is_decided:
        raise Refusal("undecided", _("The table has not played enough deals to be decided."))
