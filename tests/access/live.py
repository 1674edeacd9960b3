from tests.access import EVERYONE
from tournaments.core.models import Competition

WHO = {"live:news": EVERYONE, "live:token": EVERYONE}


def build():
    return Competition.objects.create(slug="cup", kind="event"), {}
