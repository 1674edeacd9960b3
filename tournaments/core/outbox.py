"""Background jobs: written in an action's transaction, and run until they succeed or give up."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Min, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from .actions import Actor, action, touch
from .audit import log
from .discretion import without_addresses
from .models import Competition, Job, Role

Task = Callable[[Job], None]

LEASE = timedelta(seconds=30)
FIRST_RETRY = timedelta(seconds=15)
MAX_ATTEMPTS = 8  # With doubling waits, about half an hour.

# Sent after the commit, with `job_id`, to wake whatever runs jobs.
queued = Signal()

logger = logging.getLogger(__name__)
_tasks: dict[str, Task] = {}


def task(name: str) -> Callable[[Task], Task]:
    """Register a function in an app's `jobs.py`. Its name is stored, so it must never change."""

    def register(function: Task) -> Task:
        _tasks[name] = function
        return function

    return register


def enqueue(
    name: str, competition: Competition | None, due_at: datetime | None = None, **arguments: object
) -> Job:
    job = Job.objects.create(
        task=name, competition=competition, arguments=arguments, due_at=due_at or timezone.now()
    )
    transaction.on_commit(lambda: queued.send_robust(Job, job_id=job.pk))
    return job


def due() -> QuerySet[Job]:
    waiting = Job.objects.filter(state=Job.State.WAITING)
    return waiting.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def run_due() -> None:
    """The tasks take turns, so a PDF does not wait for a dead mail server to fail 200 times."""
    while firsts := list(due().values("task").annotate(first=Min("pk")).order_by("first")):
        for row in firsts:
            run(row["first"])


def run(job_id: int) -> None:
    """Run a job, unless it is not due or another worker has claimed it."""
    claim = {"due_at": timezone.now() + LEASE, "attempts": F("attempts") + 1}
    row = Job.objects.filter(pk=job_id)
    if not due().filter(pk=job_id).update(**claim) or (job := row.first()) is None:
        return
    try:
        if job.attempts > MAX_ATTEMPTS:
            raise RuntimeError("The job was cut short every time.")
        with _renewing_lease(job_id):
            _tasks[job.task](job)
    except Exception as error:
        logger.warning("Job %s (%s) failed", job.pk, job.task, exc_info=True)
        row.update(
            state=Job.State.FAILED if job.attempts >= MAX_ATTEMPTS else Job.State.WAITING,
            due_at=timezone.now() + FIRST_RETRY * 2 ** (job.attempts - 1),
            error=without_addresses(f"{type(error).__name__}: {error}")[:500],
        )
    else:
        row.update(state=Job.State.DONE, error="", percent=100)
        if not job.error:
            return
    # Its control page lists the jobs in trouble.
    if competition := Competition.objects.filter(jobs=job_id).first():
        touch(competition)


@contextmanager
def _renewing_lease(job_id: int) -> Iterator[None]:
    """So the lease can be short: a long job keeps its worker, and a dead worker's job is freed."""
    is_over = threading.Event()

    def renew() -> None:
        while not is_over.wait(LEASE.total_seconds() / 3):
            with suppress(DatabaseError), closing(connection):
                Job.objects.filter(pk=job_id).update(due_at=timezone.now() + LEASE)

    renewer = threading.Thread(target=renew, name="lease", daemon=True)
    renewer.start()
    try:
        yield
    finally:
        is_over.set()
        renewer.join()


def troubled(competition: Competition) -> QuerySet[Job]:
    return competition.jobs.exclude(error="").order_by("pk")


@action(Role.ORGANISER, even_if_frozen=True)
def retry(competition: Competition, actor: Actor) -> None:
    troubled(competition).update(state=Job.State.WAITING, attempts=0, due_at=timezone.now())
    log(competition, actor, "jobs.retried")


@action(Role.ORGANISER, even_if_frozen=True)
def dismiss(competition: Competition, actor: Actor) -> None:
    actor.require_shown(troubled(competition).count())
    troubled(competition).delete()
    log(competition, actor, "jobs.dropped")
