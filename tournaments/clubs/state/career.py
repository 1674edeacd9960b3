"""One person across the years."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tournaments.core.names import alphabetical
from tournaments.seasons.models import Game, Person, Season
from tournaments.seasons.state.figures import Rivalry, head_to_head
from tournaments.seasons.state.standings import Finished, finished

from .history import History, kind_key
from .summaries import UNITS

FORM = 10
MEETINGS = 20


class Year(NamedTuple):
    season: Season
    member: int
    rank: int | None
    points: Fraction
    games: int


class Outing(NamedTuple):
    """A person's part in one game."""

    game: Finished
    season: Season
    place: int
    score: int | None
    places: dict[int, int]  # Everybody's, by the person's id.


@dataclass
class Career:
    history: History
    person: Person

    @cached_property
    def years(self) -> list[Year]:
        """The seasons in which they finished a game, the latest first."""
        return [
            Year(past.season, member, rank, Fraction(units, UNITS), games)
            for past in reversed(self.history.seasons)
            for member, rank, units, games in past.figures["ranks"]
            if past.people[member] == self.person.pk
        ]

    @cached_property
    def outings(self) -> list[Outing]:
        """The earliest first."""
        seasons = {past.season.pk: past for past in self.history.seasons}
        own = {year.member for year in self.years}
        outings = []
        for game in finished(Game.objects.filter(seats__member__in=own)):
            past = seasons[game.season]
            seat = next((at for at, member in enumerate(game.players) if member in own), None)
            if seat is not None:  # Or a merge has come between two readings.
                people = (past.people.get(member, 0) for member in game.players)
                places = dict(zip(people, game.places, strict=True))
                outings.append(
                    Outing(game, past.season, game.places[seat], game.scores[seat], places)
                )
        return outings

    @property
    def form(self) -> list[Outing]:
        return self.outings[-FORM:]

    @property
    def extremes(self) -> list[tuple[str, Outing, Outing]]:
        """For each kind of game, the best and the worst: by score if any has one, else by place."""
        by_kind = defaultdict(list)
        for outing in self.outings:
            by_kind[kind_key(outing.game.kind)].append(outing)
        found = []
        for key, name in self.history.kinds.items():
            if own := [each for each in by_kind[key] if each.score is not None] or by_kind[key]:
                found.append((name, min(own, key=_merit), max(own, key=_merit)))
        return found

    @cached_property
    def rivalries(self) -> dict[int, Rivalry]:
        """By the rival's id, the most often met first."""
        games = ((outing.place, outing.places.items()) for outing in self.outings)
        return {each.rival.pk: each for each in head_to_head(games, self.others)}

    def meetings_with(self, rival: Person) -> list[tuple[Outing, int]]:
        """The latest games that they shared, each with the rival's place."""
        shared = [(each, each.places[rival.pk]) for each in self.outings if rival.pk in each.places]
        return shared[::-1][:MEETINGS]

    @cached_property
    def others(self) -> list[Person]:
        """Everybody else who has played."""
        played = {p.people[row[0]] for p in self.history.seasons for row in p.figures["ranks"]}
        return sorted(
            (self.history.people[pk] for pk in played - {self.person.pk}), key=alphabetical
        )


def _merit(outing: Outing) -> tuple[int, int]:
    """The less, the better."""
    score = outing.score or 0
    return -score if outing.game.high_wins else score, outing.place
