"""Making a pack in the background, and forgetting it again, since it holds people's names."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from tournaments.core import outbox
from tournaments.core.models import Job

from . import pdf
from .models import Pack

LIFETIME = timedelta(hours=1)
PARTS_PERCENT = 95  # Joining them takes the rest of the time.


@transaction.atomic
def order(pack: Pack) -> None:
    pack.job = outbox.enqueue("make-pack", pack.competition, token=pack.token)
    pack.save()
    outbox.enqueue("forget-pack", pack.competition, timezone.now() + LIFETIME, token=pack.token)


@outbox.task("make-pack")
def make_pack(job: Job) -> None:
    """One job makes one part, so that other packs and mail get their turns in between."""
    packs = Pack.objects.filter(token=job.arguments["token"], job=job, pdf=None)
    if (pack := packs.first()) is None:
        return
    if (done := pack.made.count()) == len(pack.parts):
        whole = pdf.join(bytes(part.pdf) for part in pack.made.all())
        with transaction.atomic():
            packs.update(pdf=whole, parts=[])
            pack.made.all().delete()
        return
    made = pdf.render([pack.parts[done]], pack.competition_id)
    with transaction.atomic():
        if packs.select_for_update().exists():  # Unless it has been forgotten, or made, meanwhile.
            pack.made.create(number=done, pdf=made)
            following = outbox.enqueue("make-pack", pack.competition, token=pack.token)
            following.percent = PARTS_PERCENT * (done + 1) // len(pack.parts)
            following.save()
            packs.update(job=following)


@outbox.task("forget-pack")
def forget_pack(job: Job) -> None:
    Pack.objects.filter(token=job.arguments["token"]).delete()
