"""People's names: tidying, searching and sorting them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from games.text import normalise

MOST_NAMED = 20
# Letters of their own in the Latvian alphabet: each sorts after all of its plain letter.
_OWN_LETTERS = str.maketrans(
    {"č": "c~", "ģ": "g~", "ķ": "k~", "ļ": "l~", "ņ": "n~", "š": "s~", "ž": "z~"}
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\u202a-\u202e\ufeff\ufffe\uffff"
    "\u115f\u1160\u3164\uffa0\u2800\u2060\ud800-\udfff]"  # The first four are blank letters.
)


def tidy(text: str) -> str:
    """One line of composed letters, with single spaces and no control characters."""
    return " ".join(_INVISIBLE.sub("", normalise(text)).split())


def fold(text: str) -> str:
    """What a search compares: `Bērziņš` and `Marcel·lí` become `berzins` and `marcelli`."""
    letters = normalise(tidy(text).casefold(), "NFKD")
    if letters.isascii():
        return letters
    return "".join(c for c in letters if not unicodedata.combining(c) and c != "·")


def matches(query: str, name: str) -> bool:
    """Whether every word typed is part of the name, in any order."""
    folded = fold(name)
    return all(word in folded for word in fold(query).split())


def name_key(name: str) -> str:
    """The name without accents, case, commas or word order: equal for namesakes."""
    return " ".join(sorted(fold(name).replace("-", " ").replace(",", " ").split()))


def listing(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def some(things: Sequence[object], most: int = MOST_NAMED) -> str:
    """The first of a list that may be very long."""
    return listing(things[:most]) + (" …" if len(things) > most else "")


def alphabetical(person: object) -> tuple[str, str]:
    """A sort key that suits Latvian (C, Č, D), Catalan and English alike."""
    name = tidy(str(person)).casefold()
    return fold(name.translate(_OWN_LETTERS)), name


def about(*groups: tuple[str, Sequence[object]]) -> list[str]:
    """Each sentence that applies to somebody, with their number and the first of their names."""
    sentences = []
    for sentence, people in groups:
        if people:
            names = some(sorted(people, key=alphabetical))
            sentences.append(sentence % {"count": len(people), "names": names})
    return sentences
