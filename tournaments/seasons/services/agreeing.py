"""Changing what a table agreed on, such as its limit, once its game has begun."""

from games.rules import Settings
from tournaments.core.actions import Actor, action
from tournaments.core.audit import Change, log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role

from ..models import Season
from ..pad import GamePad
from ..state.rules import spelt
from .checks import refusing_the_impossible


@action(Role.SCORER)
def change_agreement(
    season: Season, actor: Actor, game_id: int, settings: Settings, consent: Consent = NO_CONSENT
) -> None:
    pad = GamePad(season, actor, game_id)
    pad.check_may_change()
    game, old = pad.state.game, pad.state.rules
    new = old.set_to({key: settings[key] for key in settings if old.settable[key].is_agreed})
    with refusing_the_impossible():
        new.check_table(len(pad.state.seats))
    with pad.changing(consent):
        game.settings = new.settings
        game.save(update_fields=["settings"])
        log(season, actor, "game.rules-changed", changed(old.settings, new.settings), game=game)


def changed(old: Settings, new: Settings) -> list[Change]:
    pairs = ((spelt(old.get(key)), spelt(value)) for key, value in new.items())
    return [Change("seasons.game.settings", was, now) for was, now in pairs if was != now]
