"""Backups that the site takes by itself, in the data folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection, models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.core import disk
from tournaments.core.files import DRAFT_SUFFIX, write_private
from tournaments.core.models import Competition

from . import tables

STAMP = "%Y-%m-%d-%H%M%S-%f"
DAY = timedelta(days=1)
# Of each occasion, so that a busy tournament never pushes out last week's daily backup.
KEEP = 30


class Occasion(models.TextChoices):
    DAILY = "daily", _("Daily backup")
    STAGE = "stage", _("End of a stage")
    UPGRADE = "upgrade", _("Before an upgrade")
    RESTORE = "restore", _("Before a restore")
    TRANSFER = "transfer", _("Before a competition was replaced or removed")


NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d-\d{{6}}-\d{{6}})-({'|'.join(Occasion.values)})\.cccj")


@dataclass(frozen=True, order=True)
class Snapshot:
    taken_at: datetime
    occasion: Occasion

    @property
    def path(self) -> Path:
        return folder() / f"{self.taken_at:{STAMP}}-{self.occasion}.cccj"


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stored(occasion: Occasion | None = None) -> list[Snapshot]:
    """The newest first. Other files in the folder are left alone."""
    names = filter(None, (NAME.fullmatch(path.name) for path in folder().glob("*.cccj")))
    snapshots = (
        Snapshot(datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), Occasion(name[2]))
        for name in names
    )
    return sorted((each for each in snapshots if occasion in {None, each.occasion}), reverse=True)


def other_files() -> list[Path]:
    """Backups that somebody has copied into the folder."""
    files = filter(Path.is_file, folder().glob("*.cccj"))
    return sorted(path for path in files if not NAME.fullmatch(path.name))


def note_download() -> None:
    with suppress(OSError):  # A full disk is when a download matters most.
        _download_note().touch()


def last_download() -> datetime | None:
    note = _download_note()
    return datetime.fromtimestamp(note.stat().st_mtime, UTC) if note.exists() else None


def _download_note() -> Path:
    return Path(settings.DATA_DIR, "last-download")


def take(occasion: Occasion) -> Snapshot:
    return store(tables.pack(connection), occasion)


def take_if_room(occasion: Occasion) -> None:
    """The last of a disk is for results. Organisers are warned long before this skips one."""
    newest = stored()[:1]
    if disk.state().can_spare(sum(each.path.stat().st_size for each in newest)):
        take(occasion)


def store(content: bytes, occasion: Occasion) -> Snapshot:
    snapshot = Snapshot(timezone.now(), occasion)
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _remove_abandoned_drafts()
    write_private(snapshot.path, content)
    others = [each for each in stored(occasion) if each != snapshot]
    for old in others[KEEP - 1 :]:
        old.path.unlink(missing_ok=True)
    return snapshot


def _remove_abandoned_drafts() -> None:
    """A process that is killed while it writes leaves one."""
    for draft in folder().glob(f".*{DRAFT_SUFFIX}"):
        with suppress(FileNotFoundError):  # Another process has just finished it.
            if draft.stat().st_mtime < (timezone.now() - DAY).timestamp():
                draft.unlink()


def take_daily_if_due() -> None:
    now = timezone.now()
    has_recent = any(now - DAY < each.taken_at <= now for each in stored(Occasion.DAILY))
    if not has_recent and Competition.objects.exists():
        take_if_room(Occasion.DAILY)
