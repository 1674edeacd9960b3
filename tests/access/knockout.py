from tests.access import EVERYONE, ORGANISERS, REFEREES
from tests.knockout.samples import finish_stage, open_stage, play, seated_event, table

FOR_ANYBODY = """event rules projector stage table player table-pass ticket preview player-picture
    report"""
FOR_REFEREES = """tables pad sheet enter-deal remove-deal resolve-dispute record tie tie-lot
    tie-undo extend confirm reopen restore-deal"""
FOR_ORGANISERS = """control more plan draw seating reseat repair discard publish take-back start
    pause resume players leave reinstate seat-late accept decline unanswer renew-pass"""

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
    event = seated_event(16)
    finish_stage(event)
    open_stage(event)
    state = play(event, table(event), [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    return event, {
        "number": 2,
        "table_number": 1,
        "table_id": state.table.pk,
        "token": state.table.token,
        "knockout:ticket.token": event.entries.get(number=2).token,
        "deal_id": state.deals[0].pk,
        "stage_id": state.stage.pk,
        "ruling_id": 1,
    }
