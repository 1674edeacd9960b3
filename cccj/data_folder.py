"""The one folder that holds the database, the secret key and the snapshots."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

LOCK_WAIT_SECONDS = 600


def locate() -> Path:
    chosen = os.environ.get("CCCJ_DATA_DIR") or user_data_path("cccj", appauthor=False)
    return Path(os.path.expanduser(chosen)).absolute()  # noqa: PTH111 (Path's may raise.)


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes waiting. The system frees the lock if this one dies."""
    create(folder)
    with FileLock(folder / "lock", timeout=LOCK_WAIT_SECONDS):
        yield


def secret_key(folder: Path) -> str:
    """The folder's key, made on first use."""
    path = folder / "secret-key"
    if not _text_of(path):  # Only making it needs the lock, and a disk that can be written to.
        with locked(folder):
            if not _text_of(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
    return _text_of(path)


def note_address(folder: Path, address: str) -> None:
    """So that a command can print a link to the running site."""
    with suppress(OSError):  # The site also runs on a full disk.
        (folder / "address").write_text(address)


def last_address(folder: Path) -> str:
    return _text_of(folder / "address")


def _text_of(path: Path) -> str:
    return path.read_text().strip() if path.exists() else ""
