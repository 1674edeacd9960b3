"""Founding a club, and giving it competitions."""

import re

from django.db import transaction
from django.utils.translation import gettext as _

from ..actions import COMMAND_LINE, Actor, Refusal, locked, touch
from ..audit import log
from ..models import Club, Competition, Role, User
from .slugs import check_fields, free_slug, save_new

MAX_COMPETITIONS = 1000
YEARS = re.compile(r"[\s,-]*\b(19|20)\d\d([-–/]\d{2,4})?\b\.?")


@transaction.atomic
def create_club(
    slug: str,
    founder: User | None = None,
    *,
    name: str = "",
    language: str = "ca",
    time_zone: str = "Europe/Madrid",
) -> Club:
    slug = slug or free_slug(Club, name, "club")
    club = Club(slug=slug, name=name or slug, language=language, time_zone=time_zone)
    club.is_founded = club.is_shown = True
    check_fields(club)
    _save(club, founder)
    with locked(club):
        log(club, Actor(founder.username) if founder else COMMAND_LINE, "club.created")
        touch(club)
    return club


def own_club(competition: Competition, founder: User | None) -> Club:
    """The club of a competition that was given none. Its name suits later years too."""
    club = Club(
        slug=free_slug(Club, competition.slug, "club"),
        name=YEARS.sub("", competition.name).strip() or competition.name,
        language=competition.language,
        time_zone=competition.time_zone,
    )
    _save(club, founder)
    return club


def _save(club: Club, founder: User | None) -> None:
    save_new(club, _("Another club already has the address “%(slug)s”."))
    if founder:
        club.staff.create(name=founder.username, role=Role.ORGANISER, user=founder)


def admit(club: Club, competition: Competition) -> None:
    """Put an unsaved competition in a club. An empty club takes its language and its zone."""
    with locked(club):
        check_room(club, 1)
        if not club.competitions.exists():
            club.language, club.time_zone = competition.language, competition.time_zone
        club.is_shown, competition.club = True, club
        club.save()
        touch(club)


def check_room(club: Club, more: int) -> None:
    if club.competitions.count() + more > MAX_COMPETITIONS:
        message = _("A club can have %(limit)s seasons and tournaments at most.")
        raise Refusal("too-many-competitions", message % {"limit": MAX_COMPETITIONS})
