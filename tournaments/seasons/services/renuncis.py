"""A renunci: the penalty for a revoke or a false call, after which the deal is played again."""

from tournaments.core.actions import Actor, action
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.scoring.models import Deal
from tournaments.scoring.sent import Sent
from tournaments.scoring.services import arrivals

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
    sent: Sent | None = None,
) -> Deal:
    """Charge a seat in that deal. `seen` is how many renuncis of the deal the caller knew of."""
    pad = GamePad(season, actor, game_id)
    pad.check_may_change()
    entry = pad.renunci(number, seat_id, was_false, seen)
    return arrivals.receive(pad, entry, sent or Sent(), consent)
