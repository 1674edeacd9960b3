"""What a kind of competition tells the rest of the site. Each registers one in its `kind.py`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from typing import Any, ClassVar, TypeVar

from django_stubs_ext import StrOrPromise

from .models import KINDS, Competition, Role

K = TypeVar("K", bound="type[Kind]")


class Kind(ABC):
    key: ClassVar[str]  # Stored in `Competition.kind`.
    model: ClassVar[type[Competition]]
    label: ClassVar[StrOrPromise]
    suit: ClassVar[str]

    # Pages, by the names of their addresses.
    public_page: ClassVar[str]
    create_page: ClassVar[str]
    create_label: ClassVar[StrOrPromise]
    # The roles that its staff can have, and the page on which each starts.
    workplaces: ClassVar[Mapping[Role, str]]
    tabs: ClassVar[str]  # The template of the staff's navigation.

    standings_keys: ClassVar[tuple[str, ...]]
    diploma_places: ClassVar[int]

    @abstractmethod
    def standings(self, competition: Any) -> list[dict[str, object]]:
        """The best first, under `standings_keys`. Scripts rely on them."""

    @abstractmethod
    def final_ranks(self, competition: Any) -> list[tuple[int, str]]:
        """Ranks with plain names, once there is a champion."""

    @abstractmethod
    def prize_day(self, competition: Any) -> date | None:
        """The date on a diploma, if it is known."""

    @abstractmethod
    def erase(self, competition: Any, person: Any) -> None:
        """Erase what is held of a person who has been given an anonymous name."""

    def delete(self, competition: Any) -> None:
        """Delete a rehearsal, and whatever was there only for it."""
        competition.delete()


def register(kind: K) -> K:
    KINDS[kind.key] = kind()
    return kind
