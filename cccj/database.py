"""Creates the database, or backs it up and migrates it, before a command uses it."""

import sys
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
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
    # SQLite can alter tables only with these checks off, and cannot turn them off in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command(Migrate(), interactive=False, verbosity=0, skip_checks=True)


class Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # It will not alter a table whose checks still wait.


def _unusable_folder(error: OSError) -> CommandError:
    cause = error.strerror or str(error).rstrip(".")  # The lock's timeout has no strerror.
    return CommandError(
        f"The data folder {settings.DATA_DIR} cannot be used: {cause}. "
        "Make room there, or set CCCJ_DATA_DIR to a folder that you can write to."
    )
