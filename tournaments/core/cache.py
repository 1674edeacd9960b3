"""What this process keeps in order to render and derive things once for each change.

Nothing is ever invalidated. Whatever is kept names the revision that it was made for.
"""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cachetools import LRUCache
from django.utils.safestring import SafeString
from django.utils.translation import get_language

if TYPE_CHECKING:
    from .models import Revisions

T = TypeVar("T")

MAX_BYTES = 5 * 1024 * 1024
OVERHEAD_BYTES = 500

_rendered: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MAX_BYTES, lambda kept: kept[1])
_lock = threading.Lock()


def get(key: Hashable) -> Any:
    with _lock:
        try:
            return _rendered[key][0]
        except KeyError:
            return None


def put(key: Hashable, value: object, size: int) -> None:
    if (size := size + OVERHEAD_BYTES) <= MAX_BYTES:
        with _lock:
            _rendered[key] = value, size


def fragment(key: Hashable, revision: int, render: Callable[[], str]) -> SafeString:
    """Markup in the current language, which stays the same for as long as the revision does."""
    return SafeString(in_pieces(key, revision, lambda: [render()])[0])


def in_pieces(key: Hashable, revision: int, render: Callable[[], list[str]]) -> list[str]:
    key = key, get_language()
    kept: tuple[int, list[str]] | None = get(key)
    if kept is None or kept[0] != revision:
        kept = revision, render()
        put(key, kept, sum(map(sys.getsizeof, kept[1])))
    return kept[1]


class Derived(Generic[T]):
    """The newest of something that is slow to derive, for a few competitions at a time."""

    every: "list[Derived[Any]]" = []

    def __init__(self) -> None:
        self.values: LRUCache[Hashable, tuple[Any, T]] = LRUCache(4)
        self._lock = threading.Lock()  # A crowd waits for one reading.
        self.every.append(self)

    def at(
        self,
        key: Hashable,
        revisions: "Revisions",
        derive: Callable[[], T],
        update: Callable[[T], T] | None = None,
    ) -> T:
        """The value at these revisions or later ones. Only `update` follows single tables."""
        with self._lock:
            made_at = self.values.get(key, (None,))[0]
            if made_at is None or made_at.general < revisions.general:
                self.values.pop(key, None)  # First, so that the two are never in memory together.
                self.values[key] = revisions, derive()
            elif update and made_at.of(None) < revisions.of(None):
                self.values[key] = revisions, update(self.values[key][1])
            return self.values[key][1]

    def stamped(self, key: Hashable, stamp: str, derive: Callable[[], T]) -> T:
        """The value with just this stamp, for what has no one revision."""
        with self._lock:
            if key not in self.values or self.values[key][0] != stamp:
                self.values.pop(key, None)
                self.values[key] = stamp, derive()
            return self.values[key][1]


def clear() -> None:
    _rendered.clear()
    for derived in Derived.every:
        derived.values.clear()
