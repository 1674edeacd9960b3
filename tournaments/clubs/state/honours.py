"""Who won what, year by year."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from tournaments.core.models import Competition
from tournaments.core.names import alphabetical
from tournaments.registration.models import Entry
from tournaments.seasons.models import Person

from .history import History
from .summaries import PODIUM


class Honour(NamedTuple):
    day: date | None
    name: str
    competition: Competition | None  # None for a year of which only the champion is known.
    podium: list[tuple[int, Person | Entry]]

    @property
    def year(self) -> int | None:
        return self.day.year if self.day else None

    @property
    def champions(self) -> list[Person | Entry]:
        return [who for rank, who in self.podium if rank == 1]

    @property
    def runners_up(self) -> list[tuple[int, Person | Entry]]:
        return [(rank, who) for rank, who in self.podium if rank > 1]


def honours(history: History) -> list[Honour]:
    """The oldest first. Titles come from closed seasons' own standings, and never from ratings."""
    shared: dict[tuple[int, str], set[Person]] = defaultdict(set)
    for title in history.past_titles:
        shared[title.year, title.name].add(history.people[title.person_id])
    found = [
        Honour(date(year, 1, 1), name, None, [(1, person) for person in winners])
        for (year, name), winners in shared.items()
    ]
    for past in history.seasons:
        if past.season.is_closed:
            best = [row for row in past.figures["ranks"] if row[1] and row[1] <= PODIUM]
            podium = [(rank, history.people[past.people[member]]) for member, rank, *_ in best]
            found.append(Honour(past.day, past.season.name, past.season, [*podium]))
    for event, best in history.events:
        entries = [(rank, history.entries[entry]) for rank, entry in best]
        found.append(Honour(event.first_day, event.name, event, [*entries]))
    for honour in found:
        honour.podium.sort(key=lambda each: (each[0], alphabetical(each[1])))
    won = (honour for honour in found if honour.podium)
    return sorted(won, key=lambda honour: honour.day or date.max)


def titles(history: History) -> Counter[Person]:
    """An event's entrants stay the event's own, so its title is nobody's in the club."""
    champions = (who for honour in honours(history) for who in honour.champions)
    return Counter(who for who in champions if isinstance(who, Person))
