from tests.access import OWNER
from tests.registration.samples import make_event
from tournaments.backups import snapshots

WHO = {"backups:list": OWNER, "backups:now": OWNER, "backups:download": OWNER}


def build():
    competition = make_event("cup")
    return competition, {"name": snapshots.take(snapshots.Occasion.DAILY).path.name}
