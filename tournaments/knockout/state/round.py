"""Ours: a round of the consolation cup, and its tables."""

from fractions import Fraction
from functools import cached_property

from tournaments.formats import cup

from ..models import Departure
from .stage import StageState
from .table import Fate, TableState


class CupTableState(TableState):
    """Nobody is through or out here, and no seat rests on its result."""

    @property
    def is_organisers(self) -> bool:
        return False

    @cached_property
    def is_being_settled(self) -> bool:
        return False

    @property
    def play_has_stopped(self) -> bool:
        return len(self.playing) < 2

    @cached_property
    def marks(self) -> dict[int, Departure]:
        """Of the main tournament's departures, only a disqualification reaches the cup."""
        marks = {
            player: Departure(entry_id=player, kind=Departure.Kind.WITHDREW, after_deals=0)
            for player in self.left
        }
        for player in self.players.keys() & self.departures.keys():
            if self.departures[player].kind == Departure.Kind.DISQUALIFIED:
                marks[player] = self.departures[player]
        return marks

    @cached_property
    def leavers(self) -> list[Departure]:
        return [self.marks[player] for player in self.players if player in self.left]

    @property
    def earnings(self) -> dict[int, Fraction]:
        return cup.earnings(self.ranking.places, len(self.players)) if self.deals else {}

    def _fate(self, player: int) -> Fate:
        if player not in self.marks:
            return Fate.PLAYING
        is_cheat = self.marks[player].kind == Departure.Kind.DISQUALIFIED
        return Fate.DISQUALIFIED if is_cheat else Fate.LEFT


class RoundState(StageState):
    @cached_property
    def as_drawn(self) -> list[list[int]]:
        drawn = self.stage.drawn_from
        return cup.draw_round(drawn["players"], drawn["earlier"], self.stage.seed)
