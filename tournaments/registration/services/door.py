"""Services of the door: checking in, registering on the day, and releasing the no-shows."""

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.digests import digest
from tournaments.core.models import Role
from tournaments.core.names import about

from ..models import Entry, Event, Payment, Release
from . import entries, ledger, mail, namesakes, places


@action(Role.REFEREE)
def check_in(
    event: Event, actor: Actor, entry_id: int, *, pays: bool = False, is_late: bool = False
) -> Entry:
    """Note that a player is here. One who has no place gets a free one, or waits at the door."""
    entry = event.entries.listed().get(pk=entry_id)
    if entry.checked_in_at and entry.has_place and not (pays and entry.owed):
        raise Refusal("checked-in", _("%(name)s has checked in already.") % {"name": entry})
    if not (entry.checked_in_at and entry.has_place):
        _require_door_open(event, actor, is_late=is_late)
        _arrive(event, actor, entry)
    if pays and entry.has_place and entry.owed:
        ledger.collect(event, actor, entry, None)
    return entry


@action(Role.REFEREE)
def check_out(
    event: Event,
    actor: Actor,
    entry_id: int,
    payment_id: int | None = None,
    consent: Consent | None = None,
) -> None:
    """Take back a check-in, the place that came with it, and the payment if that is named."""
    entry, consequences = event.entries.listed().get(pk=entry_id), []
    entries.require_unseated(entry)
    if entry.checked_in_at:
        actor.require_shown(entry.mark)
        entry.state = entry.state_on_arrival or entry.state
        entry.checked_in_at, entry.state_on_arrival = None, ""
        entry.save()
        log(event, actor, "door.checked-out", name=entry)
        consequences = [_("%(name)s is not here, and is left out of the draw.") % {"name": entry}]
        if not entry.has_place:
            consequences.append(f"{entry}: {entry.get_state_display()}.")
            namesakes.mark(event)
            mail.tell(event, [entry.pk])
            places.move_up(event, actor)
    if payment_id:
        reversal = ledger.reverse(event, actor, entry.payments.get(pk=payment_id).pk)
        consequences.append(ledger.to_give_back(reversal))
    elif consequences and entry.cash:
        consequences.append(_("The fee stays paid."))
    if consent:
        consent.require(consequences)


def paid_on_arrival(reversible: ledger.Reversible, entry: Entry) -> Payment | None:
    """What Undo reverses. It spares a fee that was paid earlier, elsewhere, or is handed over."""
    for line in entry.payments.all():
        is_at_door = line.kind == Payment.Kind.PAYMENT and line.desk_id is None
        is_since = entry.checked_in_at and line.at >= entry.checked_in_at
        if is_at_door and is_since and line in reversible:
            return line
    return None


@action(Role.REFEREE)
def register_at_door(
    event: Event,
    actor: Actor,
    entry: Entry,
    *,
    pays: bool = True,
    is_namesake: bool = False,
    is_late: bool = False,
) -> Entry:
    _require_door_open(event, actor, is_late=is_late)
    entry.channel, entry.checked_in_at = Entry.Channel.DOOR, timezone.now()
    entry.state_on_arrival = Entry.State.CANCELLED
    entries.register_in_person(event, actor, entry, pays=pays, is_namesake=is_namesake)
    if entry.has_place:
        _log_arrival(event, actor, entry)
    return entry


def absence_mark(event: Event) -> str:
    """Who is missing at which deadline, for the button that releases them."""
    absent = event.entries.placed().filter(checked_in_at=None).values_list("pk", flat=True)
    return digest(event.door_closes_at.timestamp(), sorted(absent))


