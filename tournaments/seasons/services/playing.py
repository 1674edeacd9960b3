"""Ours: nobody is in two games that are under way."""

from datetime import date

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, step
from tournaments.core.audit import log

from ..models import Game, Member, Season, Seat


@step
def claim_players(season: Season, actor: Actor, game: Game, night: date) -> None:
    """Refuse a game that is under way on that night if one of its players is at another table.

    A game that was left running on an earlier night is suspended instead.
    """
    seats = _seats_elsewhere(game)
    if busy := next((seat for seat in seats if seat.game.night >= night), None):
        raise at_another_table(busy.member, busy.game)
    for forgotten in dict.fromkeys(seat.game for seat in seats):
        forgotten.state = Game.State.SUSPENDED
        forgotten.save(update_fields=["state"])
        log(season, actor, "game.suspended", game=forgotten)


def reopened_state(season: Season, game: Game) -> Game.State:
    """A game that comes back unfinished is under way only tonight, and with its players free."""
    if game.night < season.tonight or _seats_elsewhere(game):
        return Game.State.SUSPENDED
    return Game.State.PLAYING


def at_another_table(player: Member, game: Game) -> Refusal:
    message = _("%(name)s is still at another table: %(game)s. Finish or suspend that game first.")
    return Refusal("at-another-table", message % {"name": player, "game": game.heading})


def _seats_elsewhere(game: Game) -> list[Seat]:
    players = Seat.objects.filter(game=game).values("member")
    seats = Seat.objects.filter(member__in=players, game__state=Game.State.PLAYING)
    return list(seats.exclude(game=game).select_related("member", "game__timba").order_by("pk"))
