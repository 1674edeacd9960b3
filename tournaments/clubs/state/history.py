"""All of a club's years, read once for each change, and in a fixed number of queries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from tournaments.core.cache import Derived
from tournaments.core.digests import digest
from tournaments.core.models import Club, Competition
from tournaments.core.names import fold
from tournaments.core.reading import one_moment
from tournaments.registration.models import Entry, Event
from tournaments.seasons.models import Member, PastTitle, Person, Season

from ..models import Summary
from .summaries import Rows, SeasonFigures, podium_of, stamp_of, sum_up

# Seasons share a kind of game by its name, whatever its case and accents.
kind_key = lru_cache(maxsize=1024)(fold)


class PastSeason(NamedTuple):
    season: Season
    figures: SeasonFigures
    people: dict[int, int]  # The id of each member's person.

    @property
    def day(self) -> date | None:
        """When it ended, or has got to."""
        played = self.figures["day"]
        return date.fromisoformat(played) if played else self.season.first_day


class PastEvent(NamedTuple):
    event: Event
    podium: Rows


@dataclass
class History:
    club: Club
    seasons: list[PastSeason]  # The earliest first.
    events: list[PastEvent]  # The finished ones.
    people: dict[int, Person]
    entries: dict[int, Entry]  # Those on a podium.
    ranked: set[int]  # The people who have been members, and not only guests.
    past_titles: list[PastTitle]
    # By competition: the stamp of its stored ratings, if its stored figures still hold.
    stored: dict[int, str]
    # What is derived from the rest, by the name of the function that derives it.
    derived: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """The games played, by `kind_key`, the commonest first."""
        names, seats = {}, Counter[str]()
        for past in self.seasons:
            for name, kind in past.figures["kinds"].items():
                names[kind_key(name)] = name
                seats[kind_key(name)] += sum(kind["sums"][2])
        return {key: names[key] for key, _seats in seats.most_common()}


def club_stamp(club: Club) -> str:
    """Changes with anything in the club, except for the deals of a game that is under way."""
    own = club.competitions.order_by("pk").values_list(
        "pk", "revision", "status", "table_revisions"
    )
    over = Competition.Status.FINISHED
    return digest(
        club.revision, [(pk, at, status == over and more) for pk, at, status, more in own]
    )


_histories = Derived[History]()


def history_of(club: Club) -> History:
    """For pages to read. It is shared between requests."""
    return _histories.stamped(club.pk, club_stamp(club), lambda: read(club, club.counted()))


def read(club: Club, competitions: QuerySet[Competition]) -> History:
    """Whatever has no stored summary that still holds is summed up now."""
    with one_moment(connection):
        seasons = list(Season.objects.filter(pk__in=competitions).order_by("pk"))
        events = list(Event.objects.filter(pk__in=competitions, status=Event.Status.FINISHED))
        figures, stored = _summaries([*seasons, *events])
        if outstanding := [season for season in seasons if season.pk not in figures]:
            figures |= sum_up(outstanding)
        figures |= {event.pk: podium_of(event) for event in events if event.pk not in figures}
        past = {season.pk: PastSeason(season, figures[season.pk], {}) for season in seasons}
        members = Member.objects.filter(season__in=seasons).order_by("pk")
        ranked = set()
        for pk, season, person, is_guest in members.values_list(
            "pk", "season", "person", "is_guest"
        ):
            past[season].people[pk] = person
            if not is_guest:
                ranked.add(person)
        return History(
            club,
            sorted(past.values(), key=lambda each: each.day or date.max),
            [PastEvent(event, figures[event.pk]) for event in events],
            club.people.in_bulk(),
            Entry.objects.in_bulk([entry for each in events for _, entry in figures[each.pk]]),
            ranked,
            list(PastTitle.objects.filter(person__club=club)),
            stored,
        )


def _summaries(competitions: Sequence[Season | Event]) -> tuple[dict[int, Any], dict[int, str]]:
    stamps = {each.pk: stamp_of(each) for each in competitions}
    rows = Summary.objects.filter(competition__in=stamps).defer("ratings")
    valid = [row for row in rows if row.stamp == stamps[row.competition_id]]
    return (
        {row.competition_id: row.figures for row in valid},
        {row.competition_id: row.ratings_stamp for row in valid},
    )
