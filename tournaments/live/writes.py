"""Right of way for writes. Python runs one thread at a time, and a referee is waiting."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.05  # So that a slow write, such as an import, cannot stop the pages.


class Writes:
    def __init__(self) -> None:
        self._count = 0
        self._none = threading.Event()
        self._none.set()

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """For the event loop only, which is why the count needs no lock."""
        self._count += 1
        self._none.clear()
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._none.set()

    def give_way(self) -> None:
        self._none.wait(LONGEST_WAIT_SECONDS)
