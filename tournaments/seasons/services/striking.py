"""Striking a game out, and bringing it back."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, step
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Role

from ..models import Game, Season
from .checks import check_has_come, check_number_is_free, find_game, stale
from .playing import reopened_state
from .previews import described, previewing


@step
def strike(season: Season, game: Game) -> None:
    game.state, game.struck_from = Game.State.VOID, game.state
    game.save()


@action(Role.SCORER)
def strike_out(season: Season, actor: Actor, game_id: int, consent: Consent | None = None) -> None:
    """Take away a game of any kind that was entered by mistake. It can be brought back."""
    game = find_game(season, game_id)
    if game.state == Game.State.VOID:
        raise stale()
    with previewing(season, actor, consent) as notes:
        notes.append(_("%(game)s (%(date)s) is struck out: %(result)s.") % described(season, game))
        strike(season, game)
        log(season, actor, "game.struck-out", game=game)


@action(Role.SCORER)
def bring_back(season: Season, actor: Actor, game_id: int, consent: Consent | None = None) -> None:
    game = find_game(season, game_id)
    if game.state != Game.State.VOID:
        raise stale()
    check_number_is_free(game, _("Strike that one out first."))
    check_has_come(season, game.timba.date)
    if twice := next((seat for seat in game.seats.all() if seat.is_duplicate), None):
        raise Refusal("player-twice", _("%(name)s is in this game twice.") % {"name": twice})
    with previewing(season, actor, consent) as notes:
        game.state, game.struck_from = game.struck_from, ""
        if game.state == Game.State.PLAYING:
            game.state = reopened_state(season, game)
        game.save()
        notes.append(_("%(game)s (%(date)s) comes back: %(result)s.") % described(season, game))
        if game.state == Game.State.SUSPENDED:
            notes.append(_("The game is suspended until somebody resumes it."))
        log(season, actor, "game.brought-back", game=game)
