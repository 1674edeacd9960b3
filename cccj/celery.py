"""Celery, for a site with Redis. A message only names a job: the job itself is a database row.

Workers run `celery -A cccj worker`, and one process runs `celery -A cccj beat`.
"""

import os

import django
from celery import Celery
from django.conf import settings
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cccj.settings")
django.setup()

from tournaments.core import outbox  # noqa: E402  Models need Django set up.
from tournaments.live.relay import TIMEOUT_SECONDS, sender  # noqa: E402

from . import chores, environment  # noqa: E402

app = Celery("cccj", broker=environment.broker_url(settings.REDIS_URL))
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_transport_options={"socket_connect_timeout": TIMEOUT_SECONDS},
    worker_hijack_root_logger=False,  # Ours keeps private links out of the log.
    worker_prefetch_multiplier=1,
    beat_schedule_filename=str(settings.DATA_DIR / "beat-schedule"),
    beat_schedule={
        name: {"task": f"{__name__}.{name}", "schedule": seconds, "options": {"expires": seconds}}
        for name, seconds in [("sweep", chores.SWEEP_SECONDS), ("tidy", chores.TIDY_SECONDS)]
    },
)


@app.task
def run_job(job_id: int) -> None:
    outbox.run(job_id)


@app.task
def sweep() -> None:
    """Reminders, retries, and whatever a dead Redis or a dead worker dropped."""
    outbox.run_due()


@app.task
def tidy() -> None:
    chores.tidy()


@receiver(outbox.queued)
def hand_over(job_id: int, **_: object) -> None:
    sender.send(lambda: run_job.delay(job_id))
