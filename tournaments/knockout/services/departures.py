"""Withdrawing and disqualifying (T7), undoing either, and filling the place."""

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.records.models import Record
from tournaments.registration.models import Event
from tournaments.registration.services import mail

from ..models import CupPlayer, Departure, Ruling
from ..state import Day, Offer, load_day
from .guards import day_in_play, player_numbered
from .previews import previewed
from .returns import Return
from .seating import give_seat


@action(Role.ORGANISER)
def withdraw(
    event: Event, actor: Actor, number: int, reason: str = "", consent: Consent | None = None
) -> None:
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if not day.is_in_the_running(entry.pk):
        message = _("%(name)s is not in the running, so there is nothing to withdraw from.")
        raise Refusal("not-in-the-running", message % {"name": entry})
    with previewed(day, actor, consent):
        _leave(day, Departure(entry=entry, kind=Departure.Kind.WITHDREW, reason=reason))
        CupPlayer.objects.filter(entry=entry).delete()  # From before they were let back in.
        log(event, actor, "player.withdrew", name=entry, reason=reason)
    mail.tell(event, [entry.pk])


@action(Role.ORGANISER)
def disqualify(
    event: Event,
    actor: Actor,
    number: int,
    reason: str,
    record: Record | None = None,
    consent: Consent | None = None,
) -> None:
    """Disqualify a player at any point, even after they have gone out."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if not reason:
        raise Refusal("no-reason", _("A disqualification needs a reason."), field="reason")
    earlier = day.departures.get(entry.pk)
    if earlier and earlier.kind != Departure.Kind.LIFTED:
        message = _("%(name)s has left already. Undo that first.")
        raise Refusal("already-left", message % {"name": entry})
    mark = {"kind": Departure.Kind.DISQUALIFIED, "reason": reason, "record": record}
    with previewed(day, actor, consent):
        if earlier:
            Departure.objects.filter(pk=earlier.pk).update(**mark)
        else:
            _leave(day, Departure(entry=entry, **mark))
        log(event, actor, "player.disqualified", name=entry, reason=reason)
    mail.tell(event, [entry.pk])


@action(Role.ORGANISER)
def reinstate(event: Event, actor: Actor, number: int, consent: Consent | None = None) -> None:
    """Undo a withdrawal or a disqualification, and whatever was done to fill the place."""
    day = day_in_play(event)
    entry = player_numbered(day, number)
    if entry.pk not in day.departures:
        raise Refusal("has-not-left", _("%(name)s has not left.") % {"name": entry})
    Return(day, actor, entry, consent).decide()
    mail.tell(event, [entry.pk])


@action(Role.ORGANISER)
def accept_offer(event: Event, actor: Actor, number: int, consent: Consent | None = None) -> None:
    day = day_in_play(event)
    offer = _offer_to(day, number)
    note = _("%(name)s takes a vacant place.") % {"name": offer.entry}
    with previewed(day, actor, consent, [note]):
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
def undo_answer(event: Event, actor: Actor, ruling_id: int, consent: Consent | None = None) -> None:
    """Take back an answer to an offer, until the first deal of the table concerned."""
    day = day_in_play(event)
    ruling = next((each for each in day.answers if each.pk == ruling_id), None)
    if ruling is None or day.current is None:
        raise Refusal("answer-stands", _("This answer can no longer be taken back."))
    entry, is_promotion = day.entries[ruling.entry_id], ruling.kind == Ruling.Kind.PROMOTED
    if is_promotion:
        note = _("%(name)s gives the place back, and it is vacant again.")
    else:
        note = _("%(name)s is in line for a vacant place again.")
    with previewed(day, actor, consent, [note % {"name": entry}]):
        Ruling.objects.filter(pk=ruling.pk).update(undone_at=timezone.now())
        if is_promotion and (leaver := day.replaced_by(ruling)):
            give_seat(day.current.table_of[entry.pk], leaver, entry)
        log(event, actor, "offer.answer-undone", name=entry)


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


def _offer_to(day: Day, number: int) -> Offer:
    if day.offer is None or day.offer.entry.number != number:
        raise Refusal("offer-changed", _("That offer no longer stands."))
    return day.offer
