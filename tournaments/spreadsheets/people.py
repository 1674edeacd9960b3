"""Who a name in a file is. Entrants and members are matched alike.

Names are the same apart from accents, case, commas and which part comes first. A near one is
asked about.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from tournaments.core.names import fold, listing, name_key

from .options import SOMEBODY_NEW, Options

T = TypeVar("T")

MOST_CANDIDATES = 5
FEWEST_LETTERS = 4  # In a shorter name, another letter makes another name.


@dataclass
class Question:
    """Whether a name is one of some people, each known here by a label that is theirs alone."""

    name: str
    row: int
    candidates: Sequence[str]
    answer: str | None  # A label, SOMEBODY_NEW, or None while it is open.
    sheet: str = ""  # Its name, where several are read.

    @classmethod
    def ask(cls, name: str, row: int, candidates: Sequence[str], options: Options) -> "Question":
        given = options.people.get(name)
        if given == SOMEBODY_NEW or given in candidates:
            return cls(name, row, candidates, given)
        # An entry's number may be left out where only one has that name.
        meant = [each for each in candidates if each.rpartition(" #")[0] == given]
        return cls(name, row, candidates, meant[0] if len(meant) == 1 else None)

    @property
    def note(self) -> str:
        """For a program, which nobody can ask."""
        message = _("Row %(row)s: “%(name)s” counts as somebody new, but may be: %(names)s.")
        return message % {"row": self.row, "name": self.name, "names": listing(self.candidates)}


def spelling(name: str) -> str:
    """Equal for `Joan Puig Vila` and `Puig Vila, Joan`. `Joan Vila Puig` is another name."""
    name, mark, number = fold(name).partition(" #")
    words = name.replace("-", " ").replace(",", " ").split()
    turns = (words[at:] + words[:at] for at in range(len(words)))
    return " ".join(min(turns, default=[])) + mark + number


class Near(Generic[T]):
    """Finds names with one slip of a letter, a word more or less, or an initial for a word."""

    def __init__(self) -> None:
        self.whole: dict[str, list[T]] = defaultdict(list)
        self.shortened: dict[str, list[T]] = defaultdict(list)
        self.slipped: dict[str, list[T]] = defaultdict(list)

    def add(self, name: str, who: T) -> None:
        for index, forms in [
            (self.whole, [name_key(name)]),
            (self.shortened, _shortened(name)),
            (self.slipped, _slipped(name)),
        ]:
            for form in set(forms):
                if len(index[form]) <= MOST_CANDIDATES:  # So that many namesakes stay quick.
                    index[form].append(who)

    def find(self, name: str) -> list[T]:
        found = [*self.shortened.get(name_key(name.replace(".", " ")), ())]
        found += [who for form in _shortened(name) for who in self.whole.get(form, ())]
        found += [who for form in _slipped(name) for who in self.slipped.get(form, ())]
        return list({id(who): who for who in found}.values())


def _shortened(name: str) -> Iterator[str]:
    words = name_key(name).split()
    if any(character.isdigit() for character in name) or not 2 <= len(words) <= 6:
        return
    for at, word in enumerate(words):
        others = words[:at] + words[at + 1 :]
        yield word
        yield " ".join(others)
        yield " ".join(sorted([word[0], *others]))
    first, second, *rest = [*fold(name).replace("-", " ").replace(",", " ").split(), ""]
    yield name_key(" ".join([first[0], second[0], *rest]))


def _slipped(name: str) -> Iterator[str]:
    """Two names one slip apart share one of these: each name, whole or less one letter."""
    for form in dict.fromkeys([name_key(name), fold(name)]):
        yield form
        if sum(map(str.isalpha, form)) >= FEWEST_LETTERS:
            yield from (
                form[:at] + form[at + 1 :] for at, each in enumerate(form) if each.isalpha()
            )
