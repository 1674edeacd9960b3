"""The backup file: gzipped JSON that names its format, its migrations and its tables."""

import gzip
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal

from . import schema

T = TypeVar("T")

FORMAT = "cccj-backup"
VERSION = 1
MAX_BYTES = 1024**3  # Unpacked. A tournament of 2,000 players takes a few megabytes.
CREDENTIALS = {"password": UNUSABLE_PASSWORD_PREFIX, "token": None}
DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError, RecursionError)

# By label: a table's columns, and its rows, which may be read as they are needed.
RowsByTable = Mapping[str, tuple[list[str], Iterable[Sequence[Any]]]]


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]

    def by_column(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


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


def pack(backup: Backup, **head: object) -> bytes:
    """`head` adds to, or replaces, what a backup says of itself."""
    return pack_rows(backup.migrations, backup.tables, **head)


def pack_rows(migrations: list[schema.Migration], tables: RowsByTable, **head: object) -> bytes:
    """A row at a time, since `json.dumps` needs them all in memory, and their text as well."""
    head = {"format": FORMAT, "version": VERSION, "made_at": timezone.now(), **head}
    encode, packed = json.JSONEncoder(default=_as_text).encode, BytesIO()
    with gzip.open(packed, "wt", compresslevel=6, encoding="ascii") as file:
        file.write(encode(head | {"migrations": migrations}).removesuffix("}") + ', "tables": {')
        for comma, (label, (columns, rows)) in _with_commas(tables.items()):
            file.write(f'{comma}{encode(label)}: {{"columns": {encode(columns)}, "rows": [')
            for comma, row in _with_commas(rows):
                file.write(comma + encode(row))
            file.write("]}")
        file.write("}}")
    return packed.getvalue()


def _with_commas(items: Iterable[T]) -> Iterator[tuple[str, T]]:
    """Each item, with what goes before it in a list."""
    return ((", " if index else "", item) for index, item in enumerate(items))


def read(path: Path) -> Backup:
    try:
        with path.open("rb") as source:
            document = unpack(source, FORMAT, MAX_BYTES)
        if document is None:
            raise Refusal("not-a-backup", _("This file is not a backup made by cccj."))
        if document["version"] <= VERSION and (backup := understand(document)):
            return backup
    except DAMAGE:
        raise damaged() from None
    message = _("This backup comes from a newer version of cccj. Upgrade cccj first.")
    raise Refusal("newer-backup", message)


def unpack(source: IO[bytes], format_name: str, limit: int) -> dict[str, Any] | None:
    """None for a file of another format. One that begins as it should is ours, or damaged."""
    opening = f'{{"format": "{format_name}"'.encode()
    with gzip.open(source) as file:
        try:
            if file.read(len(opening)) != opening:
                return None
        except gzip.BadGzipFile:
            return None
        return dict(json.loads(opening + file.read(limit)))


def understand(document: dict[str, Any]) -> Backup | None:
    """None if a later version wrote it."""
    migrations = [(app, name) for app, name in document["migrations"]]
    if not migrations:
        raise ValueError("It names no migrations.")
    if schema.unknown(migrations):
        return None
    tables = {label: Table(**table) for label, table in dict(document["tables"]).items()}
    return Backup(migrations, tables, datetime.fromisoformat(document["made_at"]))


def damaged() -> Refusal:
    return Refusal("damaged-backup", _("This backup is damaged. Nothing was changed."))


def _as_text(value: object) -> str:
    """What a model field's `to_python` reads back. Django's encoder would drop microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
