"""What follows when an event gets another day, hour or venue."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, step
from tournaments.core.names import about, listing

from ..models import Entry, Event
from . import door, mail, places


class Appointment(NamedTuple):
    """When and where the players are to come."""

    starts_at: datetime  # As the venue's clock shows it.
    venue: str
    address: str
    key: str

    @classmethod
    def of(cls, event: Event) -> Self:
        return cls(
            _on_the_clock(event.starts_at, event.zone),
            event.venue,
            event.address,
            event.appointment,
        )

    def __str__(self) -> str:
        return listing(filter(None, (_worded(self.starts_at), self.venue, self.address)))


def deadlines_following(event: Event, settings: Mapping[str, Any]) -> dict[str, datetime]:
    """Where a new start takes the deadlines that were not given new times of their own.

    Ours: check-in keeps its distance from the start, and registration its time of day.
    """
    if "starts_at" not in settings:
        return {}
    zone = ZoneInfo(settings.get("time_zone", event.time_zone))
    was, start = Appointment.of(event).starts_at, _on_the_clock(settings["starts_at"], zone)
    shifts = {"door_closes_at": start - was, "online_closes_at": start.date() - was.date()}
    moved = {}
    for name, shift in shifts.items():
        old = _on_the_clock(getattr(event, name), event.zone)
        if start != was and (name not in settings or _on_the_clock(settings[name], zone) == old):
            moved[name] = min(old + shift, start).replace(tzinfo=zone)
    return moved


@step
def follow_up(event: Event, actor: Actor, before: Appointment) -> list[str]:
    """Bring the entries in line with new settings. Returns what a move means for the players."""
    now = Appointment.of(event)
    is_new_day = now.starts_at.date() != before.starts_at.date()
    undone = _forget_the_old_day(event, actor) if is_new_day and is_unplayed(event) else []
    places.move_up(event, actor)
    players = list(event.entries.live())
    if not event.has_moved_from(before.key) or not players or not is_unplayed(event):
        return []
    facts = {"before": before, "now": now}
    news = [_("The tournament moves from %(before)s to %(now)s.") % facts]
    if now.venue != before.venue and now.address and now.address == before.address:
        news.append(_("The address stays as it is. To change both at once, go to the Page tab."))
    if now.starts_at != before.starts_at:
        deadlines = {"door": event.door_closes_at, "online": event.online_until}
        news.append(
            _("Check-in closes: %(door)s. Online and desk registration closes: %(online)s.")
            % {name: _worded(_on_the_clock(at, event.zone)) for name, at in deadlines.items()}
        )
    return [*news, *undone, *_tell(event, players)]


def is_unplayed(event: Event) -> bool:
    if event.status == Event.Status.CANCELLED:
        return not event.descriptor.seated(event)
    return event.status == Event.Status.COMING


def _forget_the_old_day(event: Event, actor: Actor) -> list[str]:
    """Missing the old day costs nobody a place, and whoever came on it has gone home."""
    placed = set(event.entries.placed())
    for release in event.releases.filter(undone_at=None).order_by("-pk"):
        try:
            door.undo_release(event, actor, release.pk)
        except Refusal as refusal:
            why = _("On a new day, the released no-shows get their places back.")
            raise Refusal(refusal.code, f"{why} {refusal.message}") from None
    arrived = list(event.entries.exclude(checked_in_at=None))
    event.entries.update(checked_in_at=None, state_on_arrival="")
    places.move_up(event, actor)
    placed_now = set(event.entries.placed())
    return about(
        (_("These must check in again (%(count)s): %(names)s."), arrived),
        (_("These get a place (%(count)s): %(names)s."), list(placed_now - placed)),
        (_("These return to the waiting list (%(count)s): %(names)s."), list(placed - placed_now)),
        (
            _("These have paid, and may want their money back (%(count)s): %(names)s."),
            [entry for entry in placed - placed_now if entry.cash],
        ),
    )


def _tell(event: Event, players: Sequence[Entry]) -> list[str]:
    if event.status == Event.Status.CANCELLED:
        return [_("Nobody is mailed while the tournament is cancelled.")]
    if event.starts_at <= timezone.now():
        return [_("That time has passed, so nobody is mailed.")]
    if not mail.is_set_up():
        message = _("This site sends no mail. Tell the players yourself (%(count)s): %(names)s.")
        return about((message, players))
    mail.post(event, mail.Letter.STATUS, event.entries.live())
    return about(
        (_("These are mailed (%(count)s): %(names)s."), [each for each in players if each.email]),
        (
            _("These gave no email, so tell them yourself (%(count)s): %(names)s."),
            [each for each in players if not each.email],
        ),
    )


def _on_the_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None)


def _worded(moment: datetime) -> str:
    return date_format(moment, "SHORT_DATETIME_FORMAT")
