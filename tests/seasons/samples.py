"""Builders of seasons, members and games."""

from datetime import date, timedelta

from games.rules import Typed
from tests.people import ORGANISER, SCORER
from tournaments.core.actions import locked, touch
from tournaments.scoring.services.deals import enter_deal
from tournaments.seasons.pad import GamePad
from tournaments.seasons.services.members import enrol
from tournaments.seasons.services.results import Finish, store_game
from tournaments.seasons.services.seasons import change_details, create_season
from tournaments.seasons.services.summer_plan import plan_games, set_times
from tournaments.seasons.services.tables import open_table
from tournaments.seasons.services.timbes import schedule
from tournaments.seasons.state.sheet import state_of

NAMES = ["Anna", "Biel", "Carla", "Dídac", "Èlia", "Ferran", "Gemma"]
DAY = date(2026, 1, 16)


def a_season(slug="club", **details):
    return create_season(slug, **{"name": "Temporada 2026", **details})


def member(season, name, **details):
    """The member of that name, who is added if need be."""
    with locked(season):
        return season.members.filter(name=name).first() or enrol(season, name, **details)


def a_game(season, scores=None, *, places=None, day=DAY, kind="Cors", scale=""):
    """A finished game, from `{"Anna": 42, ...}` as scores or as places."""
    finishes = [Finish(member(season, name), score=n) for name, n in (scores or {}).items()]
    finishes += [Finish(member(season, name), place=n) for name, n in (places or {}).items()]
    with locked(season):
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


def a_table(season, players=4, day=DAY):
    """A Cors game on the pad, with the first few of `NAMES` or with these names, in order."""
    names = NAMES[:players] if isinstance(players, int) else players
    timba = schedule(season, ORGANISER, day)
    return open_table(season, SCORER, timba.pk, [member(season, name) for name in names])


def a_pad(season, kind, players=4, day=DAY, **settings):
    """Another game on the pad, with the first few of `NAMES`."""
    timba, kind = schedule(season, ORGANISER, day), season.kinds.get(name=kind)
    people = [member(season, name) for name in NAMES[:players]]
    return open_table(season, SCORER, timba.pk, people, kind=kind, settings=settings)


def a_summer(season, games=0, day=None, players=4):
    """Makes it a tournament of nine hours, tonight by default, with so many games of Cors."""
    day = day or season.tonight
    change_details(season, ORGANISER, first_day=day, last_day=day)
    season.refresh_from_db()
    for name in NAMES[:players]:
        member(season, name)
    set_times(season, ORGANISER, timedelta(hours=9))
    if games:
        plan_games(season, ORGANISER, season.kinds.get(name="Cors"), games)
    return season.timbes.get()


def taken(game, row):
    """A deal from the hearts by seat, such as "- 5 0 8q 0": q took Q♠, and - is left empty."""
    cells = dict(zip(game.seats.values_list("pk", flat=True), row.split(), strict=True))
    hearts = {seat: None if cell == "-" else int(cell.rstrip("q")) for seat, cell in cells.items()}
    return Typed({"hearts": hearts}, {"queen": next(seat for seat in cells if "q" in cells[seat])})


def play(game, *rows, number=None):
    """Enters the next deals, or the one of that number, and returns the last."""
    for row in rows:
        due = number or state_of(game).next_number
        deal = enter_deal(game.timba.season, SCORER, game.pk, due, taken(game, row))
    game.refresh_from_db(fields=["state"])
    return deal


def seating_of(game, number):
    return GamePad(game.timba.season, SCORER, game.pk).seating(number)


def totals(game):
    return list(game.seats.values_list("score", flat=True))
