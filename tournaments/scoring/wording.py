"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "game.discarded": _("%(game)s, deal %(number)s: discarded a result, %(points)s."),
    "game.kept": _("%(game)s, deal %(number)s: kept for a ruling, %(points)s."),
    "unplaced.kept": _("Sent a deal that found no table."),
    "unplaced.set-aside": _("Set aside deals that found no table: %(count)s."),
}
