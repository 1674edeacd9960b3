"""One table: who sits there, how they stand, and what comes next."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.cukas.rules import Cukas
from tournaments.formats.clock import Clock
from tournaments.formats.final import Leaver
from tournaments.formats.stages import Play, StageFormat
from tournaments.formats.table import LOSER_ONLY, GoingOut, Ranking, Scale, dealer
from tournaments.registration.models import Entry
from tournaments.scoring.models import Deal
from tournaments.scoring.state import SheetState

from ..models import Departure, Ruling, Stage, Table, TieBreak


class Fate(TextChoices):
    PLAYING = "playing", _("Playing")
    LEADING = "leading", pgettext_lazy("of a player", "Through so far")
    TIED = "tied", _("Tied for going through")
    THROUGH = "through", _("Through")
    OUT = "out", _("Out")
    CHAMPION = "champion", _("Champion")
    WITHDREW = "withdrew", _("Withdrew")
    DISQUALIFIED = "disqualified", _("Disqualified")
    LEFT = "left", _("Left the table")  # Only at a cup table.


class Standing(NamedTuple):
    """A player's row in a table's standings."""

    entry: Entry
    seat: int
    place: int | None
    points: int
    losses: int
    deals: int
    missed: int  # Deals that count as lost.
    fate: Fate
    is_above_cut: bool  # The cut line is drawn under this row.
    stands_out: bool  # The fate is not what the row's side of the cut line says.


@dataclass
class TableState(SheetState):
    app = "knockout"

    stage: Stage
    table: Table
    revision: int
    players: dict[int, Entry]  # By entry id, in the order of their seats.
    tie_break: TieBreak | None
    departures: dict[int, Departure]  # The whole event's, by entry id.
    rulings: list[Ruling]  # The whole stage's.
    scale: Scale
    stage_clock: Clock
    is_superseded: bool  # The stage after this one is published.
    location: str  # The room and the name that the organiser gave its number, if any.
    left: dict[int, str]  # Who has left a cup table, and why.

    @property
    def pk(self) -> int:
        return self.table.pk

    @property
    def sheet_id(self) -> int:
        return self.table.sheet_id

    @property
    def game_key(self) -> str:
        return Cukas.key

    @property
    def title(self) -> str:
        return self.table.title

    @property
    def format(self) -> StageFormat:
        return self.stage.format

    @property
    def is_organisers(self) -> bool:
        """Whether later seats rest on it, so that only the organiser may change it."""
        return self.is_superseded

    @property
    def is_confirmed(self) -> bool:
        return self.table.confirmed_at is not None

    @property
    def finished_at(self) -> datetime | None:
        """When its play ended. A reopened table stays finished until it has one more deal."""
        table = self.table
        has_played_on = len(self.deals) > table.finished_after
        return table.confirmed_at or (None if has_played_on else table.finished_at)

    @cached_property
    def is_being_settled(self) -> bool:
        """Whether it was reopened only to be put right, so that just the tied are called back."""
        if self.is_confirmed or not self.deals or self.format.eliminates:
            return False
        return self.is_superseded or bool(self.finished_at and (self.tied or self.settled_tie))

    @property
    def is_on_the_clock(self) -> bool:
        is_over = self.is_confirmed or self.is_superseded or self.is_being_settled
        return self.format.is_timed and not is_over

    @property
    def only_loser_counts(self) -> bool:
        return self.format.eliminates or self.scale is LOSER_ONLY

    @property
    def shows_points(self) -> bool:
        return bool(self.deals) and not self.format.eliminates

    @cached_property
    def clock(self) -> Clock:
        if not self.table.extra_seconds:
            return self.stage_clock
        extra = timedelta(seconds=self.table.extra_seconds)
        return replace(self.stage_clock, length=self.stage_clock.length + extra)

    @cached_property
    def leavers(self) -> list[Departure]:
        """Those who left before this stage was over for them, in the order of leaving."""
        left = (self.departures.get(player) for player in self.players)
        here = [each for each in left if each and each.stage_number <= self.stage.number]
        return sorted(here, key=lambda departure: departure.pk)

    @cached_property
    def marks(self) -> dict[int, Departure]:
        """The departures that show here: not that of someone who played on and withdrew later."""
        left = (self.departures.get(player) for player in self.players)
        return {
            each.entry_id: each
            for each in left
            if each
            if each.kind == Departure.Kind.DISQUALIFIED
            or (each.stage_number, each.after_deals) <= (self.stage.number + 1, 0)
        }

    @cached_property
    def play(self) -> Play:
        return Play(
            seats=list(self.players),
            results=[GoingOut(**deal.result) for deal in self.deals],
            leavers=[
                Leaver(each.entry_id, each.after_deals, each.kind == Departure.Kind.DISQUALIFIED)
                for each in self.leavers
            ],
            advance=self.stage.advance,
            scale=self.scale,
            tie_break=self.tie_break.order if self.tie_break else (),
            gone_since=self.marks.keys(),
            excuses_absence=self.table.excuses_absence,
        )

    @cached_property
    def ranking(self) -> Ranking:
        return self.format.rank(self.play)

    @cached_property
    def playing(self) -> list[int]:
        """Who plays the next deal."""
        return self.players_of(self.next_number)

    @property
    def play_has_stopped(self) -> bool:
        """Ours: when no more remain than advance, all of them do."""
        return len(self.playing) <= self.stage.advance

    @cached_property
    def tied(self) -> list[Entry]:
        """Those level across the cut. Before the first deal, being level means nothing."""
        return self.names(self.ranking.tied) if self.deals else []

    @property
    def settled_tie(self) -> list[Entry]:
        """Those whom the tie-break parts, the best first. Nobody, if their tie has gone."""
        return self.names(self.ranking.parted)

    @property
    def tie_winners(self) -> list[Entry]:
        return [entry for entry in self.settled_tie if entry.pk in self.ranking.through]

    def missed_by(self, player: int) -> int:
        """How many deals a leaver has missed since leaving."""
        leaver = next(each for each in self.play.leavers if each.player == player)
        return self.format.missed(self.play, leaver)

    @property
    def is_decided(self) -> bool:
        return self.format.is_decided(self.ranking)

    @property
    def has_begun(self) -> bool:
        return bool(self.deals or self.disputes) or self.is_confirmed

    @cached_property
    def dealer(self) -> Entry | None:
        return None if self.play_has_stopped else self.dealer_of(self.next_number)

    def players_of(self, number: int) -> list[int]:
        return self.format.players_of(self.play, number)

    def dealer_of(self, number: int) -> Entry:
        if number > 1:
            return self.players[self.format.dealer_after(self.play, number - 1)]
        seats = self.play.seats
        return self.players[dealer(seats, self.players_of(1), seats[self.table.first_dealer - 1])]

    @property
    def through(self) -> list[Entry]:
        return self.names([player for player in self.ranking.through if player not in self.marks])

    @property
    def going_on(self) -> list[Entry]:
        """Of a confirmed table: who is through, rulings included."""
        return [line.entry for line in self.lines if line.fate in {Fate.THROUGH, Fate.CHAMPION}]

    @property
    def history(self) -> list[tuple[Deal, list[Entry]]]:
        """Each deal with its players in order of going out, the latest first."""
        return [(deal, self.names(deal.result["order"])) for deal in reversed(self.deals)]

    @property
    def removed(self) -> list[Deal]:
        return [] if self.is_confirmed else super().removed

    def spell(self, deal: Deal) -> str:
        *others, loser = list(map(str, self.names(deal.result["order"]))) or ["–"]
        return ", ".join([*others, gettext("%(name)s lost") % {"name": loser}])

    def figures(self, deal: Deal) -> str:
        places = self.places_in(deal)
        return " ".join(str(places.get(player, "–")) for player in self.players)

    def places_in(self, deal: Deal) -> dict[int, int]:
        """Each player's place of going out, as far as it is known."""
        last = len(deal.result["players"])
        return {player: last - n for n, player in enumerate(reversed(deal.result["order"]))}

    @property
    def earnings(self) -> dict[int, Fraction]:
        """The cup points that its places are worth, by entry id."""
        return {}

    @property
    def checked_deals(self) -> int:
        return sum(deal.record_id is not None for deal in self.deals)

    def names(self, players: list[int]) -> list[Entry]:
        return [self.players[player] for player in players if player in self.players]

    @cached_property
    def lines(self) -> list[Standing]:
        ranking, seats = self.ranking, list(self.players)
        fates = {player: self._fate(player) for player in seats}
        places = {p: place for p, place in ranking.places.items() if fates[p] != Fate.DISQUALIFIED}
        order = [*places, *(player for player in seats if player not in places)]
        has_cut = (
            self.deals and len(ranking.places) > self.stage.advance and not self.format.eliminates
        )
        cut = sum(p in places for p in list(ranking.places)[: self.stage.advance]) if has_cut else 0
        above, below = {Fate.LEADING, Fate.THROUGH}, {Fate.PLAYING, Fate.OUT}
        return [
            Standing(
                entry=self.players[player],
                seat=seats.index(player) + 1,
                place=places.get(player),
                points=ranking.points[player],
                losses=ranking.losses[player],
                deals=ranking.deals[player],
                missed=ranking.missed[player],
                fate=fates[player],
                is_above_cut=row == cut,
                stands_out=fates[player] not in (above if row <= cut else below),
            )
            for row, player in enumerate(order, 1)
        ]

    def _fate(self, player: int) -> Fate:
        """The one definition, which every page, paper, preview and the API show."""
        if departure := self.marks.get(player):
            return Fate(departure.kind)
        is_ahead = player in self.ranking.through
        if self.format.eliminates:
            if is_ahead and self.is_confirmed:
                return Fate.CHAMPION
            return Fate.PLAYING if is_ahead or player in self.playing else Fate.OUT
        if not self.is_confirmed and self.deals and player in self.ranking.tied:
            return Fate.TIED
        if not (self.is_confirmed or self.is_being_settled):
            return Fate.LEADING if is_ahead else Fate.PLAYING
        ruled = {ruling.kind for ruling in self.rulings if ruling.entry_id == player}
        let_in = is_ahead or ruled & {Ruling.Kind.PROMOTED, Ruling.Kind.KEPT}
        if not let_in or Ruling.Kind.BARRED in ruled:
            return Fate.OUT
        return Fate.THROUGH if self.is_confirmed else Fate.LEADING
