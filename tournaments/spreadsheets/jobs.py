"""An uploaded file holds people's details, so it is not kept for long."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.core import outbox
from tournaments.core.models import Competition, Job

from .models import Upload

LIFETIME = timedelta(hours=1)


@transaction.atomic
def keep_upload(competition: Competition, name: str, data: bytes) -> Upload:
    upload = Upload.objects.create(competition=competition, name=name, data=data)
    outbox.enqueue("forget-upload", competition, timezone.now() + LIFETIME, token=upload.token)
    return upload


@outbox.task("forget-upload")
def forget_upload(job: Job) -> None:
    Upload.objects.filter(token=job.arguments["token"]).delete()
