from tests.access import EVERYONE, ORGANISERS, REFEREES
from tests.knockout.samples import finish_stage, join_all, open_stage, play, seated_event, table
from tests.people import ORGANISER, REFEREE, hire
from tournaments.knockout.models import RefereeTables
from tournaments.knockout.services import hall, notes

FOR_ANYBODY = """event rules projector stage table player table-pass ticket preview player-picture
    report cup round cup-join-own cup-stop-own"""
FOR_REFEREES = """tables pad sheet enter-deal remove-deal resolve-dispute record tie tie-lot
    tie-undo extend confirm reopen restore-deal add-note remove-note cup-players cup-join cup-stop
    cup-leave cup-return referee-guide"""
FOR_ORGANISERS = """control more plan draw seating reseat repair discard publish take-back start
    pause resume players leave reinstate seat-late accept decline unanswer renew-pass cup-on
    cup-off cup-seating cup-draw hall keep-table free-table name-tables unname-tables assign-tables
    unassign-tables guide"""

WHO = {
    f"knockout:{name}": roles
    for names, roles in [
        (FOR_ANYBODY, EVERYONE),
        (FOR_REFEREES, REFEREES),
        (FOR_ORGANISERS, ORGANISERS),
    ]
    for name in names.split()
}


def build():
    event = seated_event(16, has_cup=True)
    finish_stage(event)
    join_all(event)
    open_stage(event)
    state = play(event, table(event), [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    hall.keep_table(event, ORGANISER, 2, 9)
    hall.name_tables(event, ORGANISER, 1, 3, "Terrace")
    hall.assign_tables(event, ORGANISER, hire(event, "referee").pk, 1, 2)
    notes.add_note(event, REFEREE, state.pk, "warning", "Peeked", 2)
    notes.add_note(event, REFEREE, state.pk, "ruling", "No transfer")
    own_token = event.entries.get(number=2).token
    return event, {
        "knockout:round.number": 1,
        "knockout:cup-join-own.token": own_token,
        "knockout:cup-stop-own.token": own_token,
        "note_id": event.notes.first().pk,
        "name_id": event.table_names.get().pk,
        "range_id": RefereeTables.objects.get().pk,
        "number": 2,
        "table_number": 1,
        "table_id": state.table.pk,
        "token": state.table.token,
        "knockout:ticket.token": own_token,
        "deal_id": state.deals[0].pk,
        "stage_id": state.stage.pk,
        "ruling_id": 1,
    }
