"""Importing a season's finished games, and undoing that."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.audit import log, mentioned_after
from tournaments.core.batches import Batch
from tournaments.core.models import Club
from tournaments.seasons.models import Game, PlannedGame, Season, Timba
from tournaments.seasons.services.checks import check_open
from tournaments.seasons.services.people import drop_if_unused

from .importing import Importer, Plan, Report, built_on
from .models import Import
from .options import Options
from .reading import read
from .roster import People
from .season_plan import LAYOUT, SeasonPlan
from .worksheet import Worksheet


def headings() -> list[str]:
    return [_("Date"), _("No."), _("Game"), _("Result")]


class ResultsPlan(Plan):
    def __init__(self, season: Season, sheets: list[Worksheet], options: Options) -> None:
        check_open(season)
        (sheet,), self.season, self.people = sheets, season, People(season.club)
        day = options.day or (season.first_day if season.is_one_day else None)
        self.games = SeasonPlan(season, self.people, sheet, day, options)
        sheet.refuse_if_faulty()
        self.report = Report(headings(), self.games.items, [*sheet.notes], len(self.games.replaced))

    def prepare(self, actor: Actor) -> None:
        self.new_people = Batch(self.people.new)
        self.games.prepare()

    def store(self, actor: Actor) -> dict[str, Any]:
        season, report = self.season, self.report
        self.new_people.insert()
        made = self.games.store()
        if report.added:
            log(season, actor, "import.games", count=report.added)
        if report.changed:
            log(season, actor, "import.changes", count=report.changed)
        if season.status == Season.Status.COMING:
            season.status = Season.Status.RUNNING
            season.save(update_fields=["status"])
        return {**made, "people": [person.pk for person in self.people.new]}


def undo(season: Season, actor: Actor, done: Import) -> list[str]:
    check_open(season)
    take_out(season, done.made, done.last_logged)
    drop_unused(season.club, done.made["people"], done.last_logged)
    counts = {"added": done.added, "changed": done.changed}
    return [_("Games to delete: %(added)s. To put back: %(changed)s.") % counts]


def take_out(season: Season, made: Mapping[str, Any], last_logged: int) -> None:
    """Members, timbes and kinds of game that have been used since stay."""
    mentioned = mentioned_after(season, last_logged)
    games = Game.objects.filter(pk__in=made["games"])
    for pk in (*made["games"], *made["replaced"]):
        if f"seasons.game:{pk}" in mentioned:
            raise built_on(Game.objects.get(pk=pk).heading)
    # A correction strikes a game out, and its line in the log names only the new one.
    if struck := games.filter(state=Game.State.VOID).first():
        raise built_on(struck.heading)
    games.delete()
    Game.objects.filter(pk__in=made["replaced"]).update(state=Game.State.FINISHED, struck_from="")
    came = Timba.present.through.objects.filter(pk__in=made["came"])
    came.exclude(timba__games__seats__member=F("member")).delete()
    timbes = [pk for pk in made["timbes"] if f"seasons.timba:{pk}" not in mentioned]
    season.timbes.filter(pk__in=timbes, games=None, programme=None).delete()
    members = [pk for pk in made["members"] if f"seasons.member:{pk}" not in mentioned]
    season.members.filter(pk__in=members, seats=None, scorer=None, timbes=None).delete()
    planned = PlannedGame.objects.values("kind")
    season.kinds.filter(pk__in=made["kinds"], games=None).exclude(pk__in=planned).delete()


def drop_unused(club: Club, people: Sequence[int], last_logged: int) -> None:
    """Those whom the log names are forgotten one by one, so that it forgets them too."""
    unused = club.people.filter(pk__in=people, members=None, past_titles=None)
    mentioned = mentioned_after(club, last_logged)
    for person in unused.filter(
        pk__in=[pk for pk in people if f"seasons.person:{pk}" in mentioned]
    ):
        drop_if_unused(person)
    unused.delete()


def _read(season: Season, data: bytes, options: Options) -> list[Worksheet]:
    return [read(data, LAYOUT, options, season.language)]


import_results = Importer(_read, ResultsPlan, undo)
