"""Names that fit a phone."""

from collections.abc import Iterable

from tournaments.core.names import fold


def short_name(person: object, company: Iterable[object]) -> str:
    """The first name alone, unless somebody else in the company has it too."""
    first = _first_name(person)
    namesakes = sum(fold(_first_name(each)) == fold(first) for each in company)
    return first if namesakes == 1 else str(person)


def _first_name(person: object) -> str:
    return str(person).partition(" ")[0]
