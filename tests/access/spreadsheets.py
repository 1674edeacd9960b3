from tests.access import EVERYONE, ORGANISERS
from tests.registration.samples import make_event
from tests.spreadsheets.files import load
from tournaments.spreadsheets.importing import last_import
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
    load(event, "name\nIlze")
    return event, {
        "format": "csv",
        "import_id": last_import(event).pk,
        "token": keep_upload(event, "list.csv", b"name\nAnna").token,
    }
