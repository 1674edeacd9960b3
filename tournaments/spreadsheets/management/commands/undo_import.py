"""The undo_import command."""

from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from tournaments.core.actions import COMMAND_LINE
from tournaments.core.commands import CccjCommand, find
from tournaments.core.models import Club, Competition

from ... import importing
from ...offers import offer_for


class Command(CccjCommand):
    help = "Undo the latest import of an event or a season, while nothing has been built on it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("--club", action="store_true", help="undo a club's history instead")

    def handle(self, slug: str, **given: Any) -> None:
        scope = find(Club, slug) if given["club"] else find(Competition, slug).specific()
        done = importing.last_import(scope)
        importing.undo(scope, COMMAND_LINE, offer_for(scope).importer, done.pk if done else 0)
        self.stdout.write(_("The import has been undone."))
