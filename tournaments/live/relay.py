"""Word of changes between processes, through Redis. Losing it delays an update, no more."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import redis
import redis.asyncio
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

CHANNEL = "cccj:changed"
TIMEOUT_SECONDS = 1
REST_SECONDS = 2
QUIET_SECONDS = 60

logger = logging.getLogger(__name__)


class Sender:
    """Calls Redis on a thread, so that no request waits, and drops the calls while it is down."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "sender")
        self._resting_until = 0.0

    def send(self, call: Callable[[], object]) -> None:
        self._thread.submit(self._run, call)

    def _run(self, call: Callable[[], object]) -> None:
        if time.monotonic() < self._resting_until:
            return
        try:
            call()
        except Exception as error:
            logger.warning("Redis does not answer: %s", error)
            self._resting_until = time.monotonic() + REST_SECONDS


sender = Sender()


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 1),
    )


def publish(slug: str, **_: object) -> None:
    sender.send(lambda: _client().publish(CHANNEL, slug))


async def subscribe(changed: Callable[[str], None]) -> None:
    while True:
        client = redis.asyncio.Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=TIMEOUT_SECONDS, decode_responses=True
        )
        try:
            async with client, client.pubsub() as messages:
                await messages.subscribe(CHANNEL)
                # A connection can die without a word, so a long silence leads to a new one.
                while message := await messages.get_message(timeout=QUIET_SECONDS):
                    if message["type"] == "message":
                        changed(message["data"])
        except (redis.RedisError, OSError):
            await asyncio.sleep(REST_SECONDS)
