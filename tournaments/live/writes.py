"""Right of way for writes. Python runs one thread at a time, and a referee is waiting."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

HEAD_START_SECONDS = 0.1  # No longer, or an import or an endless run of writes would stop pages.


class Writes:
    def __init__(self) -> None:
        self._count = 0
        self._until = 0.0
        self._none = threading.Event()
        self._none.set()

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """For the event loop only, which is why the count needs no lock."""
        if not self._count:
            self._until = time.monotonic() + HEAD_START_SECONDS
            self._none.clear()
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1
            if not self._count:
                self._none.set()

    def wait_for_them(self) -> None:
        if self._count:
            self._none.wait(max(0, self._until - time.monotonic()))
