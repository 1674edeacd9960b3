from tests.access import ACCOUNTS, EVERYONE, ORGANISERS, OWNER, STAFF
from tests.people import hire
from tests.registration.samples import make_event
from tournaments.core.models import AccountLink, User

WHO = {
    "core:home": EVERYONE,
    "core:health": EVERYONE,
    "core:language": EVERYONE,
    "core:join": EVERYONE,
    "core:welcome": EVERYONE,
    "core:sign-in": EVERYONE,
    "core:sign-out": EVERYONE,
    "core:mine": STAFF | ACCOUNTS | {"organiser elsewhere"},
    "core:password": ACCOUNTS,
    "core:email": ACCOUNTS,
    "core:tabs": EVERYONE,
    "core:forgotten": EVERYONE,
    "core:accounts": OWNER,
    "core:reset-account": OWNER,
    "core:close-account": OWNER,
    "core:reopen-account": OWNER,
    "core:revoke-link": OWNER,
    "core:staff": ORGANISERS,
    "core:invitation": ORGANISERS,
    "core:revoke": ORGANISERS,
    "core:log": ORGANISERS,
    "core:retry-jobs": ORGANISERS,
    "core:drop-jobs": ORGANISERS,
    "core:delete": ORGANISERS,
}


def build():
    competition = make_event("cup")
    staff = hire(competition, "referee")
    link = AccountLink.objects.create(name="Inese")
    return competition, {
        "code": "en",
        "token": staff.token,
        "core:welcome.token": link.token,
        "staff_id": staff.pk,
        "link_id": link.pk,
        "user_id": User.objects.create(username="inese").pk,
    }
