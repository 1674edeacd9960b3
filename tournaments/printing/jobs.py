"""Making a pack in the background, and forgetting it again, since it holds people's names."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.core import outbox
from tournaments.core.models import Job

from . import pdf
from .models import Pack

LIFETIME = timedelta(hours=1)
# Laying the pages out takes about this share of the time, and writing them the rest.
LAYOUT_PERCENT = 80


@transaction.atomic
def order(pack: Pack) -> None:
    pack.job = outbox.enqueue("make-pack", pack.competition, token=pack.token)
    pack.save()
    outbox.enqueue("forget-pack", pack.competition, timezone.now() + LIFETIME, token=pack.token)


@outbox.task("make-pack")
def make_pack(job: Job) -> None:
    packs = Pack.objects.filter(token=job.arguments["token"])
    if (pack := packs.filter(pdf=None).first()) is None:
        return

    def report(done: int) -> None:
        Job.objects.filter(pk=job.pk).update(percent=LAYOUT_PERCENT * done // len(pack.parts))

    packs.update(pdf=pdf.render(pack.parts, report, pack.competition_id), parts=[])


@outbox.task("forget-pack")
def forget_pack(job: Job) -> None:
    Pack.objects.filter(token=job.arguments["token"]).delete()
