"""Renuncis: 26 points for a revoke or a false call, after which the deal is played again."""

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role

from ..models import Season
from .deals import check_due, check_plays, find_pad
from .settling import settle_correction

MAX_IN_A_DEAL = 20


@action(Role.SCORER)
def call_renunci(
    season: Season,
    actor: Actor,
    game_id: int,
    number: int,
    seat_id: int,
    *,
    was_false: bool = False,
    seen: int = 0,
    consent: str = "",
) -> None:
    """Charge a seat in that deal.

    `seen` is how many renuncis of the deal the caller knew of, so that one which two phones
    enter is charged once.
    """
    pad = find_pad(season, game_id)
    check_due(pad, number)
    seat = check_plays(pad, number, seat_id)
    called = pad.renuncis_in(number)
    if unseen := called[seen:]:
        if unseen[0].seat == seat:
            return
        message = _("This renunci was entered differently. First: %(first)s. Second: %(second)s.")
        raise Refusal("renunci-conflict", message % {"first": unseen[0], "second": seat})
    if len(called) >= MAX_IN_A_DEAL:
        message = _("A deal can have %(limit)s renuncis at most.")
        raise Refusal("too-many-renuncis", message % {"limit": MAX_IN_A_DEAL})
    pad.game.renuncis.create(deal_number=number, seat=seat, was_false=was_false)
    settle_correction(pad, consent)
    message = gettext_noop("%(game)s, deal %(number)s: a renunci. %(name)s takes 26 points.")
    log(season, actor, message, game=pad.game, number=number, name=seat.member)


@action(Role.SCORER)
def withdraw_renunci(
    season: Season, actor: Actor, game_id: int, renunci_id: int, consent: str = ""
) -> None:
    pad = find_pad(season, game_id)
    renunci = get_object_or_404(pad.game.renuncis, pk=renunci_id)
    renunci.is_void = True
    renunci.save()
    settle_correction(pad, consent)
    message = gettext_noop("%(game)s, deal %(number)s: withdrew a renunci.")
    log(season, actor, message, game=pad.game, number=renunci.deal_number)
