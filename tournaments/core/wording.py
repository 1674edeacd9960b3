"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from .models import LOG_WORDING

LOG_WORDING |= {
    "club.created": _("Created the club."),
    "competition.changed": _("Changed the settings."),
    "competition.created": _("Created the competition."),
    "jobs.dropped": _("Dropped the failed background jobs."),
    "jobs.retried": _("Tried the failed background jobs again."),
    "person.erased": _("Erased a person's details: %(name)s."),
    "staff.invited": _("Invited to the staff: %(name)s."),
    "staff.revoked": _("Revoked a staff link: %(name)s."),
}
