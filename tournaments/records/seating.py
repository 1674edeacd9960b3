"""The table that a record must belong to: the way in for tournaments and seasons alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from django.utils.translation import gettext as _

import games
from games import Status, Verdict
from games.records import written_name
from games.registry import CARD_GAMES
from games.rules import CardRules
from tournaments.core.actions import Refusal
from tournaments.core.names import fold

from .describe import summary


@dataclass(frozen=True)
class Seating:
    game: str
    players: Sequence[str]
    """The names of those at the table, clockwise. A record numbers them from 1."""
    number: int
    """Which deal it is, as the game's header says: the dealer's seat, or the deal's number."""
    people: Sequence[int] = ()
    """The players' ids, if they belong to a competition."""

    @property
    def rules(self) -> CardRules:
        return CARD_GAMES[self.game]

    def play(self, rng: Random) -> str:
        """A valid record of a deal that bots play at this table."""
        return str(self.rules.play(self.players, self.number, rng))

    @property
    def header(self) -> str:
        """The first lines of a record of this deal."""
        return f"game: {self.game}\n{self._players_line}\n{self._deal_line}\n"

    def check(self, text: str, *, allow_illegal: bool = False, any_number: bool = False) -> Verdict:
        """The verdict on a valid record of this deal, or on an illegal one if that is allowed.

        Anything else raises `Refusal`. The verdict's `outcome` counts seats as `players` does.
        `any_number` is for a record that was begun before the sheet changed, and so the dealer.
        """
        verdict, *more = islice(games.check_all(text), 2)
        if verdict.record and more:
            raise _refusal("several-records", _("Give one deal at a time. This text has several."))
        if verdict.record and (line := self._line_missed_by(verdict.record, any_number)):
            message = _("This record is not of this deal. It should have the line “%(line)s”.")
            raise _refusal("other-deal", message % {"line": line})
        if verdict.status is Status.VALID or (allow_illegal and verdict.status is Status.ILLEGAL):
            return verdict
        raise _refusal(f"{verdict.status}-record", summary(verdict))

    @property
    def _players_line(self) -> str:
        return "players: " + ", ".join(map(written_name, self.players))

    @property
    def _deal_line(self) -> str:
        return f"{self.rules.header}: {self.number}"

    def _line_missed_by(self, record: games.Record | games.Sheet, any_number: bool) -> str | None:
        if record.game != self.game:
            return f"game: {self.game}"
        if not self._seats_these(record.players):
            return self._players_line
        is_this_deal = any_number or getattr(record, self.rules.header) == self.number
        return None if is_this_deal else self._deal_line

    def _seats_these(self, typed: Sequence[str]) -> bool:
        """Each name is that seat's in full, or a part of it that fits no other seat."""
        if len(typed) != len(self.players):
            return False
        names = [_words(name) for name in self.players]
        return all(
            words == names[seat] or [at for at, name in enumerate(names) if words <= name] == [seat]
            for seat, words in enumerate(map(_words, typed))
        )


def _words(name: str) -> set[str]:
    return set(fold(written_name(name)).split())


def _refusal(code: str, message: str) -> Refusal:
    return Refusal(code, message, field="text")
