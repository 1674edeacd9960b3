"""Each competition's version as the database has it now, at one query for a crowd of askers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import Error, connection

from tournaments.core.models import Competition


class Versions:
    """An answer comes from a query that began after the question, so it is never stale."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "versions")
        self._askers: list[tuple[str, asyncio.Future[str | None]]] = []
        self._reader: asyncio.Task[None] | None = None

    async def of(self, slug: str) -> str | None:
        """None if there is no such competition, or the database does not answer."""
        answer: asyncio.Future[str | None] = asyncio.Future()
        self._askers.append((slug, answer))
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._answer_all())
        return await answer

    async def _answer_all(self) -> None:
        while self._askers:
            askers, self._askers = self._askers, []
            slugs = {slug for slug, _ in askers}
            versions = await asyncio.wrap_future(self._thread.submit(_read, slugs))
            for slug, answer in askers:
                if not answer.cancelled():
                    answer.set_result(versions.get(slug))


def _read(slugs: set[str]) -> dict[str, str]:
    try:
        return dict(Competition.objects.filter(slug__in=slugs).values_list("slug", "version"))
    except Error:
        connection.close()  # The next query connects anew.
        return {}
