"""Importing a club's past from a workbook with a sheet for each year, and undoing that."""

import re
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, require_thawed
from tournaments.core.audit import log
from tournaments.core.batches import Batch
from tournaments.core.models import Club, Competition
from tournaments.core.names import listing, tidy
from tournaments.core.services import clubs
from tournaments.core.services.slugs import free_slug
from tournaments.seasons.models import PastTitle, Season

from .importing import Importer, Plan, Report, built_on
from .models import Import
from .options import Options
from .reading import read_all
from .results import drop_unused, headings, take_out
from .roster import People
from .season_plan import LAYOUT, SeasonPlan
from .worksheet import FaultyFile, Worksheet, refuse_if_faulty

_YEARS = re.compile(r"(?<!\d)((?:19|20)\d\d)(?: ?[-–_/] ?((?:19|20)?\d\d))?(?!\d)")
_SHORT_YEARS = re.compile(r"\D*(\d\d) ?[-–_/] ?(\d\d)\D*")


def years_of(sheet: Worksheet) -> tuple[int, int] | None:
    """The first and the last, from a name such as `2004`, `Estiu 2004`, `2004-05` or `04-05`.

    A longer span, as in `Resum 2004-2010`, is a summary.
    """
    if short := _SHORT_YEARS.fullmatch(sheet.name):
        first = int(short[1]) + (2000 if int(short[1]) < 70 else 1900)
        return (first, first + 1) if int(short[2]) == (first + 1) % 100 else None
    if not (found := _YEARS.search(sheet.name)):
        return None
    first, last = int(found[1]), found[2] or ""
    if last and int(last) % 100 == (first + 1) % 100:
        return first, first + 1
    is_a_month = len(last) == 2 and int(last) <= 12
    return (first, first) if not last or is_a_month else None


class HistoryPlan(Plan):
    def __init__(self, club: Club, sheets: list[Worksheet], options: Options) -> None:
        self.club, self.people, self.plans = club, People(club), list[SeasonPlan]()
        years = sorted((y, at) for at, sheet in enumerate(sheets) if (y := years_of(sheet)))
        empty = [at for _years, at in years if not (sheets[at].rows or sheets[at].faults)]
        years = [pair for pair in years if pair[1] not in empty] or years
        if not years:
            message = _("Name each sheet by its year, such as 2004. One season has its own import.")
            raise Refusal("no-years", message)
        self.report = report = Report([_("Season"), *headings()])
        if skipped := [sheet.name for sheet in sheets if not years_of(sheet)]:
            note = _("Sheets that are not named by a year were not read: %(names)s.")
            report.notes.append(note % {"names": listing(skipped)})
        if empty:
            names = listing(sheets[at].name for at in empty)
            report.notes.append(_("Sheets with no rows: %(names)s.") % {"names": names})
        stored = {season.name: season for season in Season.objects.filter(club=club)}
        for (first, last), at in years:
            sheet, name = sheets[at], self._name(sheets[at])
            season = stored.get(name) or self._season(name, first, last)
            if season.pk and not season.is_closed:
                message = _("“%(name)s” is a season that is still open. Import its results there.")
                raise Refusal("season-open", message % {"name": name})
            day = min(season.last_day or date(last, 12, 31), season.today)
            try:
                plan = SeasonPlan(season, self.people, sheet, max(day, date(first, 1, 1)), options)
            except FaultyFile:
                continue  # All the sheets' faults are told together.
            report.items += [item._replace(cells=[name, *item.cells]) for item in plan.items]
            report.notes += [f"{sheet.name}: {note}" for note in sheet.notes]
            report.changed += len(plan.replaced)
            if plan.new:
                self.plans.append(plan)
        refuse_if_faulty(sheets[at] for _years, at in years)
        self.seasons = [plan.season for plan in self.plans if not plan.season.pk]
        clubs.check_room(club, len(self.seasons))
        report.notes += [note for season in self.seasons for note in self._rivals(season)]

    def _name(self, sheet: Worksheet) -> str:
        name = tidy(sheet.name)[:120]
        with translation.override(self.club.language):
            return name if re.search(r"[^\W\d_]", name) else _("Season %(year)s") % {"year": name}

    def _season(self, name: str, first: int, last: int) -> Season:
        club = self.club
        return Season(
            kind=Season.KIND,
            club=club,
            name=name,
            language=club.language,
            time_zone=club.time_zone,
            first_day=date(first, 1, 1),
            last_day=date(last, 12, 31),
            status=Season.Status.FINISHED,
            closed_version=1,
        )

    def _rivals(self, season: Season) -> list[str]:
        assert season.first_day
        year, message = season.first_day.year, _("The club has this for that year too: %(name)s.")
        that_year = Q(first_day__year=year) | Q(timbes__date__year=year)
        others = [*Season.objects.filter(that_year, club=self.club).distinct()]
        titles = PastTitle.objects.filter(person__club=self.club, year=year)
        return [f"{season}: {message % {'name': each}}" for each in (*others, *titles)]

    def prepare(self, actor: Actor) -> None:
        if actor.is_unappointed:  # They would lose the club, and the undoing with it.
            raise Refusal("not-allowed", _("Your role does not allow this."))
        self.new_people = Batch(self.people.new)
        for plan in self.plans:
            plan.prepare()

    def store(self, actor: Actor) -> dict[str, Any]:
        club = self.club
        for season in Season.objects.filter(pk__in=[plan.season.pk for plan in self.plans]):
            require_thawed(season)
        for plan in (each for each in self.plans if not each.season.pk):
            stem = f"{club.slug[:20]}-{plan.sheet.name}"
            plan.season.slug = free_slug(Competition, stem, Season.KIND)
            plan.season.save()
        self.new_people.insert()
        made = [plan.store() for plan in self.plans]
        for plan in self.plans:
            if plan.season not in self.seasons:
                plan.season.raise_closed_version()
        club.is_shown = True
        club.save()
        log(club, actor, "import.history", count=len(self.plans))
        return {
            "seasons": [season.pk for season in self.seasons],
            "years": made,
            "people": [person.pk for person in self.people.new],
        }


def undo(club: Club, actor: Actor, done: Import) -> list[str]:
    seasons, deleted = Season.objects.filter(club=club).in_bulk(), []
    for made in done.made["years"]:
        if not (season := seasons.get(made["season"])):
            continue  # A rehearsal, which has been deleted.
        require_thawed(season)
        if season.pk not in done.made["seasons"]:
            take_out(season, made, done.last_logged)
            season.raise_closed_version()
        elif season.audit_entries.filter(pk__gt=done.last_logged).exists():
            raise built_on(season)
        else:
            deleted.append(season.name)
            season.delete()
    drop_unused(club, done.made["people"], done.last_logged)
    counts = {"added": done.added, "changed": done.changed}
    notes = [_("Games to delete: %(added)s. To put back: %(changed)s.") % counts]
    return notes + [_("This season is deleted: %(name)s.") % {"name": name} for name in deleted]


def _read(club: Club, data: bytes, options: Options) -> list[Worksheet]:
    return read_all(data, LAYOUT, options, club.language)


import_history = Importer(_read, HistoryPlan, undo)
