from random import Random

from tests.access import EVERYONE
from tournaments.core.models import Competition
from tournaments.records.models import Record
from tournaments.records.seating import CukasSeating

WHO = {
    "records:check": EVERYONE,
    "records:tap": EVERYONE,
    "records:advice": EVERYONE,
    "records:replay": EVERYONE,
}


def build():
    competition = Competition.objects.create(
        slug="cup", name="Cup", kind="event", language="lv", time_zone="Europe/Riga"
    )
    text = CukasSeating(("Anna", "Jānis"), dealer=1).play(Random(1))
    return competition, {"record_id": Record.objects.create(competition=competition, text=text).pk}
