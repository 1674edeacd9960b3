"""Withdrawing and disqualifying (T7), undoing either, and filling the place."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.records.models import Record
from tournaments.registration.models import Entry, Event

from ..models import Departure, Ruling
from ..state import Day, Offer, TableState, load_day
from .amendments import amending, keep_the_seated, reconcile
from .guards import day_in_play, player_numbered
from .seating import give_seat


@action(Role.ORGANISER)
def withdraw(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if not day.is_in_the_running(entry.pk):
        message = _("%(name)s is not in the running, so there is nothing to withdraw from.")
        raise Refusal("not-in-the-running", message % {"name": entry})
    _leave(day, Departure(entry=entry, kind=Departure.Kind.WITHDREW, reason=reason))
    log(event, actor, "player.withdrew", name=entry, reason=reason)


@action(Role.ORGANISER)
def disqualify(
    event: Event, actor: Actor, number: int, reason: str, record: Record | None = None
) -> None:
    """Disqualify a player at any point, even after they have gone out."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if not reason:
        raise Refusal("no-reason", _("A disqualification needs a reason."), field="reason")
    if entry.pk in day.departures:
        message = _("%(name)s has left already. Undo that first.")
        raise Refusal("already-left", message % {"name": entry})
    _leave(
        day, Departure(entry=entry, kind=Departure.Kind.DISQUALIFIED, reason=reason, record=record)
    )
    log(event, actor, "player.disqualified", name=entry, reason=reason)


@action(Role.ORGANISER)
def reinstate(event: Event, actor: Actor, number: int, consent: Consent = NO_CONSENT) -> None:
    """Undo a withdrawal or a disqualification, and whatever was done to fill the place."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    departure = day.departures.get(entry.pk)
    if departure is None:
        raise Refusal("has-not-left", _("%(name)s has not left.") % {"name": entry})
    now = timezone.now()
    Ruling.objects.filter(
        entry__event=event, kind=Ruling.Kind.DECLINED, at__gte=departure.at, undone_at=None
    ).update(undone_at=now)
    undone = Departure.objects.filter(pk=departure.pk)
    stage = day.stage(departure.stage_number)
    if table := stage and stage.table_of.get(entry.pk):
        with amending(event, actor, table, consent, _missed_deals(table, entry)):
            undone.update(undone_at=now)
    else:
        undone.update(undone_at=now)
        reconcile(event, actor, departure.stage_number - 1, consent)
    # A correction may have passed over the player's seats while they were gone.
    keep_the_seated(event)
    log(event, actor, "player.reinstated", name=entry)


@action(Role.ORGANISER)
def accept_offer(event: Event, actor: Actor, number: int) -> None:
    day = day_in_play(event)
    offer = _offer_to(day, number)
    offer.entry.rulings.create(table=offer.vacant.table, kind=Ruling.Kind.PROMOTED)
    if offer.leaver and day.current:
        give_seat(day.current.table_of[offer.leaver.pk], offer.entry, offer.leaver)
    log(event, actor, "offer.accepted", name=offer.entry)


@action(Role.ORGANISER)
def decline_offer(event: Event, actor: Actor, number: int) -> None:
    offer = _offer_to(day_in_play(event), number)
    offer.entry.rulings.create(table=offer.vacant.table, kind=Ruling.Kind.DECLINED)
    log(event, actor, "offer.declined", name=offer.entry)


@action(Role.ORGANISER)
def undo_answer(event: Event, actor: Actor, ruling_id: int) -> None:
    """Take back an answer to an offer, while the next stage is not published."""
    day = day_in_play(event)
    ruling = next((each for each in day.answers if each.pk == ruling_id), None)
    if ruling is None:
        raise Refusal("answer-stands", _("This answer can no longer be taken back."))
    ruling.undone_at = timezone.now()
    ruling.save()
    log(event, actor, "offer.answer-undone", name=ruling.entry)


def _leave(day: Day, departure: Departure) -> None:
    departure.stage_number, departure.after_deals = 1, 0
    if table := day.last_table(departure.entry_id):
        departure.stage_number = table.stage.number
        if table.is_confirmed and not table.format.is_last:
            departure.stage_number += 1
        else:
            departure.after_deals = len(table.deals)
    departure.save()
    if day.current and not _anyone_can_win(load_day(day.event)):
        message = _(
            "%(name)s is the last player left. Fill a vacant place first, or cancel the event."
        )
        raise Refusal("last-player", message % {"name": departure.entry})


def _anyone_can_win(day: Day) -> bool:
    if day.current and day.current.stage.format.is_last:
        table = day.current.tables[0]
        return any(player not in day.departures for player in table.ranking.places)
    return any(day.is_in_the_running(player) for player in day.entries)


def _missed_deals(table: TableState, entry: Entry) -> list[str]:
    missed = [deal for deal in table.deals if entry.pk not in deal.result["players"]]
    if len(table.deals) <= table.departures[entry.pk].after_deals or not missed:
        return []
    message = _("%(name)s has missed deals, which stand as they were played. Missed: %(count)s.")
    return [message % {"name": entry, "count": len(missed)}]


def _offer_to(day: Day, number: int) -> Offer:
    if day.offer is None or day.offer.entry.number != number:
        raise Refusal("offer-changed", _("That offer no longer stands."))
    return day.offer
