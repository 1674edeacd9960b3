"""A member's name: its number among namesakes, and the scorer's links that carry it."""

from collections.abc import Iterable

from django.db.models import Q

from tournaments.core.actions import step
from tournaments.core.models import Role, Staff
from tournaments.scoring.models import Deal

from ..models import Member, Season


def free_number(season: Season, name: str, but: Member | None = None) -> int:
    namesakes = season.members.filter(name=name).exclude(pk=but.pk if but else 0)
    taken = set(namesakes.values_list("namesake", flat=True))
    return min(set(range(1, len(taken) + 2)) - taken)


def links_of(season: Season, member: Member) -> list[Staff]:
    """Earlier links, and any made on the staff page, carry the name too."""
    named = Q(name=str(member), role=Role.SCORER, user=None)
    return list(season.staff.filter(named | Q(pk=member.scorer_id or 0)))


@step
def rename_links(season: Season, links: Iterable[Staff], member: Member) -> None:
    """Give links, and what was done with them, the member's present name, so erasing finds them."""
    name = str(member)
    for link in links:
        season.audit_entries.filter(actor=link.name).update(actor=name)
        Deal.objects.filter(sheet__competition=season, entered_by=link.name).update(entered_by=name)
        season.unplaced_deals.filter(entered_by=link.name).update(entered_by=name)
        season.staff.filter(pk=link.pk).update(name=name)
        link.name = name
