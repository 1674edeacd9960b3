from tests.access import OWNER
from tests.registration.samples import make_event

WHO = {
    f"owner:{name}": OWNER for name in ("site", "let-in", "shut-out", "mail", "stop-mail", "ready")
}


def build():
    return make_event("cup"), {}
