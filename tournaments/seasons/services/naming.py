"""A name: its number among namesakes, its initials, and the links and records that carry it."""

from collections.abc import Iterable
from itertools import chain, count

from django.db.models import Q, QuerySet

from tournaments.core.actions import Actor, step
from tournaments.core.audit import assign, log
from tournaments.core.models import Role, Staff
from tournaments.records.models import rename
from tournaments.scoring.models import Deal

from ..models import Member, Named, Person, Season

MOST_INITIALS = 4


def free_number(
    among: QuerySet[Member] | QuerySet[Person], name: str, but: Named | None = None, wanted: int = 1
) -> int:
    namesakes = among.filter(name=name).exclude(pk=but.pk if but else 0)
    taken = set(namesakes.values_list("namesake", flat=True))
    return next(number for number in chain([wanted], count(1)) if number not in taken)


def free_initials(person: Person) -> str:
    """`A. P.`, or `A. P. #2` if somebody else in the club has those."""
    letters = [next(filter(str.isalnum, word), "") for word in person.name.split()]
    plain = " ".join(f"{each.upper()}." for each in letters[:MOST_INITIALS] if each) or "?"
    taken = set(person.club.people.exclude(pk=person.pk).values_list("initials", flat=True))
    return next(s for n in count(1) if (s := plain if n == 1 else f"{plain} #{n}") not in taken)


def links_of(season: Season, member: Member) -> list[Staff]:
    """Earlier links, and any made on the staff page, carry the name too."""
    named = Q(name=member.full_name, role=Role.SCORER, user=None)
    return list(season.staff.filter(named | Q(pk=member.scorer_id or 0)))


@step
def rename_links(season: Season, links: Iterable[Staff], member: Member) -> None:
    """Give links, and what was done with them, the member's present name, so erasing finds them."""
    name = member.full_name
    for link in links:
        season.audit_entries.filter(actor=link.name).update(actor=name)
        Deal.objects.filter(sheet__competition=season, entered_by=link.name).update(entered_by=name)
        season.unplaced_deals.filter(entered_by=link.name).update(entered_by=name)
        season.staff.filter(pk=link.pk).update(name=name)
        link.name = name


@step
def rename_member(season: Season, actor: Actor, member: Member, name: str) -> None:
    """Save a member under this name, and with the initials that their person has now."""
    links, was = links_of(season, member), str(member)
    if name != member.name:
        member.namesake = free_number(season.members.all(), name)
    changes = assign(member, name=name)
    member.initials = member.person.initials
    member.save()
    rename_links(season, links, member)
    if str(member) != was:
        rename(season.records.all(), {member.pk: member})
    if changes:
        log(season, actor, "member.changed", changes, name=member)
