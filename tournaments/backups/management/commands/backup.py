"""`cccj backup FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from tournaments.backups import archive, tables, targets
from tournaments.core.commands import CccjCommand
from tournaments.core.files import write_private


class Command(CccjCommand):
    help = "Write all competitions and accounts to one file. The site may be in use."
    needs_upgrade = False  # A backup takes any version's data, and a full disk allows no upgrade.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--no-credentials", action="store_true", help="leave out passwords and private links"
        )

    def handle(self, *args: Any, file: Path, no_credentials: bool, **options: Any) -> None:
        with targets.writable(file) as target:
            backup = tables.dump(connection)
            if no_credentials:
                backup.drop_credentials()
            write_private(target, archive.pack(backup))
        self.note(_("The backup is in %(file)s") % {"file": file})
