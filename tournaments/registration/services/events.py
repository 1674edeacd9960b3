"""Services that create an event and change its settings."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction
from django.db.models import RestrictedError
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import Change, assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Desk, Role, User
from tournaments.core.names import fold
from tournaments.core.services.competitions import create

from ..models import Entry, Event
from . import contacts, mail, moving, places

# The regulation's defaults. Those for one field stand on the model.
TIME_ZONE = "Europe/Riga"
START = time(14, 0)
DOOR_LEAD = timedelta(minutes=15)
DESKS = ("Pastnieka māja", "Libava", "Upe")

MAX_DESKS = 50
MOMENTS = ("starts_at", "online_closes_at", "door_closes_at")


def usual_day(today: date) -> date:
    """The next 12 December."""
    day = date(today.year, 12, 12)
    return day if day > today else day.replace(year=today.year + 1)


def usual_name(day: date) -> str:
    return f"Cūku turnīrs {day.year}"


def past_warning(event: Event) -> str:
    """An event may be made afterwards, to type in its results, but not by mistake."""
    if event.starts_at > timezone.now():
        return ""
    return _("Its start has passed, so nobody can register. If that is a slip, change the date.")


def schedule(day: date, zone: ZoneInfo, start: time = START) -> dict[str, datetime]:
    """Registration closes with the day before, and check-in a quarter of an hour before play."""
    starts_at = datetime.combine(day, start, zone)
    moments = (starts_at, datetime.combine(day, time.min, zone), starts_at - DOOR_LEAD)
    return dict(zip(MOMENTS, moments, strict=True))


@transaction.atomic
def create_event(
    founder: User | None,
    slug: str,
    day: date,
    *,
    start: time = START,
    desks: Iterable[Desk] | None = None,
    club: Club | None = None,
    **settings: Any,
) -> Event:
    """An event with the regulation's defaults, but for the model's fields in `settings`."""
    zone = ZoneInfo(settings.setdefault("time_zone", TIME_ZONE))
    defaults = {"name": usual_name(day), "language": "lv", **schedule(day, zone, start)}
    event = Event(kind=Event.KIND, slug=slug, **(defaults | settings))
    _set_day(event)
    create(event, founder, club)
    desks = [Desk(name=name) for name in DESKS] if desks is None else desks
    Desk.objects.bulk_create(Desk(competition=event, name=d.name, address=d.address) for d in desks)
    return event


@action(Role.ORGANISER)
def edit(event: Event, actor: Actor, /, *, consent: Consent | None = None, **settings: Any) -> None:
    """A new start takes the deadlines along, and players are told of a new day, hour or venue.

    Given a `consent`, it first asks about what that means for the players.
    """
    settings |= moving.deadlines_following(event, settings)
    changes = {name: value for name, value in settings.items() if getattr(event, name) != value}
    if not changes:
        return
    _check_changes(event, changes)
    before = moving.Appointment.of(event)
    if changes.keys() & {"starts_at", "time_zone", "venue", "address"}:
        mail.note_old_appointment(event, event.appointment)
    logged = _apply(event, changes)
    if event.first_day == before.starts_at.date():
        log(event, actor, "competition.changed", logged)
    else:
        log(event, actor, "event.postponed", logged, day=event.first_day)
    consequences = moving.follow_up(event, actor, before)
    if changes.keys() & {"starts_at", "keeps_contacts_days"}:
        consequences += contacts.warning(event)
    if consent:
        consent.require(consequences)


@action(Role.ORGANISER)
def postpone(event: Event, actor: Actor, day: date, consent: Consent | None = None) -> None:
    """Give the start another day at the same hour."""
    if not moving.is_unplayed(event):
        raise Refusal("not-coming", _("Only a tournament that is still to come can be moved."))
    starts_at = event.starts_at.astimezone(event.zone)
    if day == starts_at.date():
        raise Refusal("same-day", _("The tournament is on that day already."), field="day")
    if day < timezone.localdate(timezone=event.zone):
        raise Refusal("past-day", _("That day has passed."), field="day")
    edit(event, actor, consent=consent, starts_at=starts_at + (day - starts_at.date()))


@action(Role.ORGANISER)
def call_off(event: Event, actor: Actor) -> None:
    if event.status in {Event.Status.FINISHED, Event.Status.CANCELLED}:
        raise Refusal("finished", _("This tournament is over."))
    _apply(event, {"status": Event.Status.CANCELLED})
    log(event, actor, "event.cancelled")
    _tell_everybody(event)


@action(Role.ORGANISER)
def reopen(event: Event, actor: Actor) -> None:
    if event.status != Event.Status.CANCELLED:
        return
    has_begun = bool(event.descriptor.seated(event))
    _apply(event, {"status": Event.Status.RUNNING if has_begun else Event.Status.COMING})
    log(event, actor, "event.reopened")
    places.move_up(event, actor)
    _tell_everybody(event)


@action(Role.ORGANISER)
def announce(event: Event, actor: Actor, text: str) -> None:
    _apply(event, {"announcement": text})
    if text:
        log(event, actor, "event.announced", text=text)
    else:
        log(event, actor, "event.announcement-removed")


@action(Role.ORGANISER)
def name_desk(
    event: Event, actor: Actor, name: str, desk_id: int | None = None, address: str | None = None
) -> None:
    """Add a desk, or rename one."""
    desk = event.desks.get(pk=desk_id) if desk_id else Desk(competition=event)
    others = [fold(other.name) for other in event.desks.all() if other != desk]
    if fold(name) in others:
        raise Refusal("desk-exists", _("There is a desk of this name already."), field="name")
    if len(others) >= MAX_DESKS:
        message = _("A tournament can have %(limit)s desks at most.")
        raise Refusal("too-many-desks", message % {"limit": MAX_DESKS})
    changes = assign(desk, name=name, address=desk.address if address is None else address)
    desk.save()
    log(event, actor, "desk.named", changes if desk_id else [], name=name)


@action(Role.ORGANISER)
def remove_desk(event: Event, actor: Actor, desk_id: int) -> None:
    """The links of its staff end with it."""
    desk = event.desks.get(pk=desk_id)
    try:
        desk.delete()
    except RestrictedError:
        raise Refusal("desk-in-use", _("A desk that has entries or cash must stay.")) from None
    log(event, actor, "desk.removed", name=desk.name)


def _tell_everybody(event: Event) -> None:
    gone = [Entry.State.CANCELLED, Entry.State.MERGED]
    mail.post(event, mail.Letter.STATUS, event.entries.exclude(state__in=gone))


def _check_changes(event: Event, changes: dict[str, Any]) -> None:
    if changes.keys() & {"scoring", "custom_points"} and event.status != Event.Status.COMING:
        raise Refusal("points-fixed", _("The points cannot change once play has begun."))
    if "currency" in changes and event.payments.exists():
        message = _("The currency cannot change once a fee has been taken.")
        raise Refusal("currency-fixed", message, field="currency")
    if changes.get("is_rehearsal") and event.status != Event.Status.COMING:
        message = _("A tournament that has been played cannot become a rehearsal.")
        raise Refusal("played", message, field="is_rehearsal")
    taken = event.entries.placed().count()
    if changes.get("capacity", taken) < taken:
        message = _("More places than that are taken already: %(taken)s.")
        raise Refusal("too-few-places", message % {"taken": taken}, field="capacity")


def _apply(event: Event, values: dict[str, Any]) -> list[Change]:
    changes = assign(event, **values)
    _set_day(event)
    try:
        event.full_clean(validate_unique=False)
    except ValidationError as error:
        field, problems = next(iter(error.message_dict.items()))
        raise Refusal(
            "invalid", problems[0], field=None if field == NON_FIELD_ERRORS else field
        ) from None
    event.save()
    mail.plan_reminder(event)
    return changes


def _set_day(event: Event) -> None:
    event.first_day = event.last_day = event.day
