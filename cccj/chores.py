"""Background work: Celery does it where there is Redis, and else threads of `serve` do."""

import logging
import threading
from collections.abc import Callable

from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections

from tournaments.backups import snapshots, uploads
from tournaments.clubs.jobs import catch_up_all
from tournaments.core import outbox
from tournaments.registration.services import contacts

SWEEP_SECONDS = 5
TIDY_SECONDS = 600

logger = logging.getLogger(__name__)


def tidy() -> None:
    SessionStore.clear_expired()
    contacts.erase_all_due()
    snapshots.take_daily_if_due()
    uploads.remove_old()
    catch_up_all()


def start_threads() -> None:
    """They die with the server, and a job that was running falls due again."""
    wake = threading.Event()
    outbox.queued.connect(lambda **_: wake.set(), weak=False)
    repeat(outbox.run_due, SWEEP_SECONDS, wake)
    repeat(tidy, TIDY_SECONDS)


def repeat(chore: Callable[[], None], seconds: int, wake: threading.Event | None = None) -> None:
    arguments = chore, seconds, wake or threading.Event()
    threading.Thread(target=_repeat, args=arguments, name="chores", daemon=True).start()


def _repeat(chore: Callable[[], None], seconds: int, wake: threading.Event) -> None:
    while True:
        wake.clear()
        try:
            chore()
        except Exception:
            logger.exception("Background work failed, and will be tried again")
        close_old_connections()
        wake.wait(seconds)
