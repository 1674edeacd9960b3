"""Writing thousands of rows with the lock held for as short a time as can be."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Field, Model

MOST_VALUES = 999  # In one statement, for the oldest SQLite.


class Batch:
    """As `bulk_create` and `bulk_update`, which spend most of their time preparing the values.

    A batch does that when it is made, before any lock is taken. Its instances may refer to ones
    that are not saved yet, if those are saved before it is.
    """

    def __init__(self, instances: Sequence[Model], fields: Sequence[str] = ()) -> None:
        self.instances = instances
        own = instances[0]._meta.concrete_fields if instances else ()
        self.fields = [f for f in own if (f.name in fields if fields else not f.primary_key)]
        self.rows = [[_prepared(field, each) for field in self.fields] for each in instances]

    def insert(self) -> None:
        """And give each instance its id."""
        if not self.instances:
            return
        table, key, *columns = self._names()
        size, rows = MOST_VALUES // len(columns), self._values()
        one = f"({', '.join(['%s'] * len(columns))})"
        with connection.cursor() as cursor:
            for first in range(0, len(rows), size):
                some = rows[first : first + size]
                values = ", ".join([one] * len(some))
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values} RETURNING {key}",
                    [*chain(*some)],
                )
                ids = sorted(pk for (pk,) in cursor.fetchall())
                for instance, pk in zip(self.instances[first : first + size], ids, strict=True):
                    instance.pk, instance._state.adding = pk, False

    def update(self) -> None:
        if not self.instances:
            return
        table, key, *columns = self._names()
        rows = zip(self._values(), self.instances, strict=True)
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {table} SET {', '.join(f'{c} = %s' for c in columns)} WHERE {key} = %s",
                [[*values, instance.pk] for values, instance in rows],
            )

    def _names(self) -> list[str]:
        meta = self.instances[0]._meta
        names = [meta.db_table, meta.pk.column, *(field.column for field in self.fields)]
        return [connection.ops.quote_name(str(name)) for name in names]

    def _values(self) -> list[list[Any]]:
        related = [at for at, field in enumerate(self.fields) if field.is_relation]
        for row in self.rows:
            for at in related:
                row[at] = getattr(row[at], "pk", row[at])
        return self.rows


def _prepared(field: "Field[Any, Any]", instance: Model) -> object:
    value = getattr(instance, field.attname)
    if field.is_relation:
        return instance._state.fields_cache.get(field.name) if value is None else value
    return field.get_db_prep_save(value, connection)
