"""Creates the database, or backs it up and migrates it, before a command uses it."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from filelock import Timeout

from tournaments.backups import schema, snapshots

from . import data_folder

ADVISORY_LOCK = int.from_bytes(b"cccj")


def prepare(*, upgrade: bool = True) -> None:
    """Of two commands that start at once, one migrates and the other waits.

    Without `upgrade`, an earlier version's database is left as it is.
    """
    with ExitStack() as locks:
        try:
            locks.enter_context(data_folder.locked(settings.DATA_DIR))
        except OSError as error:
            with suppress(DatabaseError):
                if not isinstance(error, Timeout) and _is_ready(upgrade):
                    return  # A full or read-only disk can still be read.
            raise _unusable_folder(error) from None
        if connection.vendor == "postgresql":  # Other machines may share it.
            locks.callback(connection.close)  # The lock ends with the connection.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        if not _is_ready(upgrade):
            _back_up()
            _migrate()


def _is_ready(upgrade: bool) -> bool:
    applied = schema.applied(connection)
    if schema.unknown(applied):
        raise CommandError("The database comes from a newer version of cccj. Upgrade cccj.")
    return bool(applied and not upgrade) or not schema.is_behind(connection)


def _back_up() -> None:
    if schema.applied(connection):
        try:
            snapshot = snapshots.take(snapshots.Occasion.UPGRADE)
        except OSError as error:
            raise _unusable_folder(error) from None
        print(f"Upgrading the database. A backup of it is in {snapshot.path}", file=sys.stderr)


def _migrate() -> None:
    """In one transaction, since Django commits a migration before it records it as done."""
    with (
        # SQLite alters tables only with these off, and cannot turn them off in a transaction.
        connection.constraint_checks_disabled(),
        connection.execute_wrapper(_check_before_altering),
        transaction.atomic(),
    ):
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _check_before_altering(execute: Callable[..., object], sql: str, *others: object) -> object:
    """PostgreSQL will not alter a table whose changed rows still wait for their checks."""
    if connection.vendor == "postgresql" and sql.startswith(("ALTER", "CREATE", "DROP")):
        connection.check_constraints()
    return execute(sql, *others)


def _unusable_folder(error: OSError) -> CommandError:
    cause = error.strerror or str(error).rstrip(".")  # The lock's timeout has no strerror.
    return CommandError(
        f"The data folder {settings.DATA_DIR} cannot be used: {cause}. "
        "Make room there, or set CCCJ_DATA_DIR to a folder that you can write to."
    )
