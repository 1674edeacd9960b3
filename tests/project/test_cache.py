import time

import pytest

from cccj import cache
from tests.servers import Redis

pytestmark = pytest.mark.servers


def test_the_cache_outlives_redis_and_goes_back_to_it(monkeypatch, caplog):
    with Redis() as redis:
        pages = cache.SoftRedisCache(redis.url, {})
        pages.set("page", "in Redis")
        assert pages.get("page") == "in Redis"

        redis.kill()
        assert pages.get("page") is None
        pages.set("page", "in memory")
        assert pages.get("page") == "in memory"
        assert len(caplog.records) == 1  # Only the first call waited for Redis.

        redis.start()
        later = time.monotonic() + cache.REST_SECONDS
        monkeypatch.setattr(cache, "monotonic", lambda: later)
        assert pages.get("page") is None
