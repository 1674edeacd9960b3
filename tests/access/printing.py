from tests.access import DESKS, EVERYONE, REFEREES, STAFF
from tests.knockout.samples import seated_event
from tests.people import ORGANISER
from tournaments.printing import jobs
from tournaments.printing.models import Pack
from tournaments.registration.services.ledger import take_fee

# Who may print which paper, and whose receipts, is in tests/printing/test_pages.py.
WHO = {
    "printing:papers": STAFF,
    "printing:pack": STAFF,
    "printing:paper": REFEREES,
    "printing:receipt": DESKS,
    "printing:own-diploma": EVERYONE,
    "printing:seating": REFEREES,
    "printing:score-sheets": REFEREES,
}


def build():
    event = seated_event(4)
    pack = Pack(competition=event, title="Diplomas", sheets=11, parts=[])
    jobs.order(pack)
    payment = take_fee(event, ORGANISER, event.entries.first().pk, event.desks.first().pk)
    return event, {"name": "results", "number": 1, "token": pack.token, "payment_id": payment.pk}
