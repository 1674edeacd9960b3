"""Taking an erased player's name out of the records of their deals."""

from tournaments.registration.models import Entry

from ..models import Deal


def erase_from_records(person: Entry, **signal: object) -> None:
    recorded = Deal.objects.filter(table__stage__event=person.event_id).exclude(record=None)
    for deal in recorded.select_related("record"):
        if deal.record and person.pk in deal.players:
            deal.record.rename(deal.players.index(person.pk) + 1, str(person))
