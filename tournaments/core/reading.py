"""Reading with several queries while others write."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.backends.base.base import BaseDatabaseWrapper

# Readers that see one moment and keep no writer waiting, which `atomic` would on SQLite.
BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}

_reading: ContextVar[frozenset[str]] = ContextVar("reading", default=frozenset())


@contextmanager
def one_moment(connection: BaseDatabaseWrapper) -> Iterator[None]:
    if connection.in_atomic_block or connection.alias in _reading.get():
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_READING[connection.vendor])
        outer = _reading.set(_reading.get() | {connection.alias})
        try:
            yield
        finally:
            _reading.reset(outer)
            cursor.execute("ROLLBACK")
