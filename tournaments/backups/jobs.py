"""The snapshot that follows each stage."""

from tournaments.core.models import Job
from tournaments.core.outbox import task

from . import snapshots


@task("snapshot")
def snapshot_stage(job: Job) -> None:
    snapshots.take_if_room(snapshots.Occasion.STAGE)
