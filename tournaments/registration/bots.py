"""Keeping bots off the public form, with no third party and no puzzle for people."""

import time

from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_ratelimit.core import get_usage

from tournaments.core.actions import Refusal

HOUR = 3600
# A whole hall shares one address, and an event takes 2,000 players and as many waiting.
MAX_IN_AN_HOUR = 10_000
# From this many on, a form must have been open for as long as a person needs to type a name.
BUSY = 50
TYPING_SECONDS = 3
# Of one entry, from anywhere: each new email address is sent a mail.
MAX_CORRECTIONS_IN_AN_HOUR = 20

SALT = "registration.form"


def stamp() -> str:
    """Says when a form was served."""
    return signing.dumps(time.time(), salt=SALT)


def throttle(request: HttpRequest) -> int:
    """Count a form from the visitor's address, and return how many came within the hour."""
    # With `--host ::`, the library's "ip" key would take all IPv4 visitors for one network.
    address = request.META.get("REMOTE_ADDR", "")
    rate = (MAX_IN_AN_HOUR, HOUR)
    usage = get_usage(request, "forms", key=lambda *_: address, rate=rate, increment=True)
    if usage["should_limit"]:
        message = _("Too many forms have come from this network. Please try again in an hour.")
        raise Refusal("too-many-forms", message)
    return int(usage["count"])


def throttle_corrections(request: HttpRequest, entry_id: int) -> None:
    rate = (MAX_CORRECTIONS_IN_AN_HOUR, HOUR)
    usage = get_usage(
        request, "corrections", key=lambda *_: str(entry_id), rate=rate, increment=True
    )
    if usage["should_limit"]:
        message = _(
            "This entry has been corrected too many times. "
            "Please try again in an hour, or ask the organiser."
        )
        raise Refusal("too-many-corrections", message)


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
