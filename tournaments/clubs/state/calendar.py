"""What a club has on now, and next."""

from datetime import date
from typing import NamedTuple

from django.db.models import F, Max, Q

from tournaments.core.models import Club, Competition
from tournaments.registration.models import Event
from tournaments.seasons.models import Game, Season, Timba


class Date(NamedTuple):
    day: date
    competition: Competition
    venue: str


def next_date(club: Club, tonight: date) -> Date | None:
    """The next timba or tournament, tonight's included."""
    on = club.counted().filter(status__in=[Competition.Status.COMING, Competition.Status.RUNNING])
    timbes = Timba.objects.filter(season__in=on, date__gte=tonight).select_related("season")
    events = Event.objects.filter(pk__in=on, first_day__gte=tonight).order_by("starts_at")
    dates = [Date(timba.date, timba.season, timba.venue) for timba in timbes[:1]]
    dates += [Date(event.first_day or tonight, event, event.venue) for event in events[:1]]
    return min(dates, key=lambda each: each.day, default=None)


def season_to_show(club: Club, slug: str = "") -> Season | None:
    """The listed season of that slug, or else the one in which a game was last finished."""
    if slug:
        listed = Season.objects.filter(club=club, is_listed=True)
        return next((season for season in listed if season.slug == slug), None)
    last = Max("timbes__date", filter=Q(timbes__games__state=Game.State.FINISHED))
    seasons = Season.objects.filter(pk__in=club.counted()).annotate(last=last)
    return seasons.order_by(F("last").desc(nulls_last=True), "-pk").first()
