"""A sheet as it stands: what counts, what is disputed, and what can be put back."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from .models import Deal
from .sent import EMPTY_SHEET


def deals_on(sheets: Collection[int], *fields: str) -> dict[int, list[Deal]]:
    """Each sheet's deals but the void ones, in one query. With `fields`, only those are read."""
    deals = defaultdict(list)
    for deal in Deal.objects.filter(sheet__in=sheets).exclude(state=Deal.State.VOID).only(*fields):
        deals[deal.sheet_id].append(deal)
    return deals


@dataclass
class SheetState(ABC):
    app: ClassVar[str]  # The namespace of its pad's addresses.

    entered: list[Deal]

    @property
    @abstractmethod
    def pk(self) -> int:
        """The id by which those addresses name the table."""

    @property
    @abstractmethod
    def sheet_id(self) -> int: ...

    @property
    @abstractmethod
    def game_key(self) -> str: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def play_has_stopped(self) -> bool: ...

    @abstractmethod
    def spell(self, deal: Deal) -> str:
        """A result in words, with names."""

    @abstractmethod
    def figures(self, deal: Deal) -> str:
        """A result by seat, with no names: the log can only erase a name that stands alone."""

    @cached_property
    def deals(self) -> list[Deal]:
        return [deal for deal in self._in(Deal.State.COUNTS) if not deal.penalty]

    @cached_property
    def penalties(self) -> list[Deal]:
        return [deal for deal in self._in(Deal.State.COUNTS) if deal.penalty]

    @cached_property
    def disputes(self) -> list[Deal]:
        return self._in(Deal.State.DISPUTED)

    @property
    def removed(self) -> list[Deal]:
        """Those that can be put back."""
        return self._in(Deal.State.REMOVED)

    @property
    def last_number(self) -> int:
        """The deal under way or, once play has stopped, the last that was played."""
        return len(self.deals) + (not self.play_has_stopped)

    @property
    def next_number(self) -> int:
        return len(self.deals) + 1

    def counting(self, number: int, penalty: int = 0) -> Deal | None:
        counting = self._in(Deal.State.COUNTS)
        return next((deal for deal in counting if deal.place == (number, penalty)), None)

    def penalties_in(self, number: int) -> list[Deal]:
        return [penalty for penalty in self.penalties if penalty.number == number]

    @cached_property
    def in_turn(self) -> list[Deal]:
        """The deals and penalties that count, as they were played."""
        return sorted(self._in(Deal.State.COUNTS), key=lambda deal: deal.turn)

    @property
    def last(self) -> Deal | None:
        return self.in_turn[-1] if self.in_turn else None

    @property
    def mark(self) -> str:
        """What an entry that is begun now says that it comes after."""
        return self.last.mark if self.last else EMPTY_SHEET

    def behind(self, disputed: Deal) -> list[Deal]:
        """What the same phone went on to enter, in order."""
        following = [each for each in self.disputes if each.waits_for_id == disputed.pk]
        return [deal for each in following for deal in (each, *self.behind(each))]

    @property
    def spelt_removed(self) -> list[tuple[Deal, str]]:
        return [(deal, self.spell(deal)) for deal in self.removed]

    def _in(self, state: Deal.State) -> list[Deal]:
        return [deal for deal in self.entered if deal.state == state]
