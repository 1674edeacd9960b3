"""Tables: opening them, changing their seats, and stopping and resuming their games."""

from collections.abc import Sequence
from random import Random

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.formats import season_night
from tournaments.scoring.models import Deal

from ..models import Game, GameKind, Member, Season, Seat, Timba
from .checks import check_number_is_free, check_open, check_players, game_scale, stale
from .results import Finish, begin, find_game
from .timbes import at_tables, waiting


@step
def seat_table(
    season: Season,
    timba: Timba,
    players: Sequence[Member],
    scale: str = "",
    kind: GameKind | None = None,
) -> Game:
    """Begin a game on the pad with the players in this order. The club's first is the default."""
    check_open(season)
    kind = kind or season.kinds.exclude(rules_key="")[0]
    check_players(season, players, kind.rules.players[0], kind.rules.players[-1])
    scale = game_scale(season, scale, len(players))
    game = Game(timba=timba, kind=kind, sheet=season.sheets.create(), scale=scale)
    begin(season, game, [Finish(player, score=0) for player in players])
    return game


@action(Role.SCORER)
def draw_tables(
    season: Season, actor: Actor, timba_id: int, sizes: Sequence[int], rng: Random
) -> list[int]:
    """Seat everybody who is waiting, by lot, and return the ids of their games."""
    timba = season.timbes.get(pk=timba_id)
    players = waiting(timba)
    if tuple(sizes) not in season_night.splits(len(players)):
        raise stale()
    games = [seat_table(season, timba, table) for table in season_night.draw(players, sizes, rng)]
    for game in games:
        log(season, actor, "game.drawn", game=game)
    return [game.pk for game in games]


@action(Role.SCORER)
def open_table(
    season: Season,
    actor: Actor,
    timba_id: int,
    players: Sequence[Member],
    rng: Random | None = None,
    scale: str = "",
    kind: GameKind | None = None,
) -> Game:
    """One table for these players: in this order, or by lot if there is an `rng`."""
    timba = season.timbes.get(pk=timba_id)
    if busy := at_tables(timba).filter(pk__in=[player.pk for player in players]).first():
        message = _("%(name)s is still at another table. Finish or suspend that game first.")
        raise Refusal("at-another-table", message % {"name": busy})
    order = rng.sample(players, len(players)) if rng else players
    game = seat_table(season, timba, order, scale, kind)
    log(season, actor, "game.opened", game=game)
    return game


@action(Role.SCORER)
def reseat(
    season: Season, actor: Actor, game_id: int, players: Sequence[Member], scale: str = ""
) -> None:
    """Put the players in this order. Points follow the player; a newcomer takes the leaver's."""
    game = find_game(season, game_id, sheet__isnull=False)
    seats = list(game.seats.all())
    check_players(season, players, len(seats), len(seats))
    game.scale = game_scale(season, scale, len(seats))
    game.save()
    staying = {seat.member: seat for seat in seats if seat.member in players}
    vacated = (seat for seat in seats if seat.member not in players)
    moved = [staying.get(player) or next(vacated) for player in players]
    came_from = [seat.number for seat in moved]
    for deal in Deal.objects.filter(sheet__game=game):
        for key, value in deal.result.items():
            if isinstance(value, list):
                deal.result[key] = [value[number - 1] for number in came_from]
            elif value and key in {"seat", *game.kind.rules.picks}:
                deal.result[key] = came_from.index(value) + 1
        deal.save()
    # Out of the way first, since no two players may share a seat even for a moment.
    Seat.objects.filter(game=game).update(number=F("number") + len(seats))
    for number, (seat, player) in enumerate(zip(moved, players, strict=True), 1):
        seat.number, seat.member = number, player
        seat.save()
    game.timba.present.add(*players)
    log(season, actor, "game.reseated", game=game)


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
    game = _move(season, game_id, [Game.State.SUSPENDED, Game.State.ABANDONED], Game.State.PLAYING)
    game.resumed_on = season.tonight
    game.save()
    log(season, actor, "game.resumed", game=game)


@action(Role.SCORER)
def strike_out(season: Season, actor: Actor, game_id: int) -> None:
    """Take away a game of any kind that was entered by mistake. It can be brought back."""
    game = find_game(season, game_id)
    if game.state == Game.State.VOID:
        raise stale()
    game.state, game.struck_from = Game.State.VOID, game.state
    game.save()
    log(season, actor, "game.struck-out", game=game)


@action(Role.SCORER)
def bring_back(season: Season, actor: Actor, game_id: int) -> None:
    game = find_game(season, game_id)
    if game.state != Game.State.VOID:
        raise stale()
    check_number_is_free(game)
    game.state, game.struck_from = game.struck_from, ""
    game.save()
    log(season, actor, "game.brought-back", game=game)


def _move(season: Season, game_id: int, before: Sequence[str], after: Game.State) -> Game:
    game = find_game(season, game_id)
    if game.state not in before:
        raise stale()
    game.state = after
    game.save()
    return game
