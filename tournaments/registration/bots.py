"""Keeping bots off the public form, with no third party and no puzzle for people."""

import time

from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.limits import HOUR, limit_hourly

# A whole hall shares one address, and an event takes 2,000 players and as many waiting.
MAX_IN_AN_HOUR = 10_000
# From this many on, a form must have been open for as long as a person needs to type a name.
BUSY = 50
TYPING_SECONDS = 3
# Of one entry, from anywhere: each new email address is sent a mail.
MAX_CORRECTIONS_IN_AN_HOUR = 20

SALT = "registration.form"


def stamp(earlier: str = "") -> str:
    """Says when a form was first served."""
    return signing.dumps(time.time() - _seconds_open(earlier[:200]), salt=SALT)


def throttle(request: HttpRequest) -> int:
    """Count a form from the visitor's address, and return how many came within the hour."""
    # With `--host ::`, the library's "ip" key would take all IPv4 visitors for one network.
    address = request.META.get("REMOTE_ADDR", "")
    message = _("Too many forms have come from this network. Please try again in an hour.")
    return limit_hourly(request, "forms", address, MAX_IN_AN_HOUR, message)


def throttle_corrections(request: HttpRequest, entry_id: int) -> None:
    message = _(
        "This entry has been corrected too many times. "
        "Please try again in an hour, or ask the organiser."
    )
    limit_hourly(request, "corrections", entry_id, MAX_CORRECTIONS_IN_AN_HOUR, message)


def screen(request: HttpRequest, served: str, bait: str) -> None:
    """`bait` is what came in a field that people cannot see."""
    is_busy = throttle(request) > BUSY
    if bait or (is_busy and _seconds_open(served) < TYPING_SECONDS):
        message = _("The form could not be accepted. Please wait a moment and send it again.")
        raise Refusal("like-a-bot", message)


def _seconds_open(served: str) -> float:
    try:
        return time.time() - float(signing.loads(served, salt=SALT, max_age=24 * HOUR))
    except signing.BadSignature:
        return 0
