"""Builders of seasons, members and games."""

from datetime import date

from tournaments.core.actions import touch
from tournaments.seasons.services.members import enrol
from tournaments.seasons.services.results import Finish, store_game
from tournaments.seasons.services.seasons import create_season

NAMES = ["Anna", "Biel", "Carla", "Dídac", "Èlia", "Ferran", "Gemma"]
DAY = date(2026, 1, 16)


def a_season(slug="club", **details):
    return create_season(slug, **{"name": "Temporada 2026", **details})


def member(season, name, **details):
    """The member of that name, who is added if need be."""
    return season.members.filter(name=name).first() or enrol(season, name, **details)


def a_game(season, scores=None, *, places=None, day=DAY, kind="Cors", scale=""):
    """A finished game, from `{"Anna": 42, ...}` as scores or as places."""
    finishes = [Finish(member(season, name), score=n) for name, n in (scores or {}).items()]
    finishes += [Finish(member(season, name), place=n) for name, n in (places or {}).items()]
    game = store_game(season, day, None, season.kinds.get(name=kind), finishes, scale)
    touch(season)
    return game


def a_played_season(slug="club"):
    """Biel and Carla have 18 points, Anna 14, Llorenç 10, and Dídac and Marcel·lí 6."""
    season = a_season(slug)
    a_game(season, {"Anna": 42, "Biel": 104, "Carla": 57, "Dídac": 57})
    a_game(season, {"Anna": -7, "Biel": 12, "Carla": -5}, kind="King")
    scores = {"Anna": 83, "Biel": 50, "Carla": 50, "Marcel·lí": 50, "Llorenç": 27}
    a_game(season, scores, day=date(2026, 2, 13))
    return season
