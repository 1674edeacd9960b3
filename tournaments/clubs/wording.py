"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "club.joined": _("Took in another club: %(name)s."),
    "club.logo": _("Changed the logo."),
}
