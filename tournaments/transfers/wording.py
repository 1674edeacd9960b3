"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "competition.given-back": _("Gave it back to the site that it came from."),
    "competition.kept": _("Undid passing it on, before the file was downloaded."),
    "competition.lent": _("Lent it to another site."),
    "competition.lent-to": _("Passed it on, to be run elsewhere: %(place)s."),
    "competition.taken-back": _("Took it back without its file."),
}
