"""What a double-click needs of `serve`: one site for a data folder, at its usual port."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace

from django.conf import settings
from filelock import FileLock, Timeout

from tournaments.core.actions import Refusal

from . import data_folder, network
from .phones import Choice

USUAL_PORT = 8000
PORTS_TO_TRY = 20


@contextmanager
def starting() -> Iterator[None]:
    """Whoever comes second waits here until the first has noted its address."""
    with ExitStack() as held:
        with suppress(OSError):  # The site also runs on a read-only disk.
            lock = FileLock(settings.DATA_DIR / "starting", timeout=data_folder.LOCK_WAIT_SECONDS)
            held.enter_context(lock)
        yield


def claim_folder(held: ExitStack) -> bool:
    """False if another process serves this data folder. The system frees a dead one's lock."""
    try:
        held.enter_context(FileLock(settings.DATA_DIR / "serving", timeout=0))
    except OSError as error:
        return not isinstance(error, Timeout)
    return True


def listen_at_usual_port(host: str) -> socket.socket:
    """Printed codes carry the port, so one that is taken today is still tried first tomorrow."""
    choice = Choice.stored()
    first = choice.port or USUAL_PORT
    listener = _listen_at_any(host, range(first, first + PORTS_TO_TRY))
    if not choice.port:
        with suppress(OSError):
            replace(choice, port=listener.getsockname()[1]).store()
    return listener


def _listen_at_any(host: str, ports: range) -> socket.socket:
    for port in filter(network.is_free, ports):
        with suppress(Refusal):
            return network.listen(host, port)
    return network.listen(host, 0)
