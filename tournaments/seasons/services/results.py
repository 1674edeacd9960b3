"""Storing a game with its final result, and correcting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Max
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.formats.season_points import MAX_PLAYERS, MIN_PLAYERS

from ..models import Game, GameKind, Member, Season, Seat, Timba
from ..state.game import games_of
from .checks import (
    check_day,
    check_has_come,
    check_number_is_free,
    check_open,
    check_players,
    find_game,
    game_scale,
    stale,
)
from .previews import described, previewing
from .repeats import Answer, store_once
from .striking import strike

MAX_SCORE = 1_000_000
MAX_GAMES_A_DAY = 9999


@dataclass(frozen=True)
class Finish:
    """How a player ended a game: with a score, a place, or both."""

    member: Member
    score: int | None = None
    place: int | None = None


@step
def store_game(
    season: Season,
    day: date,
    number: int | None,
    kind: GameKind,
    finishes: Sequence[Finish],
    scale: str = "",
) -> Game:
    """Store a finished game. With no number it is that day's next."""
    check_open(season)
    check_day(season, day)
    check_players(season, [each.member for each in finishes], MIN_PLAYERS, MAX_PLAYERS)
    check_finishes(finishes)
    scale = game_scale(season, scale, len(finishes))
    timba, _created = season.timbes.get_or_create(date=day)
    game = Game(timba=timba, kind=kind, state=Game.State.FINISHED, scale=scale)
    begin(season, game, finishes, number)
    return game


@step
def begin(
    season: Season, game: Game, finishes: Sequence[Finish], number: int | None = None
) -> None:
    """Number a new game, save it and seat its players."""
    check_has_come(season, game.timba.date)
    game.number = _next_number(game.timba) if number is None else number
    check_number(game.number)
    check_number_is_free(game)
    game.save()
    _seat(game, finishes)
    if season.status == Season.Status.COMING:
        season.status = Season.Status.RUNNING
        season.save(update_fields=["status"])


@action(Role.SCORER)
def enter_result(
    season: Season,
    actor: Actor,
    timba_id: int,
    kind: GameKind,
    finishes: Sequence[Finish],
    scale: str = "",
    answer: Answer | None = None,
    consent: Consent | None = None,
    planned: int | None = None,
) -> Game:
    timba = season.timbes.get(pk=timba_id)

    def store(number: int | None) -> Game:
        game = store_game(season, timba.date, number, kind, finishes, scale)
        log(season, actor, "game.result-entered", game=game)
        return game

    return store_once(season, actor, timba, store, answer, consent, planned)


@action(Role.SCORER)
def correct_result(
    season: Season,
    actor: Actor,
    game_id: int,
    kind: GameKind,
    finishes: Sequence[Finish],
    scale: str = "",
    consent: Consent | None = None,
) -> Game:
    """Strike a result out and store the right one under its number, so the old one is kept.

    If it has been corrected meanwhile, that correction is shown and then replaced.
    """
    seen = find_game(season, game_id, sheet=None)
    finished = games_of(season).filter(state=Game.State.FINISHED, sheet=None)
    wrong = finished.filter(timba=seen.timba, number=seen.number).first()
    if wrong is None or (wrong != seen and consent is None):
        raise stale()
    with previewing(season, actor, consent) as notes:
        if wrong != seen:
            message = _(
                "%(game)s has been corrected meanwhile. Yours replaces this result: %(result)s."
            )
            notes.append(message % described(season, wrong))
        strike(season, wrong)
        game = store_game(season, wrong.timba.date, wrong.number, kind, finishes, scale)
        log(season, actor, "game.result-corrected", game=game)
    return game


def check_number(number: int) -> None:
    if not 1 <= number <= MAX_GAMES_A_DAY:
        message = _("The games of one day are numbered from 1 to %(limit)s.")
        raise Refusal("game-number", message % {"limit": MAX_GAMES_A_DAY})


def _next_number(timba: Timba) -> int:
    return int(timba.games.aggregate(last=Max("number", default=0))["last"]) + 1


def _seat(game: Game, finishes: Sequence[Finish]) -> None:
    Seat.objects.bulk_create(
        Seat(game=game, number=number, member=each.member, score=each.score, place=each.place)
        for number, each in enumerate(finishes, 1)
    )
    game.timba.present.add(*(each.member for each in finishes))


def check_finishes(finishes: Sequence[Finish]) -> None:
    given = {(each.score is not None, each.place is not None) for each in finishes}
    if len(given) > 1 or (False, False) in given:
        raise Refusal("mixed-result", _("Give every player a score, or every player a place."))
    for each in finishes:
        if each.place is not None and not 1 <= each.place <= len(finishes):
            message = _("The places in this game run from 1 to %(players)s.")
            raise Refusal("bad-place", message % {"players": len(finishes)})
        if abs(each.score or 0) > MAX_SCORE:
            message = _("A score lies between −%(limit)s and %(limit)s.")
            raise Refusal("bad-score", message % {"limit": MAX_SCORE})
