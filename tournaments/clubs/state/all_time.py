"""The table of all years. Ours: every finished game counts, for what its season awarded."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from tournaments.formats.season_ranking import Formula, Tally, ranks
from tournaments.seasons.models import Person
from tournaments.seasons.state.standings import best_first

from .history import History, kind_key
from .honours import titles
from .summaries import UNITS


class Row(NamedTuple):
    rank: int | None  # None for somebody who was only ever a guest, or has too few games.
    person: Person
    tally: Tally
    titles: int


def all_time(history: History, formula: Formula, game: str = "") -> list[Row]:
    """For all games, or for the one of that name. The best first, and those with no rank last."""
    parts = defaultdict(list)
    for past in history.seasons:
        for name, kind in past.figures["kinds"].items():
            if not game or kind_key(name) == kind_key(game):
                for row in zip(*kind["sums"], strict=True):
                    parts[past.people[row[0]]].append(row)
    tallies = {}
    for person, rows in parts.items():
        _, units, games, firsts, seconds, thirds = map(sum, zip(*rows, strict=True))
        points, podiums = Fraction(units, UNITS), (firsts, seconds, thirds)
        tallies[person] = formula.summed(points, podiums, games=games, wins=firsts)
    ranked = ranks({person: each for person, each in tallies.items() if person in history.ranked})
    won = titles(history)
    people = [history.people[pk] for pk in best_first(tallies, ranked, history.people)]
    return [Row(ranked.get(each.pk), each, tallies[each.pk], won[each]) for each in people]
