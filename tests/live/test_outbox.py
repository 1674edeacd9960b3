import time
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.people import ORGANISER
from tests.seasons.samples import a_season
from tournaments.core import outbox
from tournaments.core.models import Job

pytestmark = pytest.mark.django_db


@pytest.fixture
def done(monkeypatch):
    """Registers the tasks "mail", "pdf" and "fail", and lists the jobs that have run."""
    names = []

    def fail(job):
        raise OSError("No mail server")

    monkeypatch.setattr(outbox, "_tasks", {"fail": fail})
    for name in ("mail", "pdf"):
        outbox.task(name)(lambda job: names.append(job.arguments["label"]))
    return names


def test_a_job_runs_once_and_not_before_its_time(done, time_machine):
    job = outbox.enqueue("mail", None, timezone.now() + timedelta(hours=1), label="reminder")
    outbox.run(job.pk)
    outbox.run_due()
    assert done == []
    time_machine.move_to(job.due_at)
    outbox.run_due()
    outbox.run(job.pk)
    assert done == ["reminder"]


def test_an_action_that_fails_leaves_no_job():
    with transaction.atomic():
        outbox.enqueue("mail", None)
        transaction.set_rollback(True)
    assert not Job.objects.exists()


def test_a_pdf_does_not_wait_for_all_the_mail(done):
    for label in "abc":
        outbox.enqueue("mail", None, label=label)
    outbox.enqueue("pdf", None, label="pdf")
    outbox.run_due()
    assert done == ["a", "pdf", "b", "c"]


def test_a_failing_job_waits_longer_each_time_then_gives_up_until_it_is_retried(done, time_machine):
    season = a_season()
    job = outbox.enqueue("fail", season, label="at last")
    waits = []
    while job.state == Job.State.WAITING:
        time_machine.move_to(job.due_at, tick=False)
        outbox.run_due()
        job.refresh_from_db()
        waits.append((job.due_at - timezone.now()).total_seconds())
    assert waits[:-1] == [15, 30, 60, 120, 240, 480, 960]
    assert [each.error for each in outbox.troubled(season)] == ["OSError: No mail server"]
    Job.objects.update(task="mail")
    outbox.retry(season, ORGANISER)
    outbox.run_due()
    assert done == ["at last"]
    assert not outbox.troubled(season)


def test_a_job_that_keeps_killing_its_worker_is_tried_again_but_not_for_ever(done, time_machine):
    @outbox.task("crash")
    def crash(job):
        raise SystemExit

    job = outbox.enqueue("crash", None)
    for _ in range(8):
        with pytest.raises(SystemExit):
            outbox.run_due()
        outbox.run_due()  # It is still the dead worker's.
        time_machine.move_to(timezone.now() + timedelta(seconds=31))
    outbox.run_due()
    job.refresh_from_db()
    assert job.state == Job.State.FAILED


def test_a_job_that_outlasts_its_lease_is_not_freed(transactional_db, done, monkeypatch):
    monkeypatch.setattr(outbox, "LEASE", timedelta(seconds=0.3))

    @outbox.task("slow")
    def slow(job):
        deadline = time.monotonic() + 20
        while Job.objects.get().due_at <= job.due_at and time.monotonic() < deadline:
            time.sleep(0.02)
        done.append(Job.objects.get().due_at > job.due_at)

    outbox.enqueue("slow", None)
    outbox.run_due()
    assert done == [True]
