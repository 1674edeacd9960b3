"""The backup file: gzipped JSON that names its format, its migrations and its tables."""

import gzip
import json
import zlib
from base64 import b64encode
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.files import write_private

from . import schema

FORMAT = "cccj-backup"
VERSION = 1
MAX_BYTES = 1024**3  # Unpacked. A tournament of 2,000 players takes a few megabytes.
CREDENTIALS = {"password": UNUSABLE_PASSWORD_PREFIX, "token": None}

# Every backup begins so, which tells a damaged one from a foreign file.
OPENING = f'{{"format": "{FORMAT}"'.encode()


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]


class Backup(NamedTuple):
    migrations: list[schema.Migration]
    tables: dict[str, Table]
    made_at: datetime | None = None  # Of one that was read from a file.

    def drop_credentials(self) -> None:
        """Leave out every password and private link, for a copy that others may see."""
        for table in self.tables.values():
            for index, column in enumerate(table.columns):
                if column in CREDENTIALS:
                    for row in table.rows:
                        row[index] = row[index] and CREDENTIALS[column]


def pack(backup: Backup) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "made_at": timezone.now(),
        "migrations": backup.migrations,
        "tables": {label: table._asdict() for label, table in backup.tables.items()},
    }
    return gzip.compress(json.dumps(document, default=_as_text).encode(), compresslevel=6)


def write(backup: Backup, path: Path) -> None:
    """Write a file that only its owner can read. It appears whole or not at all."""
    write_private(path, pack(backup))


def read(path: Path) -> Backup:
    with gzip.open(path) as file:
        try:
            is_ours = file.read(len(OPENING)) == OPENING
        except gzip.BadGzipFile:
            is_ours = False
        except (EOFError, zlib.error):
            raise damaged() from None
        if not is_ours:
            raise Refusal("not-a-backup", _("This file is not a backup made by cccj."))
        try:
            return _understand(json.loads(OPENING + file.read(MAX_BYTES)))
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError):
            raise damaged() from None


def damaged() -> Refusal:
    return Refusal("damaged-backup", _("This backup is damaged. Nothing was changed."))


def _understand(document: dict[str, Any]) -> Backup:
    if document["version"] <= VERSION:
        migrations = [(app, name) for app, name in document["migrations"]]
        if not migrations:
            raise damaged()
        if not schema.unknown(migrations):
            tables = {label: Table(**table) for label, table in dict(document["tables"]).items()}
            return Backup(migrations, tables, datetime.fromisoformat(document["made_at"]))
    message = _("This backup comes from a newer version of cccj. Upgrade cccj first.")
    raise Refusal("newer-backup", message)


def _as_text(value: object) -> str:
    """What a model field's `to_python` reads back. Django's encoder would drop microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
