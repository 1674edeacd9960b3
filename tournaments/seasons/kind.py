"""A club's season, as the rest of the site sees it."""

from datetime import date

from django.db.models import Max
from django.utils.translation import gettext_lazy as _

from tournaments.core.kinds import register
from tournaments.core.models import Role
from tournaments.scoring.pad import ScoredKind

from .models import Game, Person, Season
from .pad import GamePad
from .services.people import drop_if_unused
from .state.standings import standings


@register
class ClubSeason(ScoredKind):
    key = Season.KIND
    model = Season
    pad = GamePad
    label = _("Club season")
    suit = "♥"
    public_page = "seasons:season"
    create_page = "seasons:create"
    create_label = _("New club season")
    workplaces = {Role.SCORER: "seasons:manage", Role.ORGANISER: "seasons:manage"}
    tabs = "seasons/nav.html"
    standings_keys = ("rank", "player", "points")
    diploma_places = 3

    def standings(self, season: Season) -> list[dict[str, object]]:
        return [
            {"rank": each.rank, "player": str(each.member), "points": float(each.points)}
            for each in standings(season)
        ]

    def final_ranks(self, season: Season) -> list[tuple[int, str]]:
        table = standings(season) if season.is_closed else []
        return [(each.rank, each.member.name) for each in table if each.rank]

    def delete(self, season: Season) -> None:
        listed = list(Person.objects.filter(members__season=season))
        season.delete()
        for person in listed:
            drop_if_unused(person)

    def prize_day(self, season: Season) -> date | None:
        held = season.timbes.filter(games__state=Game.State.FINISHED)
        return held.aggregate(last=Max("date"))["last"] if season.is_closed else None
