"""Members and guests: adding, changing, deleting and erasing them."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step, touch
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Role, Staff
from tournaments.core.names import name_key
from tournaments.core.services import staff

from ..models import Member, Person, Season
from . import people
from .checks import check_open
from .merging import merge_members as merge_members
from .naming import free_number, rename_member
from .previews import agree, previewing
from .returning import Answers, recognise

MAX_MEMBERS = 2000


def too_many_members() -> Refusal:
    message = _("A season can have %(limit)s members and guests at most.")
    return Refusal("too-many-members", message % {"limit": MAX_MEMBERS})


def absent_from(season: Season) -> QuerySet[Person]:
    """The club's people who are not on this season's list."""
    return season.club.people.filter(is_erased=False).exclude(members__season=season)


@step
def enrol(
    season: Season, name: str, *, is_guest: bool = False, person: Person | None = None
) -> Member:
    """List this person of the club, or else a new one. A namesake gets a number."""
    if season.members.count() >= MAX_MEMBERS:
        raise too_many_members()
    # Somebody who returns keeps their number, so that a file finds them again by it.
    wanted = person.namesake if person else 1
    person = person or people.new_person(season.club, name)
    return season.members.create(
        person=person,
        name=person.name,
        namesake=free_number(season.members.all(), person.name, wanted=wanted),
        initials=person.initials,
        is_guest=is_guest,
    )


@action(Role.SCORER)
def add_members(
    season: Season,
    actor: Actor,
    names: Sequence[str],
    *,
    is_guest: bool = False,
    allow_namesakes: bool = False,
    answers: Answers | None = None,
) -> list[int]:
    """Add people and return their ids. A scorer may add guests only."""
    check_open(season)
    if not is_guest:
        actor.require(Role.ORGANISER)
    known = {name_key(member.name): member.full_name for member in season.members.all()}
    for name in names:
        if not allow_namesakes and (twin := known.get(name_key(name))):
            message = _("%(name)s is on the list already. Is this really another person?")
            raise Refusal("likely-duplicate", message % {"name": twin})
        known[name_key(name)] = name
    returning = recognise(absent_from(season), names, answers or {}) if names else {}
    added: dict[Person, int] = {}
    for name in names:
        person = None if returning.get(name) in added else returning.get(name)
        member = enrol(season, name, is_guest=is_guest, person=person)
        log(season, actor, "member.added", name=member)
        added[member.person] = member.pk
    return list(added.values())


@action(Role.ORGANISER, reaches_club=True)
def change_member(
    season: Season,
    actor: Actor,
    member_id: int,
    *,
    name: str,
    is_guest: bool,
    is_active: bool,
    consent: Consent | None = None,
) -> None:
    check_open(season)
    member = season.members.get(pk=member_id)
    with previewing(season, actor, consent) as notes:
        changes = assign(member, is_guest=is_guest, is_active=is_active)
        member.save()
        if changes:
            log(season, actor, "member.changed", changes, name=member)
        if name != member.name:
            notes += _rename(season, actor, member, name)


def _rename(season: Season, actor: Actor, member: Member, name: str) -> list[str]:
    person = member.person
    if not people.reaches_all_years(actor, member):
        note = people.renaming_note(member, name, [season.name])
        rename_member(season, actor, member, name)
        return [note, people.this_season_only()]
    years = people.years_of(person)
    notes = [people.renaming_note(person, name, years)] if years[1:] else []
    people.rename(season.club, actor, person, name, by_initials=bool(person.initials))
    touch(season.club)
    return notes


@action(Role.ORGANISER)
def make_scorer(season: Season, actor: Actor, member_id: int) -> Staff:
    """Give a member the scorer's role, and return it with its link."""
    member = season.members.get(pk=member_id)
    if member.scorer is None or member.scorer.revoked_at:
        member.scorer = staff.invite(season, actor, member.full_name, Role.SCORER)
        member.save()
    return member.scorer


@action(Role.ORGANISER, reaches_club=True)
def erase_member(season: Season, actor: Actor, member_id: int) -> None:
    """Take a person's name out of every season that the actor may change, even closed ones."""
    member = season.members.get(pk=member_id)
    if people.reaches_all_years(actor, member):
        people.erase_everywhere(season.club, actor, member.person_id)
        return
    member.person = people.new_person(season.club, _("Former member"))
    member.person.is_erased = True
    member.person.save()
    people.erase_here(season, actor, member)


@action(Role.ORGANISER, reaches_club=True)
def delete_member(
    season: Season, actor: Actor, member_id: int, consent: Consent | None = None
) -> None:
    """For a name that was added by mistake. The log forgets it, as nobody could erase it later."""
    check_open(season)
    if (member := season.members.filter(pk=member_id).first()) is None:
        return
    if member.seats.exists():
        message = _("%(name)s has a seat in a game. Merge or erase the name instead.")
        raise Refusal("has-games", message % {"name": member.full_name})
    agree(consent, [_("%(name)s leaves this season's list.") % {"name": member.full_name}])
    people.erase_here(season, actor, member)
    member.delete()
    people.drop_if_unused(member.person)
