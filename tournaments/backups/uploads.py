"""An uploaded backup or competition, kept in the backups' folder while a person decides."""

from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from django.utils import timezone

from tournaments.core.files import write_private

from . import snapshots

LIFETIME = timedelta(hours=1)  # It holds contact details, which erasing a person would miss.
SUFFIX = ".upload"


def keep(content: bytes) -> Path:
    """It is named by its content, so a preview in another tab never comes to mean another file."""
    path = snapshots.folder() / (sha256(content).hexdigest() + SUFFIX)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_private(path, content)
    return path


def waiting() -> list[Path]:
    return list(snapshots.folder().glob(f"*{SUFFIX}"))


def remove_old() -> None:
    for path in waiting():
        with suppress(FileNotFoundError):  # Another process has just removed it.
            if path.stat().st_mtime < (timezone.now() - LIFETIME).timestamp():
                path.unlink()
