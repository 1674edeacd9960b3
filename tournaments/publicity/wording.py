"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "page.description": _("Changed the description (%(language)s)."),
    "page.picture": _("Put a picture on the page."),
    "page.picture-removed": _("Took a picture off the page."),
    "page.privacy": _("Changed the privacy notice (%(language)s)."),
    "page.prizes": _("Changed the prizes (%(language)s)."),
    "sponsor.removed": _("Removed a sponsor: %(name)s."),
    "sponsor.saved": _("Saved a sponsor: %(name)s."),
}
