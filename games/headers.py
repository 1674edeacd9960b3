"""Reading what the notations of deals and of sheets have in common."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.faults import Unreadable

NUMBER = re.compile(r"[0-9]{1,6}")


class Header(NamedTuple):
    line: int
    key: str
    value: str


def judged_among(
    headers: Sequence[Header], keys: Collection[str], needed: Sequence[str], line: int
) -> dict[str, Header]:
    """The headers with those keys. One that is missing is reported at the record's first `line`."""
    for key in needed:
        if not any(header.key == key for header in headers):
            raise Unreadable("missing-header", line, key=key)
    judged = {}
    for header in headers:
        if header.key in judged:
            raise Unreadable("repeated-header", header.line, key=header.key)
        if header.key in keys:
            judged[header.key] = header
    return judged


def read_players(header: Header, allowed: range) -> tuple[str, ...]:
    names = tuple(name.strip() for name in header.value.removesuffix(",").split(","))
    if len(names) not in allowed or not all(names):
        raise Unreadable("player-count", header.line, least=allowed[0], most=allowed[-1])
    return names


def read_seat(word: str, players: int, line: int) -> int:
    if not NUMBER.fullmatch(word) or not 1 <= int(word) <= players:
        raise Unreadable("unknown-seat", line, word=short(word), seats=players)
    return int(word)


def short(word: str) -> str:
    """A word fit to quote in a message, whatever the file held."""
    word = "".join(letter if letter.isprintable() else "\ufffd" for letter in word[:21])
    return word if len(word) <= 20 else word[:20] + "…"
