"""Copies every table out of a database and into one, whichever engine it has."""

from typing import Any

from django.apps import apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model

from tournaments.core.models import Competition
from tournaments.core.reading import one_moment

from . import schema
from .archive import Backup, RowsByTable, Table, damaged, pack_rows

ROWS_AT_A_TIME = 500


def dump(connection: BaseDatabaseWrapper) -> Backup:
    migrations, unread = _unread(connection)
    with one_moment(connection):
        tables = {
            label: Table(columns, [list(row) for row in rows])
            for label, (columns, rows) in unread.items()
        }
    return Backup(migrations, tables)


def pack(connection: BaseDatabaseWrapper) -> bytes:
    """A backup file's content. Only that is held in memory, however many years the site has."""
    migrations, unread = _unread(connection)
    with one_moment(connection):
        return pack_rows(migrations, unread)


def _unread(connection: BaseDatabaseWrapper) -> tuple[list[schema.Migration], RowsByTable]:
    """It goes by the database's own migrations, so it also works just before an upgrade."""
    migrations, tables = schema.applied(connection), {}
    for label, model in schema.models_at(migrations).items():
        columns = list(fields_of(model))
        rows = model._base_manager.using(connection.alias).order_by("pk").values_list(*columns)
        tables[label] = columns, rows.iterator(ROWS_AT_A_TIME)
    return migrations, tables


def fill(connection: BaseDatabaseWrapper, backup: Backup) -> None:
    """Insert a backup into empty tables of its own schema. Call it inside a transaction."""
    models = schema.models_at(backup.migrations)
    if models.keys() != backup.tables.keys():
        raise damaged()
    for label, model in models.items():
        insert(connection, model, backup.tables[label])
    connection.check_constraints()


def advance_sequences(connection: BaseDatabaseWrapper) -> None:
    """Number new rows after the restored ones. SQLite does so by itself.

    PostgreSQL cannot roll this back, so no sequence is lowered: the old rows may yet stay.
    """
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for model in _present_models():
            if key := model._meta.auto_field:
                table, column = map(connection.ops.quote_name, (model._meta.db_table, key.attname))
                sequence = f"pg_get_serial_sequence('{table}', '{key.attname}')"
                cursor.execute(
                    f"SELECT setval({sequence}, max({column})) FROM {table} "
                    f"HAVING max({column}) > coalesce(pg_sequence_last_value({sequence}), 0)"
                )


def empty(connection: BaseDatabaseWrapper) -> None:
    with connection.cursor() as cursor:
        for table in _table_names(connection):
            cursor.execute(f"DELETE FROM {table}")


def keep_writers_out(connection: BaseDatabaseWrapper) -> None:
    """Until the transaction ends. On SQLite every transaction does so by itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(_table_names(connection))} IN EXCLUSIVE MODE")


def _table_names(connection: BaseDatabaseWrapper) -> list[str]:
    return [connection.ops.quote_name(model._meta.db_table) for model in _present_models()]


def _present_models() -> list[type[Model]]:
    """Competitions come first, since every action locks one before anything else."""
    ours = schema.own_apps()
    models: list[type[Model]] = [Competition, *apps.get_models(include_auto_created=True)]
    return [model for model in dict.fromkeys(models) if model._meta.app_label in ours]


def insert(connection: BaseDatabaseWrapper, model: type[Model], table: Table) -> None:
    """Plain SQL: `bulk_create` refuses inherited models, and would stamp `auto_now` fields."""
    known = fields_of(model)
    if sorted(table.columns) != sorted(known):
        raise damaged()
    fields = [known[column] for column in table.columns]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    rows = [
        [
            field.get_db_prep_save(_value(field, value), connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in table.rows
    ]
    with connection.cursor() as cursor:
        sql = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({marks})"
        cursor.executemany(sql, rows)


def _value(field: "Field[Any, Any]", stored: object) -> object:
    """A token that was left out of the backup is made anew."""
    return field.get_default() if stored is None and not field.null else field.to_python(stored)


def fields_of(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.local_fields}
