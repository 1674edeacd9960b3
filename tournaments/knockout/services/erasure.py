"""Erasing what the day holds of a player: their name in records, and reasons given about them."""

from tournaments.registration.models import Entry

from ..models import Deal


def erase_player(person: Entry, **signal: object) -> None:
    person.departures.update(reason="")
    person.rulings.update(reason="")
    recorded = Deal.objects.filter(table__stage__event=person.event_id).exclude(record=None)
    for deal in recorded.select_related("record"):
        if deal.record and person.pk in deal.players:
            deal.record.rename(deal.players.index(person.pk) + 1, str(person))
