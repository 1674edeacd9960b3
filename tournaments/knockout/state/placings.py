"""The places of the whole field."""

from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from tournaments.core.names import alphabetical
from tournaments.registration.models import Entry

from ..models import Departure

if TYPE_CHECKING:
    from .day import Day


@dataclass(frozen=True)
class Placing:
    rank: int | None  # A disqualified player has none.
    entry: Entry
    stage_number: int  # The stage reached, or qualified for.
    departure: Departure | None


def placings(day: "Day") -> list[Placing]:
    """Ours: by the stage reached, then by place at the table. Provisional until the end."""
    reached = _reached(day)
    cheats = {p for p, left in day.departures.items() if left.kind == Departure.Kind.DISQUALIFIED}

    def merit(player: int) -> tuple[bool, int, float]:
        stage_number, place = reached[player]
        return player in cheats, -stage_number, place

    ranks: dict[tuple[bool, int, float], int] = {}
    listed = []
    order = sorted(reached, key=lambda player: (merit(player), alphabetical(day.entries[player])))
    for row, player in enumerate(order, 1):
        rank = None if player in cheats else ranks.setdefault(merit(player), row)
        listed.append(
            Placing(rank, day.entries[player], reached[player][0], day.departures.get(player))
        )
    return listed


def _reached(day: "Day") -> dict[int, tuple[int, float]]:
    """Each player's last stage and place in it. Ours: whoever withdrew is last there."""
    if not day.stages:
        return {}
    reached = {entry.pk: (1, inf) for entry in day.checked_in if entry.pk in day.departures}
    for stage in day.stages:
        number = stage.stage.number
        for player, table in stage.table_of.items():
            reached[player] = number, table.ranking.places.get(player, inf)
        for player in () if stage.stage.format.is_last else stage.holders:
            if player in day.departures:
                reached[player] = number + 1, inf
            elif stage is day.current:
                reached[player] = number + 1, 0
    return reached
