"""Renuncis: 26 points for a revoke or a false call, after which the deal is played again."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role

from ..models import Renunci, Season, Seat
from ..state.game import Pad
from .checks import stale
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
    consent: Consent = NO_CONSENT,
) -> Renunci:
    """Charge a seat in that deal.

    `seen` is how many renuncis of the deal the caller knew of, so that one which two phones
    enter is charged once. If they name different players, the second becomes the first's rival.
    """
    pad = find_pad(season, game_id)
    check_due(pad, number)
    seat = check_plays(pad, number, seat_id)
    called = pad.renuncis_in(number)
    if unseen := called[seen:]:
        if unseen[0].seat == seat:
            return unseen[0]
        facts = {"deal_number": number, "was_false": was_false, "is_void": True}
        rival, _is_new = pad.game.renuncis.get_or_create(
            rival_of=unseen[0], seat=seat, defaults=facts
        )
        log(
            season,
            actor,
            "game.disputed",
            game=pad.game,
            number=number,
            points=_as_on_paper(pad, seat),
        )
        return rival
    if len(called) >= MAX_IN_A_DEAL:
        message = _("A deal can have %(limit)s renuncis at most.")
        raise Refusal("too-many-renuncis", message % {"limit": MAX_IN_A_DEAL})
    renunci = Renunci(game=pad.game, deal_number=number, seat=seat, was_false=was_false)
    _charge(season, actor, pad, renunci, consent)
    return renunci


@action(Role.SCORER)
def withdraw_renunci(
    season: Season, actor: Actor, game_id: int, renunci_id: int, consent: Consent = NO_CONSENT
) -> None:
    pad = find_pad(season, game_id)
    renunci = pad.game.renuncis.get(pk=renunci_id)
    _void(pad, renunci.pk)
    settle_correction(pad, consent)
    log(season, actor, "game.penalty-removed", game=pad.game, number=renunci.deal_number)


@action(Role.SCORER)
def prefer_rival(
    season: Season, actor: Actor, game_id: int, renunci_id: int, consent: Consent = NO_CONSENT
) -> None:
    pad = find_pad(season, game_id)
    rival = pad.game.renuncis.get(pk=renunci_id)
    if not rival.rival_of_id:
        raise stale()
    _void(pad, rival.rival_of_id)
    rival.rival_of, rival.is_void = None, False
    _charge(season, actor, pad, rival, consent)


@action(Role.SCORER)
def dismiss_rival(season: Season, actor: Actor, game_id: int, renunci_id: int) -> None:
    pad = find_pad(season, game_id)
    rival = pad.game.renuncis.get(pk=renunci_id)
    if not rival.rival_of_id:
        raise stale()
    rival.rival_of = None
    rival.save()
    log(season, actor, "game.settled", game=pad.game, number=rival.deal_number)


def _charge(season: Season, actor: Actor, pad: Pad, renunci: Renunci, consent: Consent) -> None:
    renunci.save()
    settle_correction(pad, consent)
    log(
        season,
        actor,
        "game.penalty-entered",
        game=pad.game,
        number=renunci.deal_number,
        name=renunci.seat.member,
    )


def _as_on_paper(pad: Pad, payer: Seat) -> str:
    return " ".join("R" if seat == payer else "0" for seat in pad.seats)


def _void(pad: Pad, renunci_id: int) -> None:
    """Take a renunci off the sheet, which leaves its rivals nothing to dispute."""
    pad.game.renuncis.filter(pk=renunci_id).update(is_void=True)
    pad.game.renuncis.filter(rival_of=renunci_id).update(rival_of=None)
