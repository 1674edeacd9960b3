"""Keeping bots off the public form, with no third party and no puzzle for people."""

import time
from hashlib import sha256

from django.core import signing
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal

HOUR = 3600
# A full restaurant shares one address. From the busy mark on, a form must have been open for as
# long as a person needs to type a name.
MAX_IN_AN_HOUR = 300
BUSY = 50
TYPING_SECONDS = 3

SALT = "registration.form"


def stamp() -> str:
    """Says when a form was served."""
    return signing.dumps(time.time(), salt=SALT)


def throttle(request: HttpRequest) -> int:
    """Count a form from the visitor's address, and return how many came within the hour."""
    key = f"forms:{sha256(request.META.get('REMOTE_ADDR', '').encode()).hexdigest()}"
    cache.add(key, 0, HOUR)
    try:
        count = cache.incr(key)
    except ValueError:  # The hour has just ended, or the cache is out of reach.
        count = 1
    if count > MAX_IN_AN_HOUR:
        message = _("Too many forms have come from this network. Please try again in an hour.")
        raise Refusal("too-many-forms", message)
    return count


def screen(request: HttpRequest, served: str, bait: str) -> None:
    """`bait` is what came in a field that people cannot see."""
    is_busy = throttle(request) > BUSY
    if bait or (is_busy and _seconds_open(served) < TYPING_SECONDS):
        message = _("The form could not be accepted. Please wait a moment and send it again.")
        raise Refusal("like-a-bot", message)


def _seconds_open(served: str) -> float:
    try:
        return time.time() - float(signing.loads(served, salt=SALT, max_age=HOUR))
    except signing.BadSignature:
        return 0
