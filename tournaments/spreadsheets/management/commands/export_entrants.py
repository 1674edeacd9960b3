"""The export_entrants command."""

from typing import Any

from tournaments.core.commands import find
from tournaments.registration.models import Event

from ... import exports
from ...commands import ExportCommand


class Command(ExportCommand):
    help = "Write an event's entry list, in a form that import_entrants reads."

    def handle(self, slug: str, **given: Any) -> None:
        self.export(exports.entrants(find(Event, slug)), given)
