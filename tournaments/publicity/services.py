"""Services that change an event's texts, pictures and sponsors, and hold it again."""

from collections.abc import Mapping
from copy import copy
from datetime import date, time
from typing import Any, TypeVar

from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Role, new_token
from tournaments.registration.models import Event
from tournaments.registration.services import events, moving

from . import privacy
from .models import Picture, Sponsor, Text

Row = TypeVar("Row", Picture, Sponsor, Text)

MAX_SPONSORS = 12
# The rest belongs to one edition: its name, its dates, its progress and its announcement.
SETTINGS = [
    *("language", "time_zone", "is_rehearsal", "is_listed", "venue", "address", "map_link"),
    *("contact_name", "contact_email", "contact_phone", "keeps_contacts_days"),
    *("capacity", "held_places", "has_waiting_list", "fee", "currency"),
    *("stage_minutes", "break_minutes", "scoring", "custom_points", "has_cup"),
]


@action(Role.ORGANISER)
def write(
    event: Event,
    actor: Actor,
    texts: Mapping[tuple[str, str], str],
    settings: Mapping[str, Any],
    consent: Consent | None = None,
) -> None:
    """Save texts by topic and language, with the settings that share their form."""
    for (topic, language), body in texts.items():
        is_standard = topic == Text.Topic.PRIVACY and body == privacy.standard_notice(language)
        rows, body = event.texts.filter(topic=topic, language=language), "" if is_standard else body
        if body != (rows.values_list("body", flat=True).first() or ""):
            rows.delete()
            if body:
                event.texts.create(topic=topic, language=language, body=body)
            log(event, actor, f"page.{topic}", language=language)
    events.edit(event, actor, consent=consent, **settings)


@action(Role.ORGANISER)
def set_picture(event: Event, actor: Actor, picture: Picture) -> None:
    event.pictures.filter(use=picture.use).delete()
    event.pictures.add(picture, bulk=False)
    log(event, actor, "page.picture")


@action(Role.ORGANISER)
def remove_picture(event: Event, actor: Actor, digest: str, consent: Consent | None = None) -> None:
    """By its digest, so a stale page cannot remove one that it did not show."""
    removed, _rows = event.pictures.filter(digest=digest, sponsor=None).delete()
    if removed:
        log(event, actor, "page.picture-removed")
        if consent:
            consent.require([_("The picture is removed. To have it back, upload it again.")])


@action(Role.ORGANISER)
def save_sponsor(
    event: Event,
    actor: Actor,
    sponsor_id: int | None,
    name: str,
    link: str,
    logo: Picture | None = None,
    removes_logo: bool = False,
) -> None:
    sponsor = event.sponsors.get(pk=sponsor_id) if sponsor_id else Sponsor(event=event)
    others = [other.name.casefold() for other in event.sponsors.all() if other != sponsor]
    if name.casefold() in others:
        raise Refusal("sponsor-exists", _("There is a sponsor of this name already."), field="name")
    if len(others) >= MAX_SPONSORS:
        message = _("A tournament can have %(limit)s sponsors at most.")
        raise Refusal("too-many-sponsors", message % {"limit": MAX_SPONSORS})
    changes = assign(sponsor, name=name, link=link)
    sponsor.save()
    if logo or removes_logo:
        event.pictures.filter(sponsor=sponsor).delete()
    if logo:
        logo.sponsor = sponsor
        event.pictures.add(logo, bulk=False)
    log(event, actor, "sponsor.saved", changes if sponsor_id else [], name=name)


@action(Role.ORGANISER)
def remove_sponsor(event: Event, actor: Actor, sponsor_id: int) -> None:
    if sponsor := event.sponsors.filter(pk=sponsor_id).first():
        sponsor.delete()
        log(event, actor, "sponsor.removed", name=sponsor.name)


@action(Role.ORGANISER, reaches_club=True)
def hold_again(
    event: Event, actor: Actor, name: str, day: date, start: time, slug: str = ""
) -> Event:
    """A new event like this one. No player, money or staff link comes along."""
    if actor.user is None:
        raise Refusal("no-account", no_account())
    if day < timezone.localdate(timezone=event.zone):
        raise Refusal("past-day", _("That day has passed."), field="day")
    if (
        same_day := event.editions.filter(first_day=day)
        .exclude(status=Event.Status.CANCELLED)
        .first()
    ):
        message = _("It is being held on that day already: %(name)s.")
        raise Refusal("same-day", message % {"name": same_day}, field="day")
    event.series = event.series or new_token()
    event.save(update_fields=["series"])
    moments: dict[str, Any] = {"starts_at": events.schedule(day, event.zone, start)["starts_at"]}
    moments |= moving.deadlines_following(event, moments)
    again = events.create_event(
        actor.user,
        slug,
        day,
        name=name,
        series=event.series,
        club=event.club,
        desks=event.desks.all(),
        **model_to_dict(event, SETTINGS) | moments,
    )
    _copy_page(event, again)
    event.descriptor.copy_hall(event, again)
    log(event, actor, "event.held-again", day=day)
    return again


def no_account() -> str:
    return _("Only somebody with an account can create a tournament. Ask the site's owner for one.")


def _copy_page(event: Event, again: Event) -> None:
    def copied(row: Row, **changes: object) -> Row:
        new = copy(row)
        assign(new, pk=None, event=again, **changes)
        new.save(force_insert=True)
        return new

    for text in event.texts.all():
        copied(text)
    sponsors: dict[int | None, Sponsor] = {each.pk: copied(each) for each in event.sponsors.all()}
    for picture in event.pictures.all():
        copied(picture, sponsor=sponsors.get(picture.sponsor_id))
