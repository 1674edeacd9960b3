"""A Cūkas tournament, as the rest of the site sees it."""

from collections.abc import Collection
from datetime import date

from django.utils.translation import gettext_lazy as _

from tournaments.core.kinds import register
from tournaments.core.models import Role
from tournaments.formats.plan import FINALISTS
from tournaments.registration.kind import EventKind
from tournaments.registration.models import Entry, Event
from tournaments.scoring.pad import ScoredKind

from .models import CupPlayer, Departure, KeptTable, Seat
from .pad import TablePad
from .state import current_day, placings
from .state.notes import notes_about


@register
class Knockout(EventKind, ScoredKind):
    key = Event.KIND
    model = Event
    pad = TablePad
    label = _("Cūkas tournament")
    suit = "♠"
    public_page = "knockout:event"
    ticket_page = "knockout:ticket"
    create_page = "registration:create"
    create_label = _("New Cūkas tournament")
    workplaces = {
        Role.REFEREE: "knockout:tables",
        Role.DESK: "registration:desk",
        Role.ORGANISER: "knockout:control",
    }
    tabs = "knockout/nav.html"
    standings_keys = ("rank", "player")
    diploma_places = FINALISTS

    def standings(self, event: Event) -> list[dict[str, object]]:
        return [{"rank": p.rank, "player": str(p.entry)} for p in placings(current_day(event))]

    def final_ranks(self, event: Event) -> list[tuple[int, str]]:
        day = current_day(event)
        return [(p.rank, p.entry.name) for p in placings(day) if p.rank] if day.champion else []

    def prize_day(self, event: Event) -> date | None:
        return event.first_day

    def erase(self, event: Event, entry: Entry) -> None:
        entry.departures.update(reason="")
        entry.rulings.update(reason="")
        # A note for the whole table may name anybody at it.
        event.notes.filter(pk__in=notes_about(entry).values("pk")).update(note="")
        KeptTable.objects.filter(entry=entry).delete()
        super().erase(event, entry)

    def merge(self, entry: Entry, double: Entry) -> None:
        last = entry.event.stages.published().filter(seats__entry=entry).last()
        CupPlayer.objects.filter(entry=double).update(after_stage=last.number if last else 0)
        for rows in (CupPlayer.objects, KeptTable.objects):
            if not rows.filter(entry=entry).exists():
                rows.filter(entry=double).update(entry=entry)
            rows.filter(entry=double).delete()
        double.notes.update(entry=entry)

    def copy_hall(self, event: Event, again: Event) -> None:
        for each in event.table_names.all():
            again.table_names.create(first=each.first, last=each.last, name=each.name)

    def seated(self, event: Event) -> Collection[int]:
        published = Seat.objects.filter(stage__event=event, stage__published_at__isnull=False)
        return set(published.values_list("entry", flat=True))

    def has_left(self, entry: Entry) -> bool:
        return entry.departures.filter(undone_at=None).exists()

    def disqualified(self, event: Event) -> Collection[int]:
        standing = Departure.objects.filter(entry__event=event, undone_at=None)
        return set(
            standing.filter(kind=Departure.Kind.DISQUALIFIED).values_list("entry", flat=True)
        )

    def has_withdrawn(self, entry: Entry) -> bool:
        return entry.departures.filter(kind=Departure.Kind.WITHDREW, undone_at=None).exists()

    def finalists(self, event: Event) -> Collection[int]:
        last = event.stages.published().last()
        if last is None or not last.format.is_last:
            return ()
        return set(Seat.objects.filter(stage=last).values_list("entry", flat=True))
