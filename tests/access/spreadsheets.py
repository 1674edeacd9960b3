from tests.access import EVERYONE, ORGANISERS
from tests.registration.samples import make_event
from tournaments.spreadsheets.jobs import keep_upload

WHO = {
    "spreadsheets:import-entrants": ORGANISERS,
    "spreadsheets:preview": ORGANISERS,
    "spreadsheets:undo": ORGANISERS,
    "spreadsheets:entrants": ORGANISERS,
    "spreadsheets:standings": EVERYONE,
}


def build():
    event = make_event()
    return event, {
        "format": "csv",
        "import_id": 1,
        "token": keep_upload(event, "list.csv", b"name\nAnna").token,
    }
