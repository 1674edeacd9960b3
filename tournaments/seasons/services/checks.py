"""Checks that several services make."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.faults import Impossible, Unreadable
from tournaments.core.actions import Refusal
from tournaments.formats.season_points import tidy_scale

from ..models import Game, Member, Season
from ..state.game import games_of


def stale() -> Refusal:
    return Refusal("stale", _("Somebody has changed this meanwhile. Look at it again."))


@contextmanager
def refusing_the_impossible(players: Sequence[object] = ()) -> Iterator[None]:
    try:
        yield
    except Impossible as fault:
        raise Refusal(fault.rule, fault.among(players).message(_)) from None
    except Unreadable as fault:
        raise Refusal(fault.rule, fault.message(_)) from None


def check_open(season: Season) -> None:
    if message := if_closed(season):
        raise Refusal("season-closed", message)


def if_closed(season: Season) -> str:
    return _("This season is closed. An organiser can reopen it.") if season.is_closed else ""


def find_game(season: Season, game_id: int, **conditions: object) -> Game:
    """A game that is about to be changed."""
    check_open(season)
    return games_of(season).get(pk=game_id, **conditions)


def check_has_come(season: Season, day: date) -> None:
    if day > season.today:
        message = _("%(date)s has not come yet, so it can have no games.")
        raise Refusal("day-ahead", message % {"date": date_format(day)}, field="date")


def check_day(season: Season, day: date) -> None:
    if not season.covers(day):
        message = _("%(date)s is outside the season's dates.")
        raise Refusal("outside-season", message % {"date": date_format(day)}, field="date")


def check_players(season: Season, players: Sequence[Member], fewest: int, most: int) -> None:
    check_company(players, fewest, most)
    if season.members.filter(pk__in=[player.pk for player in players]).count() < len(players):
        raise Refusal("unknown-player", _("One of these players is no longer on the list."))


def check_company(players: Sequence[Member], fewest: int, most: int) -> None:
    if not fewest <= len(players) <= most:
        message = _("This game takes from %(fewest)s to %(most)s players.")
        raise Refusal("player-count", message % {"fewest": fewest, "most": most})
    for player in players:
        if players.count(player) > 1:
            message = _("%(name)s is in this game twice.")
            raise Refusal("player-twice", message % {"name": player})


def check_number_is_free(game: Game, advice: str = "") -> None:
    if game.timba.games.exclude(state=Game.State.VOID).filter(number=game.number).exists():
        message = _("That day has a game %(number)s already.") % {"number": game.number}
        raise Refusal("game-exists", f"{message} {advice}".strip())


def checked_scale(text: str, players: int, field: str = "scale") -> str:
    """The scale as it is stored, if it suits this number of players."""
    try:
        scale = tidy_scale(text)
    except ValueError:
        message = _("Write the points from first place to last, such as 10/7/5/2.")
        raise Refusal("bad-scale", message, field=field) from None
    if scale.count("/") + 1 != players:
        message = _("The scale needs one number for each player: %(players)s in all.")
        raise Refusal("scale-length", message % {"players": players}, field=field)
    return scale


def game_scale(season: Season, text: str, players: int) -> str:
    """A game's own scale, or nothing where it follows the season's."""
    if text.strip():
        return checked_scale(text, players)
    if str(players) not in season.scales:
        message = _("The season has no scale for so many players. Give this game its own.")
        raise Refusal("no-scale", message, field="scale")
    return ""
