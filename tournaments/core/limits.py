"""Limits on how often something may be asked for. Each web process counts for itself."""

from django.http import HttpRequest
from django_ratelimit.core import get_usage

from .actions import Refusal

HOUR = 3600


def limit_hourly(request: HttpRequest, what: str, whose: object, most: int, message: str) -> int:
    """Count one more, and return how many there have been within the hour."""
    usage = get_usage(request, what, key=lambda *_: str(whose), rate=(most, HOUR), increment=True)
    if usage["should_limit"]:
        raise Refusal(f"too-many-{what}", message)
    return int(usage["count"])
