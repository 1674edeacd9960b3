"""Copies every table out of a database and into one, whichever engine it has."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from . import schema
from .archive import Backup, Table, damaged

# Readers that see one moment and keep no writer waiting, which `atomic` would on SQLite.
BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def dump(connection: BaseDatabaseWrapper) -> Backup:
    """It goes by the database's own migrations, so it also works just before an upgrade."""
    migrations = schema.applied(connection)
    models = schema.models_at(migrations)
    tables = {}
    with _one_moment(connection):
        for label, model in models.items():
            columns = list(_fields(model))
            rows = model._base_manager.using(connection.alias).order_by("pk").values_list(*columns)
            tables[label] = Table(columns, [list(row) for row in rows])
    return Backup(migrations, tables)


def fill(connection: BaseDatabaseWrapper, backup: Backup) -> None:
    """Insert a backup into empty tables of its own schema. Call it inside a transaction."""
    models = schema.models_at(backup.migrations)
    if models.keys() != backup.tables.keys():
        raise damaged()
    with connection.cursor() as cursor:
        for label, model in models.items():
            cursor.executemany(*_insertion(connection, model, backup.tables[label]))
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insertion(
    connection: BaseDatabaseWrapper, model: type[Model], table: Table
) -> tuple[str, list[list[Any]]]:
    """Plain SQL: `bulk_create` refuses inherited models, and would stamp `auto_now` fields."""
    known = _fields(model)
    if sorted(table.columns) != sorted(known):
        raise damaged()
    fields = [known[column] for column in table.columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    rows = [
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in table.rows
    ]
    return f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})", rows


def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.local_fields}


@contextmanager
def _one_moment(connection: BaseDatabaseWrapper) -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
