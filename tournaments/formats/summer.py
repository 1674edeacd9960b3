"""A summer tournament: seats that rotate, a clock that stops for meals, and the games that fit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import count
from math import factorial, gcd, lcm
from typing import TypeVar

T = TypeVar("T")

Span = tuple[datetime, datetime | None]
"""A pause. It has no end while it lasts."""


def seating(players: Sequence[T], game: int) -> tuple[T, ...]:
    """The seats of a game, counted from 0, with its first dealer first.

    Ours: the players go through every order round the table before any repeats, and the first deal
    goes to each in turn. Every order has been begun by every dealer before a seating repeats.
    """
    first, *others = players
    orders = factorial(len(others))
    game %= orders * len(players)
    # A long step through the orders changes many neighbours at once.
    step = next(n for n in count(orders * 5 // 8 or 1) if gcd(n, orders) == 1)
    index = (game + game // lcm(orders, len(players))) * step % orders
    table = [first]
    while others:
        at, index = divmod(index, factorial(len(others) - 1))
        table.append(others.pop(at))
    dealer = table.index(players[game % len(players)])
    return (*table[dealer:], *table[:dealer])


def next_seating(players: Sequence[T], used: Iterable[Sequence[T]]) -> tuple[T, ...]:
    """The first that no game has had, so a game that is played again gets the same seats."""
    had = Counter(map(tuple, used))
    game = 0
    while had[seats := seating(players, game)]:
        had[seats] -= 1
        game += 1
    return seats


def playing_time(start: datetime, pauses: Iterable[Span], moment: datetime) -> timedelta:
    """From the start to that moment, less the pauses. Those that overlap count once."""
    played, since = timedelta(), start
    for began, ended in sorted(pauses, key=lambda pause: pause[0]):
        played += max(min(began, moment) - since, timedelta())
        since = max(since, ended or moment)
    return played + max(moment - since, timedelta())


def games_that_fit(free_at: timedelta, last_start: timedelta, lengths: Iterable[timedelta]) -> int:
    """How many of these games can begin in time. One that has begun is always finished."""
    games = 0
    for length in lengths:
        if free_at > last_start:
            break
        games, free_at = games + 1, free_at + length
    return games


def hours_and_minutes(time: timedelta) -> str:
    hours, minutes = divmod(int(time.total_seconds()) // 60, 60)
    return f"{hours}:{minutes:02}"
