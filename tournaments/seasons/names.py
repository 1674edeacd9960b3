"""Names that fit a phone."""

from collections.abc import Iterable
from functools import lru_cache

from tournaments.core.names import fold

FITS = 12


def short_name(person: object, company: Iterable[object]) -> str:
    """The first of a name's forms that fits and is nobody else's, or else the shortest such."""
    name = str(person)
    taken = {form for each in map(str, company) if each != name for form in _folded(each)}
    own = [form for form in _forms(name) if fold(form) not in taken] or [name]
    first, *_ = name.split() or [""]
    return next((form for form in own if len(form) <= FITS or form == first), min(own, key=len))


@lru_cache(maxsize=4096)
def _folded(name: str) -> set[str]:
    return set(map(fold, _forms(name)))


def _forms(name: str) -> list[str]:
    """Montserrat, Montserrat Pujol Mas, Montserrat P., M. Pujol, Pujol, M. Pujol Mas, Mas."""
    whole, mark, number = name.partition(" #")
    first, *rest = whole.split() or [""]
    if not rest or first.endswith("."):  # One word, or initials.
        return [first, name] if mark and not rest else [name]
    initial = f"{first[0]}."
    forms = [whole, f"{first} {rest[0][0]}.", f"{initial} {rest[0]}", rest[0]]
    forms += [" ".join([initial, *rest]), *(word for word in rest[1:] if word[0].isupper())]
    return [first, *(form + mark + number for form in forms)]
