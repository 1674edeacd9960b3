"""Putting a backup in place of the site's data, all of it or none."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal, touch
from tournaments.core.digests import digest
from tournaments.core.models import Club, Competition, User

from . import schema, snapshots, tables
from .archive import Backup

SCRATCH = "scratch"

restored = Signal()  # Sent before the commit.


def restore(
    backup: Backup, *, replace: bool = False, shown: str | None = None
) -> snapshots.Snapshot | None:
    """Returns the snapshot of the data that was replaced, if there was any.

    `shown` is the `fingerprint` of the data that a preview compared the backup with.
    """
    if backup.migrations != schema.applied(connection):
        backup = upgraded(backup)
    with transaction.atomic():
        tables.keep_writers_out(connection)
        if shown not in {None, fingerprint()}:
            message = _("The site's data has changed since you opened this page. Read it again.")
            raise Refusal("changed", message)
        replaced = None
        if Club.objects.exists() or User.objects.exists():
            if not replace:
                message = _("This site has data already. Add --replace to restore over it.")
                raise Refusal("has-data", message)
            replaced = tables.pack(connection)
        latest = max((each.revisions.of(None) for each in Competition.objects.all()), default=0)
        tables.empty(connection)
        _fill(connection, backup)
        restored.send(Backup)
        # A running server must take the restored data for newer, whatever the clock says.
        Competition.objects.update(revision=latest, table_revisions={})
        for club in Club.objects.all():
            touch(club)
        snapshot = snapshots.store(replaced, snapshots.Occasion.RESTORE) if replaced else None
        tables.advance_sequences(connection)
    return snapshot


def fingerprint() -> str:
    """It changes with every action, and with a restore."""
    competitions = [each.revisions.of(None) for each in Competition.objects.order_by("pk")]
    clubs = Club.objects.order_by("pk").values_list("revision", flat=True)
    return digest(competitions, list(clubs), User.objects.count())


def upgraded(backup: Backup) -> Backup:
    """Load an old backup into the schema of its day, in memory, and migrate that forward."""
    with _scratch_database() as scratch:
        # Each app's latest alone: naming an earlier one would mean going back to it.
        MigrationExecutor(scratch).migrate(list(dict(backup.migrations).items()))
        with transaction.atomic(SCRATCH):
            _fill(scratch, backup)
        executor = MigrationExecutor(scratch)
        executor.migrate(executor.loader.graph.leaf_nodes())
        return tables.dump(scratch)


def _fill(database: BaseDatabaseWrapper, backup: Backup) -> None:
    try:
        tables.fill(database, backup)
    except (DataError, IntegrityError, ValidationError, TypeError, ValueError) as error:
        message = _("This backup holds data that does not fit. Nothing was changed. %(cause)s")
        raise Refusal("unfit-backup", message % {"cause": str(error).partition("\n")[0]}) from None


@contextmanager
def _scratch_database() -> Iterator[BaseDatabaseWrapper]:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    scratch = ConnectionHandler({"default": {}, SCRATCH: config})[SCRATCH]
    connections[SCRATCH] = scratch
    try:
        yield scratch
    finally:
        del connections[SCRATCH]
        BaseDatabaseWrapper.close(scratch)  # SQLite's own `close` spares a database in memory.
