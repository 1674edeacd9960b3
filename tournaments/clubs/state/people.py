"""A club's people, as its organisers see them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tournaments.core.models import Club
from tournaments.core.names import name_key
from tournaments.seasons.models import Member, PastTitle, Person


class Listed(NamedTuple):
    person: Person
    years: list[str]  # The names of their titles and seasons, the earliest first.
    seasons: set[int]

    @property
    def span(self) -> str:
        """Their first and last season, or title if they have been in none."""
        years = self.years[-len(self.seasons) :]
        return " – ".join(dict.fromkeys([*years[:1], *years[-1:]]))


def people_of(club: Club) -> list[Listed]:
    """By name, and without those who are erased."""
    found = {each.pk: Listed(each, [], set()) for each in club.people.filter(is_erased=False)}
    for title in PastTitle.objects.filter(person__in=found):
        found[title.person_id].years.append(str(title))
    members = Member.objects.filter(person__in=found).order_by(*Member.EARLIEST_FIRST)
    for person, season, name in members.values_list("person", "season", "season__name"):
        found[person].years.append(name)
        found[person].seasons.add(season)
    return sorted(found.values(), key=lambda each: each.person.alphabet)


def likely_duplicates(people: Sequence[Listed]) -> Iterator[tuple[Listed, Listed]]:
    """Each with the first of their name, unless a season has listed the two side by side."""
    namesakes = defaultdict(list)
    for each in people:
        namesakes[name_key(each.person.name)].append(each)
    for first, *others in namesakes.values():
        yield from ((other, first) for other in others if not other.seasons & first.seasons)
