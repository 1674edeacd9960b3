"""The rules of a Cūkas tournament, worked out without the product's code."""

from collections import Counter
from dataclasses import dataclass, field

from tests.machines.sheet_model import Sheet


@dataclass(eq=False, kw_only=True)
class Table(Sheet):
    """A result is the names in order of going out or, where only that counts, just the loser's."""

    stage: int
    number: int
    advance: int
    only_loser_counts: bool
    is_confirmed: bool = False
    confirmed_with: int = 0  # How many deals it had when it was last confirmed.
    gone: list = field(default_factory=list)  # Those who left while it played, in that order.
    lot: list = field(default_factory=list)

    def __str__(self):
        return f"Table {self.stage}.{self.number}"

    @property
    def playing(self):
        return [name for name in self.seats if name not in self.gone]

    @property
    def scores(self):
        """Each player's points and deals lost. A missed deal is lost, as by its loser."""
        points, losses = Counter(), Counter()
        for deal in self.counted:
            worth = [1] if self.only_loser_counts else range(len(deal.result))
            points.update(dict(zip(deal.result, worth, strict=True)))
            missed = [name for name in deal.absent if name not in self.gone]
            points.update(dict.fromkeys(missed, worth[-1]))
            losses.update([deal.result[-1], *missed])
        return {name: (points[name], losses[name]) for name in self.playing}

    @property
    def level_at_cut(self):
        ranked = sorted(self.scores.values())
        if len(ranked) <= self.advance or ranked[self.advance - 1] != ranked[self.advance]:
            return []
        return [name for name, score in self.scores.items() if score == ranked[self.advance]]

    @property
    def tied(self):
        return [] if set(self.level_at_cut) <= set(self.lot) else self.level_at_cut

    def places(self, away):
        parted = [] if self.tied else self.level_at_cut
        merits = {
            name: (score, self.lot.index(name) if name in parted else 0)
            for name, score in self.scores.items()
        }
        return {
            name: 1 + sum(other < merit for other in merits.values())
            for name, merit in merits.items()
        }

    @property
    def through(self):
        return {n for n, place in self.places({}).items() if place <= self.advance} - {*self.tied}

    @property
    def is_decided(self):
        return not self.tied

    def fate(self, name):
        if self.is_confirmed:
            return "through" if name in self.through else "out"
        if name in self.tied and self.counted:
            return "tied"
        # A finished table that is reopened with a tie calls back only the tied.
        is_finished = self.level_at_cut and 0 < len(self.counted) <= self.confirmed_with
        return "leading" if name in self.through else "out" if is_finished else "playing"

    def confirm(self):
        self.is_confirmed, self.confirmed_with = True, len(self.counted)

    def follow_change(self):
        """A lot goes with its tie, and a table that is no longer decided is reopened."""
        if self.tied or not self.level_at_cut:
            self.lot = []
        if self.is_confirmed:
            self.confirmed_with = max(self.confirmed_with, len(self.counted))
        self.is_confirmed &= self.is_decided


class Final(Table):
    """Each deal's loser leaves, so whoever misses a deal has left before its loser."""

    tied = level_at_cut = ()

    def exits(self, deals):
        names = [name for deal in deals for name in (*deal.absent, *deal.result)]
        return list(dict.fromkeys(names + self.gone))

    @property
    def playing(self):
        return [name for name in self.seats if name not in self.exits(self.played)]

    @property
    def remaining(self):
        """As far as the sheet knows."""
        return [name for name in self.seats if name not in self.exits(self.counted)]

    def places(self, away):
        placed = [n for n in self.exits(self.counted)[::-1] if away.get(n) != "disqualified"]
        below = {name: place for place, name in enumerate(placed, len(self.remaining) + 1)}
        return dict.fromkeys(self.remaining, 1) | below

    @property
    def through(self):
        return set(self.remaining) if self.is_decided else set()

    @property
    def is_decided(self):
        return len(self.remaining) == 1

    def fate(self, name):
        if name not in self.remaining:
            return "out"
        return "champion" if self.is_confirmed else "playing"


@dataclass
class Day:
    entrants: list
    only_loser_counts: bool
    stages: list = field(default_factory=list)
    away: dict = field(default_factory=dict)  # By name: "withdrew", "disqualified" or "out".
    promoted: list = field(default_factory=list)  # These and the next as (stage, name).
    declined: list = field(default_factory=list)
    seats_stand: set = field(default_factory=set)  # The stages whose results no longer seat.

    @property
    def current(self):
        return self.stages[-1]

    @property
    def is_final(self):
        return isinstance(self.current[0], Final)

    @property
    def is_played_out(self):
        return all(table.is_confirmed for table in self.current)

    def add_stage(self, seating):
        """`seating` has each table's names, by the table's id."""
        players = sum(map(len, seating.values()))
        kind, advance = (Final, 1) if players <= 6 else (Table, 6 if players == 7 else 3)
        shared = {"stage": len(self.stages) + 1, "advance": advance}
        shared["only_loser_counts"] = self.only_loser_counts or kind is Final
        tables = enumerate(seating.items(), 1)
        self.stages.append(
            [kind(pk=pk, seats=seats, number=n, **shared) for n, (pk, seats) in tables]
        )

    def seated(self, stage):
        return {name for table in self.stages[stage - 1] for name in table.seats}

    def due_in(self, stage):
        """Who has a place in that stage, and has not left."""
        if stage == 1:
            return set(self.entrants) - self.away.keys()
        if stage - 1 in self.seats_stand:
            return self.seated(stage) - self.away.keys()
        through = {name for table in self.stages[stage - 2] for name in table.through}
        return through.union(n for s, n in self.promoted if s == stage - 1) - self.away.keys()

    def last_table(self, name):
        return next(t for stage in self.stages[::-1] for t in stage if name in t.seats)

    def fate(self, name):
        table = self.last_table(name)
        if name in self.away:
            return self.away[name]
        if table.stage < len(self.stages):
            return "out"
        return "through" if (table.stage, name) in self.promoted else table.fate(name)
