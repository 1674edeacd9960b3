"""The mail that resets a password."""

from django.core.mail import send_mail
from django.utils import translation
from django.utils.translation import gettext as _

from . import mail_server
from .models import Job, User
from .outbox import task
from .pages import absolute
from .services import accounts


@task(accounts.RESET_MAIL)
def mail_reset_link(job: Job) -> None:
    """The link is made here, so that no job, and thus no backup, ever holds it."""
    user = User.objects.filter(pk=job.arguments["user_id"], is_active=True).first()
    if user is None:
        return
    link = absolute(accounts.reset_link(user).get_absolute_url())
    with translation.override(job.arguments["language"]):
        subject = _("Choose a new password: %(name)s") % {"name": user.username}
        paragraphs = [
            link,
            _("This link works once, within seven days."),
            _("If you did not ask for it, do nothing. Your password stays as it is."),
        ]
    send_mail(subject, "\n\n".join(paragraphs), mail_server.sender(), [user.email])
