"""What follows any change to a Cors sheet: new totals, and perhaps another end to the game."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.consent import Consent

from ..models import Game, Seat
from ..state.game import Pad


def settle(before: Pad) -> Pad:
    """Read the sheet anew and store its totals. The game ends itself at the limit, or reopens."""
    game = before.game
    pad = Pad(game)
    for seat, total in zip(pad.seats, pad.sheet.totals, strict=True):
        seat.score = total
    Seat.objects.bulk_update(pad.seats, ["score"])
    if pad.sheet.ends_at:
        game.state = Game.State.FINISHED
    elif game.state == Game.State.FINISHED:
        game.state = Game.State.PLAYING
    game.save(update_fields=["state"])
    return pad


def settle_correction(before: Pad, consent: Consent) -> None:
    """Settle, unless the game would end at another deal and nobody has agreed to that."""
    pad = settle(before)
    end = pad.sheet.ends_at
    if end == before.sheet.ends_at:
        return
    if end is None:
        message = _("Nobody will be at the limit any more, so the game reopens.")
    else:
        message = _("The game will end with deal %(number)s.") % {"number": end}
    if spare := len(pad.deals) - len(pad.counted):
        message += " " + ngettext(
            "%(count)s later deal stays on the sheet, but does not count.",
            "%(count)s later deals stay on the sheet, but do not count.",
            spare,
        ) % {"count": spare}
    consent.require([message])
