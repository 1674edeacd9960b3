"""Services for the site's accounts, which belong to no one competition."""

from collections.abc import Callable
from datetime import timedelta

from axes.utils import reset as forget_failures
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .. import outbox
from ..actions import Refusal
from ..models import AccountLink, Job, RetryKey, User

RESET_MAIL = "password-reset"
RESET_PAUSE = timedelta(minutes=15)


@transaction.atomic
def once(owner: User, key: str, change: Callable[[], str]) -> str:
    """A form that the owner sends twice makes its change once, and gets the same answer."""
    User.objects.select_for_update().get(pk=owner.pk)
    if earlier := RetryKey.objects.filter(competition=None, key=key).first():
        return str(earlier.result)
    answer = change()
    if key:
        RetryKey.keep(None, key, answer)
    return answer


@transaction.atomic
def owner_link() -> AccountLink:
    """A fresh one-time link that makes the owner or, if there is one, signs the owner in."""
    AccountLink.objects.filter(makes_owner=True).delete()
    owner = User.objects.filter(is_owner=True).first()
    return AccountLink.objects.create(user=owner, makes_owner=True)


@transaction.atomic
def reset_link(user: User) -> AccountLink:
    """A fresh one-time link with which a user signs in and chooses a new password."""
    if not user.is_active:
        raise Refusal("account-closed", _("This account is closed. The owner can reopen it."))
    AccountLink.objects.filter(user=user).delete()
    return AccountLink.objects.create(user=user, name=user.username)


@transaction.atomic
def redeem(link: AccountLink, user: User) -> User:
    """Use up a link, saving the new account or the new password that came with it."""
    deleted, _rows = AccountLink.usable().filter(pk=link.pk).delete()
    if not deleted:
        raise Refusal("link-used", _("This link has been used already."))
    user.is_owner |= link.makes_owner
    user.save()
    AccountLink.objects.filter(user=user).delete()
    forget_failures(username=user.username)
    return user


@transaction.atomic
def request_reset(email: str) -> None:
    """Mail a link to each account with this address, but not again and again."""
    recent = Job.objects.filter(task=RESET_MAIL, created_at__gt=timezone.now() - RESET_PAUSE)
    for user in User.objects.select_for_update().filter(email__iexact=email, is_active=True):
        if not recent.filter(arguments__user_id=user.pk).exists():
            outbox.enqueue(RESET_MAIL, None, user_id=user.pk, language=get_language())


@transaction.atomic
def close(user: User) -> None:
    """Sign a user out everywhere and keep them out. Their competitions wait for a reopening."""
    AccountLink.objects.filter(user=user).delete()
    User.objects.filter(pk=user.pk).update(is_active=False)


def named(username: str) -> User:
    if user := User.objects.filter(username=username).first():
        return user
    known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
    message = _("Nothing is called “%(slug)s” here. The choices are: %(known)s")
    raise Refusal("unknown-account", message % {"slug": username, "known": known or "–"})
