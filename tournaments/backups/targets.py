"""The file that a command is told to write."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from tournaments.core import mail_server


@contextmanager
def writable(file: Path) -> Iterator[Path]:
    """Refuses at once what cannot or must not be written, and words a later failure."""
    target = file.resolve()
    if target.exists() and (not target.is_file() or _is_in_use(target)):
        raise CommandError(_("A backup cannot take the place of %(file)s") % {"file": file})
    try:
        tempfile.TemporaryFile(dir=target.parent).close()
        yield target
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}") from None


def _is_in_use(path: Path) -> bool:
    database = Path(connection.settings_dict["NAME"]).resolve()
    secrets = {settings.DATA_DIR.resolve() / "secret-key", mail_server.path().resolve()}
    return str(path).startswith(str(database)) or path in secrets
