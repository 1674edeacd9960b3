"""A person of the club: renaming and erasing them in all years."""

from django.utils.translation import gettext as _

from tournaments.core import audit
from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Role
from tournaments.core.names import listing
from tournaments.core.services import staff
from tournaments.core.services.competitions import erase_person

from ..models import Member, Merger, Named, Person, Season
from .naming import free_initials, free_number, links_of, rename_links, rename_member
from .previews import agree

MAX_PEOPLE = 20_000


def too_many_people() -> Refusal:
    message = _("A club can have %(limit)s people at most.")
    return Refusal("too-many-people", message % {"limit": MAX_PEOPLE})


def new_person(club: Club, name: str, *, by_initials: bool = False) -> Person:
    """Call it inside an action. The club's row is locked, as another season may be adding one."""
    Club.objects.select_for_update().get(pk=club.pk)
    if club.people.count() >= MAX_PEOPLE:
        raise too_many_people()
    person = Person(club=club, name=name, namesake=free_number(club.people.all(), name))
    person.initials = free_initials(person) if by_initials else ""
    person.save()
    return person


def members_of(person: Person) -> list[Member]:
    """The person in each of their seasons, the earliest first."""
    return list(person.members.select_related("season").order_by(*Member.EARLIEST_FIRST))


def years_of(person: Person) -> list[str]:
    """The names of all that a change to this person would reach."""
    return [*map(str, person.past_titles.all()), *(m.season.name for m in members_of(person))]


def reaches_all_years(actor: Actor, member: Member) -> bool:
    """Ours: the organiser of one season changes no other."""
    return actor.runs_club or len(years_of(member.person)) == 1


def this_season_only() -> str:
    return _("You do not organise the whole club, so its other years stay as they are.")


@action(Role.ORGANISER)
def change_person(
    club: Club,
    actor: Actor,
    person_id: int,
    *,
    name: str,
    by_initials: bool,
    consent: Consent | None = None,
) -> None:
    person = club.people.get(pk=person_id)
    notes = [renaming_note(person, name, years_of(person))] if name != person.name else []
    if by_initials != bool(person.initials):
        log(club, actor, "person.hidden" if by_initials else "person.shown", name=person)
        if not by_initials:
            notes.append(_("Everybody will see the whole name: %(name)s.") % {"name": name})
    rename(club, actor, person, name if name != person.name else "", by_initials=by_initials)
    agree(consent, notes)


def renaming_note(whom: Named, name: str, years: list[str]) -> str:
    message = _("%(old)s becomes %(new)s in: %(years)s.")
    return message % {"old": whom.full_name, "new": name, "years": listing(years)}


@step
def rename(club: Club, actor: Actor, person: Person, name: str, *, by_initials: bool) -> None:
    """With no name, only the initials change, and each season keeps the name that it has."""
    if name and name != person.name:
        person.namesake, person.is_erased = free_number(club.people.all(), name), False
        person.initials = ""
        changes = assign(person, name=name)
        log(club, actor, "member.changed", changes, name=person)
    person.initials = (person.initials or free_initials(person)) if by_initials else ""
    person.save()
    for member in members_of(person):
        rename_member(member.season, actor, member, name or member.name)


@action(Role.ORGANISER)
def erase_everywhere(club: Club, actor: Actor, person_id: int) -> None:
    """Take a person's name out of all years. The results and the titles stand."""
    person = club.people.get(pk=person_id)
    for member in members_of(person):
        erase_here(member.season, actor, member)
    _forget(person)
    log(club, actor, "person.erased", name=person)
    drop_if_unused(person)


@step
def erase_here(season: Season, actor: Actor, member: Member) -> None:
    links = links_of(season, member)
    member.name, member.initials, member.is_active = _("Former member"), "", False
    member.namesake = free_number(season.members.all(), member.name, but=member)
    member.save()
    rename_links(season, links, member)
    for link in links:
        staff.revoke(season, actor, link.pk)
        audit.erase(season, link)
    erase_person(season, actor, member)


def drop_if_unused(person: Person) -> None:
    """Nobody stays on file who is in no season and has no title."""
    if not years_of(person):
        _forget(person)
        person.delete()


def _forget(person: Person) -> None:
    person.name, person.initials, person.is_erased = _("Former member"), "", True
    person.namesake = free_number(person.club.people.all(), person.name, but=person)
    person.save()
    (person.mergers.all() | Merger.objects.filter(double=person)).delete()
    audit.erase(person.club, person)
