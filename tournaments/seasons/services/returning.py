"""Ours: somebody who has a name that the club knows is not joined to it, or parted, unasked."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.names import name_key

from ..models import Person
from .people import years_of

Answers = Mapping[str, int]
"""For a name that was typed, the id of its person, or 0 for somebody new."""


class Question(NamedTuple):
    name: str
    candidates: list[tuple[Person, str]]  # Each with the last of their years.
    answer: int


class WhoIsIt(Refusal):
    def __init__(self, questions: list[Question]) -> None:
        message = _("Nothing has been saved yet. The club knows this name, so say who is meant.")
        super().__init__("who-is-it", message)
        self.questions = questions


def recognise(among: QuerySet[Person], names: Iterable[str], answers: Answers) -> dict[str, Person]:
    """The person for each name that has one. Raises `WhoIsIt` while any needs an answer."""
    known = defaultdict(list)
    for person in among.filter(is_erased=False).order_by("namesake", "pk"):
        known[name_key(person.name)].append(person)
    choices = {
        name: {person.pk: person for person in known[key]}
        for name in names
        if (key := name_key(name)) in known
    }
    if any(answers.get(name) not in {0, *people} for name, people in choices.items()):
        raise WhoIsIt(
            [
                Question(
                    name,
                    [(person, "".join(years_of(person)[-1:])) for person in people.values()],
                    answers.get(name, next(iter(people))),
                )
                for name, people in choices.items()
            ]
        )
    return {name: people[answers[name]] for name, people in choices.items() if answers[name]}
