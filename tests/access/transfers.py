from tests.access import ORGANISERS, OWNER
from tests.registration.samples import make_event

OF_ORGANISERS = ("overview", "lent", "copy", "bring-back", "take-back", "remove")
WHO = {f"transfers:{name}": ORGANISERS for name in OF_ORGANISERS} | {"transfers:bring-in": OWNER}


def build():
    return make_event("cup"), {}
