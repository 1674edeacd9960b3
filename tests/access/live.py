from tests.access import EVERYONE
from tests.registration.samples import make_event

WHO = {"live:news": EVERYONE, "live:token": EVERYONE}


def build():
    return make_event("cup"), {}
