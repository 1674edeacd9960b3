"""`cccj restore FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from tournaments.backups import archive, preview
from tournaments.backups.restoring import restore
from tournaments.core.commands import CccjCommand
from tournaments.core.models import Competition, User


class Command(CccjCommand):
    help = "Load a backup, made by this or an earlier version."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="restore over existing data")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        backup = archive.read(file)
        thawed = preview.thawed(backup)
        if replaced := restore(backup, replace=replace):
            self.note(_("What was here before is in %(file)s") % {"file": replaced.path})
        for name in thawed:
            message = _("%(name)s is being run elsewhere, and this restore takes it back.")
            self.note(message % {"name": name})
            self.note(_("The other copy can still be changed, and the two can never be joined."))
        counts = {"competitions": Competition.objects.count(), "accounts": User.objects.count()}
        self.note(_("Restored. Competitions: %(competitions)s. Accounts: %(accounts)s.") % counts)
        self.note(_("Printed QR codes and mailed links work only if the site keeps its address."))
