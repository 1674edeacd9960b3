"""`cccj backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from tournaments.backups import archive, tables
from tournaments.core import mail_server
from tournaments.core.commands import CccjCommand


class Command(CccjCommand):
    help = "Write all competitions and accounts to one file. The site may be in use."
    needs_upgrade = False  # A backup takes any version's data, and a full disk allows no upgrade.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--no-credentials", action="store_true", help="leave out passwords and private links"
        )

    def handle(self, *args: Any, file: Path, no_credentials: bool, **options: Any) -> None:
        target = file.resolve()
        if target.exists() and (not target.is_file() or _is_in_use(target)):
            raise CommandError(_("A backup cannot take the place of %(file)s") % {"file": file})
        backup = tables.dump(connection)
        if no_credentials:
            backup.drop_credentials()
        try:
            archive.write(backup, target)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.note(_("The backup is in %(file)s") % {"file": file})


def _is_in_use(path: Path) -> bool:
    database = Path(connection.settings_dict["NAME"]).resolve()
    secrets = {settings.DATA_DIR.resolve() / "secret-key", mail_server.path().resolve()}
    return str(path).startswith(str(database)) or path in secrets
