"""A renunci: the penalty for a revoke or a false call, after which the deal is played again."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.scoring.models import Deal
from tournaments.scoring.services import steps

from ..models import Season
from ..pad import GamePad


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
) -> Deal:
    """Charge a seat in that deal.

    `seen` is how many renuncis of the deal the caller knew of, so that one which two phones
    enter is charged once. If they name different players, the second is disputed.
    """
    pad = GamePad(season, actor, game_id)
    pad.check_may_change()
    pad.check_not_over(number)
    if number > pad.state.next_number:
        message = _("Deal %(number)s must be entered first.")
        raise Refusal("deal-missing", message % {"number": pad.state.next_number})
    result = {"seat": pad.seat_in(number, seat_id).number, "was_false": was_false}
    if unseen := pad.state.penalties_in(number)[seen:]:
        return steps.enter(pad, number, result, unseen[0].penalty)
    with pad.changing(consent):
        return steps.add_penalty(pad, number, result)