@action(Role.ORGANISER)
def release(event: Event, actor: Actor, consent: Consent | None = None) -> Release:
    """Free the places of the no-shows, and give all free places to those who wait.

    Ours: those who wait at the door come first, since they can play.
    """
    entries.require_not_over(event)
    actor.require_shown(absence_mark(event))
    absent = event.entries.placed().filter(checked_in_at=None)
    released = list(
        absent.exclude(pk__in=event.descriptor.seated(event)).values_list("pk", flat=True)
    )
    event.entries.filter(pk__in=released).update(state=Entry.State.RELEASED)
    queue = sorted(event.entries.waiting(), key=lambda entry: entry.checked_in_at is None)
    admitted = [entry.pk for entry in queue[: places.Places.of(event).free]]
    event.entries.filter(pk__in=admitted).update(state=Entry.State.REGISTERED)
    if not released and not admitted:
        raise Refusal("nobody", _("Nobody is missing, and nobody can be admitted."))
    if consent:
        consent.require(_of_release(event, released, admitted))
    log(event, actor, "door.released", released=len(released), admitted=len(admitted))
    mail.tell(event, released + admitted)
    return event.releases.create(released=released, admitted=admitted)


@action(Role.ORGANISER)
def undo_release(event: Event, actor: Actor, release_id: int) -> None:
    """Those admitted go back to where they stood in the queue, and the no-shows to their places."""
    done = event.releases.get(pk=release_id)
    if done.undone_at:
        return
    admitted = event.entries.placed().filter(pk__in=done.admitted)
    if seated := admitted.filter(pk__in=event.descriptor.seated(event)).first():
        entries.require_unseated(seated)
    admitted.exclude(erased_at=None).update(state=Entry.State.CANCELLED)
    admitted.update(state=Entry.State.WAITING)
    released = event.entries.filter(pk__in=done.released, state=Entry.State.RELEASED)
    released.update(state=Entry.State.REGISTERED)
    came_late = event.entries.filter(pk__in=done.released, state_on_arrival=Entry.State.RELEASED)
    came_late.update(state_on_arrival="")
    if (free := places.Places.of(event).free) < 0:
        message = _("Others have taken the released places since. Add places first: %(count)s.")
        raise Refusal("full", message % {"count": -free})
    done.undone_at = timezone.now()
    done.save()
    log(event, actor, "door.release-undone")
    mail.tell(event, done.released + done.admitted)
    places.move_up(event, actor)


def _of_release(event: Event, released: list[int], admitted: list[int]) -> list[str]:
    until = date_format(event.door_closes_at.astimezone(event.zone), "SHORT_DATETIME_FORMAT")
    early = _("Check-in is open until %(until)s, so these players may still come.")
    losing, gaining = (list(event.entries.filter(pk__in=ids)) for ids in (released, admitted))
    return [
        *[early % {"until": until}] * (event.is_door_open and bool(released)),
        *about(
            (_("These lose their places (%(count)s): %(names)s."), losing),
            (_("These get a place (%(count)s): %(names)s."), gaining),
        ),
    ]


def _require_door_open(event: Event, actor: Actor, *, is_late: bool) -> None:
    entries.require_not_over(event)
    if not event.is_door_open and not (is_late and actor.is_organiser):
        message = _("Check-in has closed. Only the organiser can admit a latecomer.")
        raise Refusal("closed", message, field="is_late")


def _arrive(event: Event, actor: Actor, entry: Entry) -> None:
    before = entry.state
    if not entry.checked_in_at:
        entry.checked_in_at, entry.state_on_arrival = timezone.now(), ""
    if entry.is_waiting:
        places.Places.of(event).give(entry)
    elif not entry.has_place:
        places.place_or_queue(event, entry)
        if entry.is_waiting:
            entry.registered_at = timezone.now()
    if entry.state != before:
        entry.state_on_arrival = entry.state_on_arrival or before
        mail.tell(event, [entry.pk])
    entry.save()
    namesakes.mark(event, entry)
    _log_arrival(event, actor, entry)


def _log_arrival(event: Event, actor: Actor, entry: Entry) -> None:
    if entry.is_waiting:
        code = "door.waiting"
    elif event.is_door_open:
        code = "door.checked-in"
    else:
        code = "door.admitted-late"
    log(event, actor, code, name=entry)
