"""Beginning and ending a competition of any kind, and erasing a person from it."""

from collections.abc import Callable
from typing import cast

from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from .. import audit
from ..actions import COMMAND_LINE, Actor, Refusal, action, locked, step, touch
from ..models import Club, Competition, RetryKey, Role, Scope, User
from . import clubs
from .slugs import check_fields, free_slug, save_new


@transaction.atomic
def create(competition: Competition, founder: User | None, club: Club | None = None) -> None:
    """Save a new competition, made by an account or a command, in that club or one of its own.

    A slug is made if it has none.
    """
    competition.slug = competition.slug or free_slug(
        Competition, competition.name, competition.kind
    )
    check_fields(competition)
    if club:
        clubs.admit(club, competition)
    else:
        competition.club = clubs.own_club(competition, founder)
    save_new(competition, _("Another competition already has the address “%(slug)s”."))
    with locked(competition):
        if founder:
            competition.staff.create(name=founder.username, role=Role.ORGANISER, user=founder)
        audit.log(
            competition, Actor(founder.username) if founder else COMMAND_LINE, "competition.created"
        )
        touch(competition)


@transaction.atomic
def create_once(founder: User, key: str, make: Callable[[], Scope]) -> Scope:
    """A form that is sent twice makes one competition, or one club."""
    User.objects.select_for_update().get(pk=founder.pk)
    theirs = Q(competition__staff__user=founder) | Q(competition=None, answer__model="core.Club")
    if earlier := RetryKey.objects.filter(theirs, key=key).first():
        return earlier.competition or cast(Club, earlier.result)
    made = make()
    if key:
        RetryKey.keep(made if isinstance(made, Competition) else None, key, made)
    return made


@action(Role.ORGANISER, reaches_club=True)
def delete_rehearsal(competition: Competition, actor: Actor) -> None:
    if not competition.is_rehearsal:
        raise Refusal("not-a-rehearsal", _("Only a rehearsal can be deleted."))
    delete(competition)


@step
def delete(competition: Competition) -> None:
    club = competition.club
    competition.descriptor.delete(competition)
    if not (club.is_founded or club.competitions.exists()):
        club.delete()


@step
def erase_person(competition: Competition, actor: Actor, *rows: models.Model) -> None:
    """Clear a person out of everything but their own rows, which have an anonymous name by now."""
    for person in rows:
        audit.erase(competition, person)
        competition.descriptor.erase(competition, person)
    audit.log(competition, actor, "person.erased", name=rows[0])
