"""A competition's file: its part of a backup, with the ids of `ids`, and who may run it next."""

from dataclasses import dataclass
from datetime import datetime
from typing import IO, Any

from django.db import connection
from django.utils.translation import gettext as _

from tournaments.backups import archive, schema, tables
from tournaments.backups.restoring import upgraded
from tournaments.core.actions import Refusal

from . import contents
from .contents import Rows
from .succession import Version

FORMAT = "cccj-competition"
VERSION = 1
SUFFIX = f".{FORMAT}"
MAX_BYTES = 200 * 1024**2  # Unpacked. A tournament of 2,000 players takes a few megabytes.
MAX_PLACE = 120


@dataclass(frozen=True)
class CompetitionFile:
    rows: Rows
    last_ids: dict[str, int]  # The highest that any file has had, which no new row may get again.
    version: Version
    is_lent: bool  # Whoever opens it runs the competition. Else it is a copy to read.
    shows: datetime  # The moment.
    site: str  # Where the competition was being run then, in words.

    @property
    def competition(self) -> dict[str, Any]:
        return self.rows["core.competition"][0]

    def pack(self) -> bytes:
        held = {label: contents.as_table(label, rows) for label, rows in self.rows.items()}
        return archive.pack(
            archive.Backup(schema.applied(connection), held),
            format=FORMAT,
            version=VERSION,
            last_ids=self.last_ids,
            turns=self.version.turns,
            revision=self.version.revision,
            is_lent=self.is_lent,
            shows=self.shows,
            site=self.site,
        )


def read(source: IO[bytes]) -> CompetitionFile:
    try:
        document = archive.unpack(source, FORMAT, MAX_BYTES)
        if document is None:
            message = _("This is not a competition's file. A backup is restored under Backups.")
            raise Refusal("not-a-competition", message)
        if document["version"] > VERSION or not (backup := archive.understand(document)):
            message = _("This file comes from a newer version of cccj. Upgrade cccj first.")
            raise Refusal("newer-file", message)
        file = CompetitionFile(
            rows=_rows_of(backup),
            last_ids={label: int(last) for label, last in dict(document["last_ids"]).items()},
            version=Version.read(document["turns"], document["revision"]),
            is_lent=bool(document["is_lent"]),
            shows=datetime.fromisoformat(document["shows"]),
            site=str(document["site"])[:MAX_PLACE],
        )
        if len(file.rows["core.competition"]) != 1:
            raise damaged()
    except archive.DAMAGE:
        raise damaged() from None
    return file


def damaged() -> Refusal:
    return Refusal("damaged-file", _("This file is damaged. Nothing was changed."))


def _rows_of(backup: archive.Backup) -> Rows:
    if backup.migrations != schema.applied(connection):
        empty = {
            label: archive.Table(list(tables.fields_of(model)), [])
            for label, model in schema.models_at(backup.migrations).items()
        }
        backup = upgraded(archive.Backup(backup.migrations, empty | backup.tables))
    labels = contents.CARRIED | contents.OF_THE_CLUB
    return {label: backup.tables[label].by_column() for label in labels}
