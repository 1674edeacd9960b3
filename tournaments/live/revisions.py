"""Each competition's revisions as the database has them now, at one query for a crowd of askers."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from django.db import Error, connection

from tournaments.core.models import Revisions

QUERY = "SELECT slug, revision, table_revisions FROM core_competition WHERE slug IN ({})"


class RevisionReader:
    """An answer comes from a query that began after the question, so it is never stale."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "revisions")
        self._askers: list[tuple[str, asyncio.Future[Revisions | None]]] = []
        self._reader: asyncio.Task[None] | None = None

    async def of(self, slug: str) -> Revisions | None:
        """None if there is no such competition, or the database does not answer."""
        answer: asyncio.Future[Revisions | None] = asyncio.Future()
        self._askers.append((slug, answer))
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._answer_all())
        return await answer

    async def _answer_all(self) -> None:
        while self._askers:
            askers, self._askers = self._askers, []
            slugs = {slug for slug, _ in askers}
            revisions = await asyncio.wrap_future(self._thread.submit(_read, slugs))
            for slug, answer in askers:
                if not answer.cancelled():
                    answer.set_result(revisions.get(slug))


def _read(slugs: set[str]) -> dict[str, Revisions]:
    try:
        # Every request for a page waits for this, and the ORM would take three times as long.
        with connection.cursor() as cursor:
            cursor.execute(QUERY.format(", ".join(["%s"] * len(slugs))), list(slugs))
            return {slug: _parse(general, tables) for slug, general, tables in cursor}
    except Error:
        connection.close()  # The next query connects anew.
        return {}
    finally:
        if connection.close_at is not None:  # It was opened on a full disk, and only reads.
            connection.close()


@lru_cache(maxsize=16)  # A hall has hundreds of tables, and asks far more often than they change.
def _parse(general: int, tables: str) -> Revisions:
    return Revisions(general, json.loads(tables))
