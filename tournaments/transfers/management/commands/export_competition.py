"""`cccj export_competition SLUG FILE`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from tournaments.backups import targets
from tournaments.core.actions import COMMAND_LINE
from tournaments.core.commands import CccjCommand, find
from tournaments.core.files import write_private
from tournaments.core.models import Competition
from tournaments.core.names import tidy
from tournaments.transfers.file import MAX_PLACE
from tournaments.transfers.models import Custody
from tournaments.transfers.services import sending


class Command(CccjCommand):
    help = "Write one competition to a file, for another site to read or, if it is lent, to run."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--lend", action="store_true", help="freeze it here; this also gives it back"
        )
        parser.add_argument("--to", metavar="PLACE", help="where visitors are told that it is run")

    def handle(
        self, *args: Any, slug: str, file: Path, lend: bool, to: str | None, **options: Any
    ) -> None:
        competition = find(Competition, slug).specific()
        if to and (not lend or len(to) > MAX_PLACE):
            message = _("--to goes with --lend, and takes %(limit)s characters at most.")
            raise CommandError(message % {"limit": MAX_PLACE})
        with targets.writable(file) as target:  # A path that cannot be written freezes nothing.
            if lend and not competition.frozen_at:
                place = (
                    Custody.of(competition.identity).usual_place(competition)
                    if to is None
                    else tidy(to)
                )
                sending.lend(competition, COMMAND_LINE, place, None)
            written = sending.file_of(competition, settings.SITE_URL, is_lent=lend)
            write_private(target, written.pack())
        if lend:
            self.note(competition.why_frozen)
        self.note(_("The file is in %(file)s") % {"file": file})
