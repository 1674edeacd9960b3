"""Arguments that several commands take."""

from argparse import ArgumentTypeError

from tournaments.formats.plan import FEWEST_PLAYERS, MOST_PLAYERS


def field_size(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and FEWEST_PLAYERS <= int(text) <= MOST_PLAYERS):
        raise ArgumentTypeError(
            f"the number of players must be from {FEWEST_PLAYERS} to {MOST_PLAYERS}, not {text!r}"
        )
    return int(text)
