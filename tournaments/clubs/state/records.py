"""The club's records. Ours: whoever set one first holds it until it is beaten."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.registry import SHEET_GAMES
from tournaments.formats.runs import Run, longest
from tournaments.seasons.models import Person, Season

from .history import History, PastSeason, kind_key
from .summaries import Feat


class Mark(NamedTuple):
    """What somebody did, and the game in which they did it, or completed it."""

    figure: int
    person: Person
    season: Season
    game: int
    day: date


def records(history: History) -> list[tuple[str, Mark]]:
    sweeps = [_mark(history, p, feat) for p in history.seasons for feat in p.figures["sweeps"]]
    nights = [_mark(history, p, feat) for p in history.seasons for feat in p.figures["nights"]]
    counts = [
        (_("Longest winning run"), _runs(history)),
        (_("Most wins in one night"), nights),
        (_("Most sweeps of all 26"), _added_up(sweeps)),
        (_("Most sweeps in one game"), sweeps),
    ]
    best = [(title, _highest(marks)) for title, marks in counts if marks]
    return [*best, *_feats(history), *_scores(history)]


def _feats(history: History) -> Iterator[tuple[str, Mark]]:
    """What each game of the registry counts for itself."""
    marks = defaultdict(list)
    for past in history.seasons:
        for game, key, *feat in past.figures["feats"]:
            marks[game, key].append(_mark(history, past, feat))
    for rules in SHEET_GAMES.values():
        for key, (title, adds_up) in rules.feats.items():
            if own := marks[rules.key, key]:
                yield _(title) % {"game": rules.name}, _highest(_added_up(own) if adds_up else own)


def _scores(history: History) -> Iterator[tuple[str, Mark]]:
    marks, high_wins = defaultdict[str, list[Mark]](list), {}
    for past in history.seasons:
        for name, kind in past.figures["kinds"].items():
            marks[kind_key(name)] += [_mark(history, past, feat) for feat in kind["scores"]]
            high_wins[kind_key(name)] = kind["high_wins"]
    for key, name in history.kinds.items():
        if own := marks[key]:
            lowest = min(own, key=lambda mark: (mark.figure, mark.day, mark.game))
            both = [
                (_("%(game)s: the lowest total") % {"game": name}, lowest),
                (_("%(game)s: the highest total") % {"game": name}, _highest(own)),
            ]
            yield from reversed(both) if high_wins[key] else both


def _runs(history: History) -> list[Mark]:
    seasons = defaultdict(list)
    for past in history.seasons:
        feats = map(Feat._make, zip(*past.figures["runs"], strict=True))
        for member, own in groupby(feats, attrgetter("member")):
            seasons[past.people[member]].append([Run(feat.figure, (past, feat)) for feat in own])
    best = map(longest, seasons.values())
    return [_mark(history, *last)._replace(figure=wins) for wins, last in best if wins and last]


def _added_up(marks: Iterable[Mark]) -> list[Mark]:
    so_far, totals = Counter[Person](), []
    for mark in sorted(marks, key=lambda mark: (mark.day, mark.game)):
        so_far[mark.person] += mark.figure
        totals.append(mark._replace(figure=so_far[mark.person]))
    return totals


def _highest(marks: Iterable[Mark]) -> Mark:
    return min(marks, key=lambda mark: (-mark.figure, mark.day, mark.game))


def _mark(history: History, past: PastSeason, row: Iterable[object]) -> Mark:
    feat = Feat._make(row)
    person = history.people[past.people[feat.member]]
    return Mark(feat.figure, person, past.season, feat.game, date.fromisoformat(feat.day))
