"""Creates the database, or backs it up and migrates it, before a command uses it."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from tournaments.backups import schema, snapshots

from . import data_folder

ADVISORY_LOCK = int.from_bytes(b"cccj")


def prepare() -> None:
    with _alone():
        applied = schema.applied(connection)
        if schema.unknown(applied):
            raise CommandError("The database comes from a newer version of cccj. Upgrade cccj.")
        if not schema.is_behind(connection):
            return
        if applied:
            snapshot = snapshots.take(snapshots.Occasion.UPGRADE)
            print(f"Upgrading the database. A backup of it is in {snapshot.path}", file=sys.stderr)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def _alone() -> Iterator[None]:
    """Of two commands that start at once, one migrates and the other waits."""
    with ExitStack() as locks:
        try:
            locks.enter_context(data_folder.locked(settings.DATA_DIR))
        except OSError as error:
            cause = error.strerror or str(error).rstrip(".")  # The lock's timeout has no strerror.
            raise CommandError(
                f"The data folder {settings.DATA_DIR} cannot be used: {cause}. "
                "Set CCCJ_DATA_DIR to a folder that you can write to."
            ) from None
        if connection.vendor == "postgresql":  # Other machines may share it.
            locks.callback(connection.close)  # The lock ends with the connection.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield
