"""What was really played at a table, against which its sheet is checked."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(eq=False)
class Played:
    """A deal, or a renunci."""

    result: tuple
    absent: tuple = ()
    has_arrived: bool = False
    instead_of: "Played | None" = None  # Of a mistyped copy: the deal that was played.


@dataclass(eq=False, kw_only=True)
class Sheet:
    pk: int
    seats: list
    played: list = field(default_factory=list)
    counted: list = field(default_factory=list)  # Those of `played` that the sheet counts.
    waiting: dict = field(default_factory=dict)  # The results that await a ruling, by id.
    slips: dict = field(default_factory=dict)  # By the right result: a deal that counts mistyped.
    removed: tuple | None = None  # A deal that can be put back, its row and its id.

    @property
    def arrived(self):
        return [deal for deal in self.played if deal.has_arrived]

    def account_for(self, counting, waiting):
        """Each deal that has reached the server counts once and in its turn, or awaits a ruling."""
        arrived = [deal.result for deal in self.arrived]
        extra = Counter(counting) - Counter(arrived)
        assert not extra, f"Counted more often than played: {list(extra)}"
        lost = Counter(arrived) - Counter(counting) - Counter(waiting.values())
        assert not lost, f"Neither counted nor awaiting a ruling: {list(lost)}"
        rest = iter(self.arrived)
        self.counted = [next((d for d in rest if d.result == each), None) for each in counting]
        assert all(self.counted), f"Played as {arrived}, but counted as {counting}"
        self.waiting = waiting

    def ruling_on(self, result):
        """What somebody who saw the play says of a disputed result."""
        if result in self.slips:
            return "second"
        missing = [deal.result for deal in self.arrived if deal not in self.counted]
        return "both" if result in missing else "first"
