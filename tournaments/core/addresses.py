"""The site's own address, and whether a phone could open it."""

from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings

_on_network = ""


def site() -> str:
    """What links carry, whichever address the browser used. Empty if there is no such address."""
    return settings.SITE_URL or _on_network


def set_on_network(address: str) -> bool:
    """Note where phones reach this process, and say whether that is a change."""
    global _on_network
    was, _on_network = _on_network, address
    return was != address


@lru_cache(maxsize=32)  # Every player's page asks.
def is_loopback(host: str) -> bool:
    """Whether this name or number leads whoever uses it to their own device."""
    try:
        number = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified


def reaches_phones(address: str) -> bool:
    if settings.IS_HOSTED or settings.PHONES_USE_LOOPBACK:
        return True
    return not is_loopback(urlsplit(address).hostname or "localhost")
