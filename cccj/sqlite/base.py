"""Django's SQLite, which can still be read when its disk is full or read-only.

Even a reader must write SQLite's index of its log, the `-shm` file, unless it is told not to.
"""

import sqlite3
import threading
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

CANNOT_WRITE = {
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}

# A process's connections share the index, in the mode of the first to open it.
_opening = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        name = conn_params["database"]
        with _opening:
            if not _can_write(name) and (address := _address_for_reading(Path(name))):
                conn_params = {**conn_params, "database": address}
                self.init_commands = ["PRAGMA schema_version"]  # A first read opens the index.
                self.close_at = 0  # With the request, so that the next one tries to write again.
            return super().get_new_connection(conn_params)


def _can_write(name: str) -> bool:
    try:
        with closing(sqlite3.connect(name, timeout=0, uri=True)) as probe:
            probe.execute("PRAGMA journal_mode=WAL")
            probe.execute("PRAGMA wal_checkpoint(PASSIVE)")  # It keeps nobody waiting.
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode & 0xFF not in CANNOT_WRITE
    return True


def _address_for_reading(path: Path) -> str | None:
    log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    address = f"{path.absolute().as_uri()}?mode=ro"
    if log.exists() and index.exists():
        return f"{address}&readonly_shm=1"
    if log.exists() and log.stat().st_size:
        return None  # An immutable file is read without its log, which holds the latest results.
    return f"{address}&immutable=1"
