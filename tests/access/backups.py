from tests.access import OWNER
from tests.registration.samples import make_event
from tournaments.backups import snapshots

WHO = {f"backups:{name}": OWNER for name in ("list", "now", "download", "restore")}


def build():
    competition = make_event("cup")
    return competition, {"name": snapshots.take(snapshots.Occasion.DAILY).path.name}
