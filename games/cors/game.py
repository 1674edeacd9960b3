"""A game of Cors round the table: who deals, rests and passes, the points and the limit.

Seats are numbered clockwise from 1, and deals from 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

LIMITS = {4: 100, 5: 80, 6: 65, 7: 55}
"""The total that ends a game, by the number of players at the table."""

HEARTS = 13
QUEEN_POINTS = 13
ALL_POINTS = HEARTS + QUEEN_POINTS


class Pass(Enum):
    """Where the three cards go. The value is how far clockwise, among the four who play."""

    LEFT = 1
    RIGHT = 3
    ACROSS = 2
    NONE = 0


_PASS_CYCLE = tuple(Pass)


def dealer(players: int, deal: int) -> int:
    """Seat 1 deals first, and the deal moves one seat clockwise each time."""
    return (deal - 1) % players + 1


def resting_seats(players: int, deal: int) -> tuple[int, ...]:
    """All but four rest, from the dealer's seat on."""
    return tuple(dealer(players, deal + step) for step in range(players - 4))


def playing_seats(players: int, deal: int) -> tuple[int, ...]:
    """The four who play, in the order of their seats."""
    resting = resting_seats(players, deal)
    return tuple(seat for seat in range(1, players + 1) if seat not in resting)


def pass_direction(deal: int) -> Pass:
    """Left, right, across, no pass, and round again."""
    return _PASS_CYCLE[(deal - 1) % len(_PASS_CYCLE)]


def pass_receivers(players: int, deal: int) -> dict[int, int]:
    """For each seat that passes, the seat that gets its cards. Empty when there is no pass."""
    step = pass_direction(deal).value
    if not step:
        return {}
    # Ours: directions count among the four who play.
    seats = playing_seats(players, deal)
    return dict(zip(seats, seats[step:] + seats[:step], strict=True))


def deal_points(players: int, hearts: Mapping[int, int], queen: int) -> tuple[int, ...]:
    """Each seat's points, from the hearts taken by the four who play and the seat that took Q♠."""
    counts = hearts.values()
    if len(hearts) != 4 or sum(counts) != HEARTS or min(counts) < 0 or queen not in hearts:
        raise ValueError("Four players share 13 hearts, and one of them takes the queen.")
    return points_for(players, hearts, queen)


def points_for(players: int, hearts: Mapping[int, int], queen: int) -> tuple[int, ...]:
    """As `deal_points`, of a deal that is known to add up."""
    sweep = hearts[queen] == HEARTS
    # Ours: a resting player scores nothing, even when somebody takes all 26.
    points = [0] * players
    for seat, count in hearts.items():
        points[seat - 1] = ALL_POINTS if sweep else count
    points[queen - 1] = 0 if sweep else hearts[queen] + QUEEN_POINTS
    return tuple(points)


@dataclass
class Game:
    """The running totals of a game, deal by deal up to its limit."""

    players: int
    deals: list[tuple[int, ...]] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.players not in LIMITS:
            raise ValueError("Four to seven sit at a Cors table.")

    @property
    def limit(self) -> int:
        return LIMITS[self.players]

    @property
    def next_deal(self) -> int:
        return len(self.deals) + 1

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(deal[index] for deal in self.deals) for index in range(self.players))

    @property
    def is_over(self) -> bool:
        return max(self.totals) >= self.limit

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the game is over. Ours: equal totals share."""
        if not self.is_over:
            return ()
        totals = self.totals
        return tuple(seat for seat, total in enumerate(totals, 1) if total == min(totals))

    def add(self, points: Sequence[int]) -> None:
        """Count a deal: one number for each seat."""
        if self.is_over:
            raise ValueError("The game is over.")
        if len(points) != self.players:
            raise ValueError("A deal has one number for each seat.")
        self.deals.append(tuple(points))
