"""Services for the site's accounts, which belong to no one competition."""

from django.db import transaction
from django.utils.translation import gettext as _

from .actions import Refusal
from .models import AccountLink, User


@transaction.atomic
def owner_link() -> AccountLink:
    """A fresh one-time link that makes the owner or, if there is one, signs the owner in."""
    AccountLink.objects.filter(makes_owner=True).delete()
    owner = User.objects.filter(is_owner=True).first()
    return AccountLink.objects.create(user=owner, makes_owner=True)


@transaction.atomic
def reset_link(user: User) -> AccountLink:
    """A fresh one-time link with which a user signs in and chooses a new password."""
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
    return user


def named(username: str) -> User:
    if user := User.objects.filter(username=username).first():
        return user
    known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
    message = _("Nothing is called “%(slug)s” here. The choices are: %(known)s")
    raise Refusal("unknown-account", message % {"slug": username, "known": known or "–"})
