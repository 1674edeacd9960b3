"""The export_standings command."""

from typing import Any

from tournaments.core.commands import find
from tournaments.core.models import Competition

from ... import exports
from ...commands import ExportCommand


class Command(ExportCommand):
    help = "Write the standings of an event or a season, best first."

    def handle(self, slug: str, **given: Any) -> None:
        self.export(exports.standings(find(Competition, slug)), given)
