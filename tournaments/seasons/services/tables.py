"""Tables: opening them, changing their seats, and stopping and resuming their games."""

from collections.abc import Sequence
from random import Random

from django.db.models import F
from django.utils.translation import gettext as _

from games.cors.rules import Cors
from games.rules import Settings
from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.formats import season_night
from tournaments.scoring.models import Deal
from tournaments.scoring.services.keeping import ruling_comes_first

from ..models import Game, GameKind, Member, Season, Seat, Timba
from ..state.game import games_of, that_night
from .checks import check_open, check_players, find_game, game_scale, refusing_the_impossible, stale
from .playing import claim_players
from .previews import previewing
from .results import Finish, begin
from .summer_clock import begin_play
from .timbes import mark_of, waiting


@step
def seat_table(
    season: Season,
    timba: Timba,
    players: Sequence[Member],
    scale: str = "",
    kind: GameKind | None = None,
    number: int | None = None,
    settings: Settings | None = None,
) -> Game:
    """Begin a game on the pad with the players in this order. The default is Cors."""
    check_open(season)
    kind = kind or season.kinds.get(rules_key=Cors.key)
    rules = kind.rules.set_to(settings or {})
    check_players(season, players, rules.players[0], rules.players[-1])
    with refusing_the_impossible():
        rules.check_table(len(players))
    scale = game_scale(season, scale, len(players))
    game = Game(timba=timba, kind=kind, sheet=season.sheets.create(), scale=scale)
    game.rules_key, game.settings = rules.key, rules.settings
    begin(season, game, [Finish(player, score=0) for player in players], number)
    return game


@action(Role.SCORER)
def draw_tables(
    season: Season, actor: Actor, timba_id: int, sizes: Sequence[int], rng: Random
) -> list[int]:
    """Seat everybody who is waiting, by lot, and return the ids of their games."""
    timba = season.timbes.get(pk=timba_id)
    _check_nothing_waits(season, timba)
    players = waiting(timba)
    actor.require_shown(mark_of(players))
    if tuple(sizes) not in season_night.splits(len(players)):
        raise stale()
    games = [seat_table(season, timba, table) for table in season_night.draw(players, sizes, rng)]
    begin_play(season, actor, timba)
    for game in games:
        claim_players(season, actor, game, timba.date)
        log(season, actor, "game.drawn", game=game)
    return [game.pk for game in games]


def _check_nothing_waits(season: Season, timba: Timba) -> None:
    """A ruling may reopen one of this night's games, whose players would be drawn meanwhile.

    What only an organiser can settle holds nothing up, since none need be present.
    """
    games = games_of(season).filter(that_night(timba), sheet__deals__state=Deal.State.DISPUTED)
    if games := games.exclude(state__in=[Game.State.ABANDONED, Game.State.VOID]).distinct():
        raise ruling_comes_first(game.title for game in games)


@action(Role.SCORER)
def open_table(
    season: Season,
    actor: Actor,
    timba_id: int,
    players: Sequence[Member],
    rng: Random | None = None,
    scale: str = "",
    kind: GameKind | None = None,
    settings: Settings | None = None,
    number: int | None = None,
) -> Game:
    """One table for these players: in this order, or by lot if there is an `rng`."""
    timba = season.timbes.get(pk=timba_id)
    order = rng.sample(players, len(players)) if rng else players
    game = seat_table(season, timba, order, scale, kind, number, settings)
    begin_play(season, actor, timba)
    claim_players(season, actor, game, timba.date)
    log(season, actor, "game.opened", game=game)
    return game


@action(Role.SCORER)
def reseat(
    season: Season,
    actor: Actor,
    game_id: int,
    players: Sequence[Member],
    scale: str = "",
    consent: Consent | None = None,
) -> None:
    """Put the players in this order. Points follow the player; a newcomer takes the leaver's."""
    game = find_game(season, game_id, sheet__isnull=False)
    if game.state == Game.State.VOID:
        raise Refusal("game-stopped", _("This game has been abandoned or struck out."))
    count = game.seats.count()
    check_players(season, players, count, count)
    with previewing(season, actor, consent):
        game.scale = game_scale(season, scale, count)
        game.save()
        _move_seats(game, players)
        if game.state == Game.State.PLAYING:
            claim_players(season, actor, game, game.night)
        game.last_timba.present.add(*players)
        log(season, actor, "game.reseated", game=game)


def _move_seats(game: Game, players: Sequence[Member]) -> None:
    seats = list(game.seats.all())
    staying = {seat.member: seat for seat in seats if seat.member in players}
    vacated = (seat for seat in seats if seat.member not in players)
    moved = [staying.get(player) or next(vacated) for player in players]
    came_from = [seat.number for seat in moved]
    for deal in Deal.objects.filter(sheet__game=game):
        for key, value in deal.result.items():
            if isinstance(value, list):
                deal.result[key] = [value[number - 1] for number in came_from]
            elif value and key in {"seat", *game.rules.picks}:
                deal.result[key] = came_from.index(value) + 1
        deal.save()
    # Out of the way first, since no two players may share a seat even for a moment.
    Seat.objects.filter(game=game).update(number=F("number") + len(seats))
    for number, (seat, player) in enumerate(zip(moved, players, strict=True), 1):
        seat.number, seat.member = number, player
        seat.save()


@action(Role.SCORER)
def suspend(season: Season, actor: Actor, game_id: int) -> None:
    game = _move(season, game_id, [Game.State.PLAYING], Game.State.SUSPENDED)
    log(season, actor, "game.suspended", game=game)


@action(Role.SCORER)
def abandon(season: Season, actor: Actor, game_id: int) -> None:
    """End a game early, with no season points for anybody."""
    game = _move(season, game_id, Game.UNFINISHED, Game.State.ABANDONED)
    log(season, actor, "game.abandoned", game=game)


@action(Role.SCORER)
def resume(season: Season, actor: Actor, game_id: int) -> None:
    """Play on, tonight. The game still belongs to the evening on which it began."""
    game = find_game(season, game_id)
    was_left_running = game.state == Game.State.PLAYING and game.night < season.tonight
    if game.state not in (Game.State.SUSPENDED, Game.State.ABANDONED) and not was_left_running:
        raise stale()
    game.state, game.resumed_on = Game.State.PLAYING, season.tonight
    game.save()
    claim_players(season, actor, game, game.night)
    game.last_timba.present.add(*(seat.member for seat in game.seats.all()))
    log(season, actor, "game.resumed", game=game)


def _move(season: Season, game_id: int, before: Sequence[str], after: Game.State) -> Game:
    game = find_game(season, game_id)
    if game.state not in before:
        raise stale()
    game.state = after
    game.save()
    return game
