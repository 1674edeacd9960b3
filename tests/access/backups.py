from tests.access import OWNER
from tournaments.backups import snapshots
from tournaments.core.models import Competition

WHO = {"backups:list": OWNER, "backups:now": OWNER, "backups:download": OWNER}


def build():
    competition = Competition.objects.create(slug="cup", kind="event")
    return competition, {"name": snapshots.take(snapshots.Occasion.DAILY).path.name}
