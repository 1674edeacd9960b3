"""Whether the disks that hold the site's data can still be written to."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection

MB = 1024 * 1024
LOW_BYTES = 200 * MB  # Organisers are warned below this.
RESERVE_BYTES = 50 * MB  # Kept for results: automatic backups and packs of papers leave it alone.
FULL_BYTES = MB


class Disk(NamedTuple):
    free_bytes: int
    is_read_only: bool

    @property
    def is_low(self) -> bool:
        return self.free_bytes < LOW_BYTES

    @property
    def takes_writes(self) -> bool:
        return not self.is_read_only and self.free_bytes >= FULL_BYTES

    def can_spare(self, size: int = 0) -> bool:
        return not self.is_read_only and self.free_bytes - size >= RESERVE_BYTES


def state() -> Disk:
    """The worse of the data folder's and the SQLite file's. PostgreSQL does not tell of its own."""
    paths = [Path(settings.DATA_DIR)]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        paths += [database, database.parent]
    present = [path for path in paths if path.exists()]
    return Disk(
        free_bytes=min((shutil.disk_usage(path).free for path in present), default=LOW_BYTES),
        is_read_only=not all(os.access(path, os.W_OK) for path in present),
    )
