"""A short report of a finished event, worded so that names need no declension."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.names import listing

from .state import Day, Placing


def headline(day: Day) -> str:
    return _("%(event)s: the winner is %(name)s") % {"event": day.event, "name": _winner(day)}


def report(day: Day, places: list[Placing]) -> str:
    """In the current language. It says nothing of who withdrew or was disqualified."""
    event = day.event
    facts = {
        "event": event,
        "day": date_format(event.day),
        "venue": event.venue,
        "players": len(places),
        "stages": len(day.stages),
        "deals": sum(len(table.deals) for stage in day.stages for table in stage.tables),
    }
    sentences = [
        _("The Cūkas tournament “%(event)s” has been played (%(day)s, %(venue)s).") % facts,
        _("The winner is %(names)s.") % {"names": _winner(day)},
    ]
    finalists = [each for each in places if each.rank and each.stage_number == len(day.stages)]
    for sentence, people in [
        (_("Second place: %(names)s."), [each for each in finalists if each.rank == 2]),
        (_("Third place: %(names)s."), [each for each in finalists if each.rank == 3]),
        (_("Also in the final: %(names)s."), [each for each in finalists if (each.rank or 0) > 3]),
    ]:
        if people:
            sentences.append(sentence % {"names": listing(each.entry.name for each in people)})
    if winners := day.cup.winners:
        names = listing(each.name for each in winners)
        sentences.append(_("The consolation cup goes to: %(names)s.") % {"names": names})
    figures = _("Players: %(players)s. Stages: %(stages)s. Deals played: %(deals)s.")
    return " ".join([*sentences, figures % facts])


def _winner(day: Day) -> str:
    """The champion's name, without the number that tells namesakes apart."""
    return day.champion.name if day.champion else ""
