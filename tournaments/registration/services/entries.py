"""Services that register a player, and correct, cancel or restore an entry.

A new player is passed as an unsaved `Entry` with a name and, if known, contact details.
"""

from collections.abc import Sequence

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import assign, log
from tournaments.core.models import Role
from tournaments.core.names import name_key, tidy

from ..models import Entry, Event
from . import invitations, ledger, mail, namesakes, places


@step
def enrol(event: Event, entries: Sequence[Entry]) -> None:
    """Number and save new entries in a fixed number of queries.

    It keeps to the capacity, but knows no deadline, and neither logs nor sends a confirmation.
    """
    wanted, free = sum(entry.has_place for entry in entries), places.Places.of(event).free
    if wanted > free:
        message = _("There are too few places. Needed: %(wanted)s. Free: %(free)s.")
        raise Refusal("full", message % {"wanted": wanted, "free": free})
    last = event.entries.aggregate(last=Max("number", default=0))["last"]
    for number, entry in enumerate(entries, last + 1):
        entry.event, entry.number, entry.name = event, number, tidy(entry.name)
        entry.name_key = name_key(entry.name)
    Entry.objects.bulk_create(entries)
    namesakes.mark(event, *entries)
    mail.plan_reminder(event)


@action()
def register_online(
    event: Event, actor: Actor, entry: Entry, *, is_namesake: bool = False, invite: bool = False
) -> Entry:
    require_registration_open(event)
    # Names are public. A warning about an email or a phone would tell a stranger who has entered.
    if not is_namesake:
        message = _("Somebody of this name has registered already.")
        _refuse_duplicate(event, namesakes.same_name(entry), message)
    entry.channel = Entry.Channel.ONLINE
    _register(event, actor, entry)
    invitations.note_wish(event, entry, invite or None)
    return entry


@action(Role.DESK)
def register_at_desk(
    event: Event, actor: Actor, entry: Entry, *, pays: bool = True, is_namesake: bool = False
) -> Entry:
    """A desk's staff register at their own desk; an organiser sets `entry.desk`."""
    require_registration_open(event)
    desk_id = entry.desk_id if actor.is_organiser else actor.desk_id
    entry.channel, entry.desk = Entry.Channel.DESK, event.desks.get(pk=desk_id or 0)
    return register_in_person(event, actor, entry, pays=pays, is_namesake=is_namesake)


@action(Role.ORGANISER)
def register_as_organiser(
    event: Event,
    actor: Actor,
    entry: Entry,
    *,
    pays: bool = False,
    is_namesake: bool = False,
    desk_id: int | None = None,
) -> Entry:
    """Like an import, it is bound by the capacity but by no deadline. `desk_id` is the till."""
    require_not_over(event)
    register_in_person(event, actor, entry, pays=False, is_namesake=is_namesake)
    if pays and entry.has_place and entry.owed:
        ledger.take_fee(event, actor, entry.pk, desk_id)
    return entry


@step
def register_in_person(
    event: Event, actor: Actor, entry: Entry, *, pays: bool, is_namesake: bool
) -> Entry:
    """What all staff do alike. Nobody pays for a place on the waiting list."""
    if not is_namesake:
        message = _("Somebody with the same name, email or phone has registered already.")
        _refuse_duplicate(event, namesakes.same_name_or_contact(entry), message)
    _register(event, actor, entry)
    if pays and entry.has_place and entry.owed:
        ledger.collect(event, actor, entry, entry.desk_id)
    return entry


@action()
def correct(
    event: Event, actor: Actor, token: str, details: Entry, invite: bool | None = None
) -> None:
    """Whoever holds the private link may; once play has begun, only an organiser renames."""
    entry = event.entries.listed().get(token=token, erased_at=None)
    before, name = entry.name, tidy(details.name)
    if name != before and not actor.is_organiser and event.status != Event.Status.COMING:
        message = _("Only the organiser can change a name now.")
        raise Refusal("name-fixed", message, field="name")
    has_new_address = details.email.casefold() != entry.email.casefold()
    changes = assign(entry, email=details.email, phone=details.phone, language=details.language)
    entry.name, entry.name_key = name, name_key(name)
    entry.origin = entry.origin or details.origin
    entry.save()
    invitations.note_wish(event, entry, invite)
    namesakes.mark(event, entry)
    if name == before:
        log(event, actor, "entry.corrected", changes, name=entry)
    else:
        log(event, actor, "entry.renamed", changes, before=before, name=entry)
    if has_new_address:
        _confirm(event, entry)
        mail.plan_reminder(event)


@action()
def cancel(event: Event, actor: Actor, token: str) -> None:
    """Whoever holds the private link may. The fee is the organiser's to refund."""
    entry = event.entries.listed().get(token=token)
    if not entry.is_live:
        return
    require_unseated(entry)
    actor.require_shown(entry.mark)
    entry.state, entry.checked_in_at = Entry.State.CANCELLED, None
    entry.save()
    log(event, actor, "entry.cancelled", name=entry)
    namesakes.mark(event)
    mail.tell(event, [entry.pk])
    places.move_up(event, actor)


@action()
def restore(event: Event, actor: Actor, token: str) -> None:
    """Take a cancellation back. If the place has gone, the player joins the end of the queue."""
    entry = event.entries.listed().get(token=token)
    if entry.is_live:
        return
    if actor.is_organiser:
        require_not_over(event)
    else:
        require_registration_open(event)
    places.place_or_queue(event, entry)
    if entry.is_waiting:
        entry.registered_at = timezone.now()
    entry.save()
    namesakes.mark(event, entry)
    log(event, actor, "entry.restored", name=entry)
    mail.tell(event, [entry.pk])


def require_not_over(event: Event) -> None:
    if event.status == Event.Status.CANCELLED:
        raise Refusal("cancelled", _("This tournament has been cancelled."))
    if event.status == Event.Status.FINISHED:
        raise Refusal("finished", _("This tournament is over."))


def why_closed(event: Event) -> str:
    """Why nobody can register online or at a desk, or nothing if they can."""
    if event.status == Event.Status.CANCELLED:
        return _("This tournament has been cancelled.")
    if event.status != Event.Status.COMING:
        return _("Registration has closed: play has begun.")
    if event.is_registration_open:
        return _("Registration is closed on this site for now.") if event.frozen_at else ""
    until = event.door_closes_at.astimezone(event.zone)
    if event.is_door_open:
        message = _(
            "Registration online and at the desks has closed."
            " You can still register at the venue, while places are free, until: %(until)s."
        )
    else:
        message = _("Registration has closed. The deadline was: %(until)s.")
    return message % {"until": date_format(until, "SHORT_DATETIME_FORMAT")}


def require_registration_open(event: Event) -> None:
    if reason := why_closed(event):
        raise Refusal("closed", reason)


def require_unseated(entry: Entry) -> None:
    if entry.is_seated:
        message = _("%(name)s has been seated at a table. The organiser can withdraw the player.")
        raise Refusal("seated", message % {"name": entry})


def _refuse_duplicate(event: Event, alike: Q, message: str) -> None:
    if event.entries.live().filter(alike).exists():
        raise Refusal("likely-duplicate", message, field="is_namesake")


def _register(event: Event, actor: Actor, entry: Entry) -> None:
    places.place_or_queue(event, entry)
    enrol(event, [entry])
    if entry.has_place:
        log(event, actor, "entry.registered", name=entry)
    else:
        log(event, actor, "entry.waiting", name=entry)
    _confirm(event, entry)


def _confirm(event: Event, entry: Entry) -> None:
    mail.post(event, mail.Letter.CONFIRMATION, event.entries.filter(pk=entry.pk))
