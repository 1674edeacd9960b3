"""An uploaded file holds people's details, and so may an import. Neither outlasts them."""

from datetime import timedelta

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from tournaments.core import audit, outbox
from tournaments.core.models import Competition, Job, Scope

from .models import Import, Upload, of

LIFETIME = timedelta(hours=1)


@transaction.atomic
def keep_upload(scope: Scope, name: str, data: bytes) -> Upload:
    upload = Upload.objects.create(**of(scope), name=name, data=data)
    competition = scope if isinstance(scope, Competition) else None
    outbox.enqueue("forget-upload", competition, timezone.now() + LIFETIME, token=upload.token)
    return upload


@outbox.task("forget-upload")
def forget_upload(job: Job) -> None:
    Upload.objects.filter(token=job.arguments["token"]).delete()


@receiver(audit.erased)
def forget_imports(scope: Scope, **_: object) -> None:
    """With those before them, which could be undone only afterwards."""
    imports = Import.objects.filter(**of(scope))
    if last := imports.filter(has_details=True).last():
        imports.filter(pk__lte=last.pk).delete()
