"""Services for the site's accounts, which belong to no one competition."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from axes.utils import reset as forget_failures
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .. import outbox
from ..actions import Actor, Refusal
from ..models import AccountLink, Club, Job, RetryKey, Role, Staff, User
from . import staff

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


def links_known_to(user: User) -> QuerySet[Staff]:
    """The working staff links of an account's competitions and clubs. It may have a copy of any."""
    clubs = Club.objects.filter(Q(staff__user=user) | Q(competitions__staff__user=user))
    theirs = Q(competition__staff__user=user) | Q(competition__club__staff__user=user)
    links = Staff.objects.filter(theirs | Q(club__in=clubs), user=None, revoked_at=None)
    return links.select_related("competition", "desk").order_by("competition", "pk").distinct()


@transaction.atomic
def close(owner: User, user: User, links: Iterable[Staff] = ()) -> None:
    """Sign a user out everywhere, keep them out, and revoke these links."""
    for link in links:
        staff.revoke(link.scope, Actor(owner.username, frozenset({Role.ORGANISER})), link.pk)
    AccountLink.objects.filter(user=user).delete()
    User.objects.filter(pk=user.pk).update(is_active=False)
    _sign_out(user)


@transaction.atomic
def reopen(user: User) -> None:
    if not user.is_active:
        _sign_out(user)  # Version 1.0.0 kept a closed account's sign-ins.
        User.objects.filter(pk=user.pk).update(is_active=True)


def _sign_out(user: User) -> None:
    theirs = [
        session.pk
        for session in Session.objects.iterator()
        if session.get_decoded().get(auth.SESSION_KEY) == str(user.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()


def spelling_of(typed: str) -> str:
    """The name of the one account that differs from what was typed in letter case at most."""
    # SQLite compares case only in ASCII.
    usernames = User.objects.values_list("username", flat=True)
    alike = [name for name in usernames if name.casefold() == typed.casefold()]
    return alike[0] if len(alike) == 1 else typed


def named(username: str) -> User:
    if user := User.objects.filter(username=spelling_of(username)).first():
        return user
    known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
    message = _("Nothing is called “%(slug)s” here. The choices are: %(known)s")
    raise Refusal("unknown-account", message % {"slug": username, "known": known or "–"})
