"""A Redis cache that the site can do without."""

import logging
from collections.abc import Callable
from functools import cache
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis.exceptions import RedisError

REST_SECONDS = 5

logger = logging.getLogger(__name__)
_resting_until: dict[str, float] = {}


@cache
def _release() -> str:
    """Changes with the installed code, since Redis outlives an upgrade and its pages must not."""
    root = settings.PROJECT_DIR.parent
    folders = (root / name for name in ("cccj", "games", "templates", "tournaments"))
    files = (file for folder in folders for file in folder.rglob("*.*") if file.suffix != ".pyc")
    return f"cccj-{max(file.stat().st_mtime_ns for file in files):x}"


def _soft(operation: str) -> Callable[..., Any]:
    def attempt(self: "SoftRedisCache", *args: object, **kwargs: object) -> object:
        if monotonic() >= _resting_until.get(self.address, 0):
            try:
                return getattr(RedisCache, operation)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer, so the cache is in memory: %s", error)
                _resting_until[self.address] = monotonic() + REST_SECONDS
        return getattr(self.spare, operation)(*args, **kwargs)

    return attempt


class SoftRedisCache(RedisCache):
    """Uses the process's memory while Redis is down, and tries Redis again every few seconds.

    Keys name the version of what they hold, so neither store can serve anything stale.
    """

    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "KEY_PREFIX": _release()})
        self.address = server
        self.spare = LocMemCache(server, {"OPTIONS": {"MAX_ENTRIES": 1000}})

    add = _soft("add")
    clear = _soft("clear")
    delete = _soft("delete")
    delete_many = _soft("delete_many")
    get = _soft("get")
    get_many = _soft("get_many")
    has_key = _soft("has_key")
    incr = _soft("incr")
    set = _soft("set")
    set_many = _soft("set_many")
    touch = _soft("touch")
