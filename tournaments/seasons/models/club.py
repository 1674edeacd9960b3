"""A season with its settings, its people, its kinds of game and its calendar."""

from datetime import date

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.cors.rules import Cors
from games.registry import PLAIN, SHEET_GAMES
from games.rules import SheetRules
from tournaments.core.models import Competition, Staff
from tournaments.core.names import fold
from tournaments.formats.season_night import evening_of
from tournaments.formats.season_points import DEFAULT_SCALES
from tournaments.formats.season_ranking import Formula

from .people import Named, Person


def default_scales() -> dict[str, str]:
    return {str(players): scale for players, scale in DEFAULT_SCALES.items()}


class Season(Competition):
    """Everything below belongs to one season, so a later one never changes an earlier one."""

    KIND = "season"

    # The scale for each number of players: {"4": "10/7/5/2", ...}.
    scales = models.JSONField(_("Points by place"), default=default_scales)
    best_games = models.PositiveSmallIntegerField(
        _("Best games that count for each player"), null=True, blank=True
    )
    by_average = models.BooleanField(_("Average points a game"), default=False)
    minimum_games = models.PositiveSmallIntegerField(_("Fewest games for a rank"), default=1)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="following"
    )
    # Rises when it is closed, and when people are merged or split. Nothing else changes the
    # results of a closed season, so what is derived from them lasts until then.
    closed_version = models.PositiveIntegerField(default=0, editable=False)

    @property
    def formula(self) -> Formula:
        return Formula(self.best_games, self.by_average, self.minimum_games)

    @property
    def is_closed(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_one_day(self) -> bool:
        """Ours: a summer tournament is a season of one day."""
        return self.first_day is not None and self.first_day == self.last_day

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)

    @property
    def tonight(self) -> date:
        return evening_of(timezone.localtime(timezone=self.zone))

    def raise_closed_version(self) -> None:
        Season.objects.filter(pk=self.pk).update(closed_version=models.F("closed_version") + 1)

    def scale_for(self, players: int, own: str = "") -> str:
        return own or str(self.scales[str(players)])

    def covers(self, day: date) -> bool:
        return (self.first_day or day) <= day <= (self.last_day or day)


class Member(Named):
    """A person in one season, under the name that they have there."""

    EARLIEST_FIRST = (models.F("season__first_day").asc(nulls_last=True), "season")

    season = models.ForeignKey(Season, models.CASCADE, related_name="members")
    person = models.ForeignKey(Person, models.RESTRICT, related_name="members")
    is_guest = models.BooleanField(_("A guest, with no rank"), default=False)
    is_active = models.BooleanField(_("Still plays"), default=True)
    scorer = models.OneToOneField(Staff, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint("season", "name", "namesake", name="namesakes_are_numbered"),
            models.UniqueConstraint("season", "person", name="a_person_is_listed_once"),
        ]

    @property
    def is_scorer(self) -> bool:
        return self.scorer is not None and self.scorer.revoked_at is None


class GameKind(models.Model):
    """One of the games that the club plays, such as Cors or King."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="kinds")
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=60)
    # It ranks final scores and the plain pad. A game of the registry ranks by its own rules.
    high_wins = models.BooleanField(_("The highest score wins"), default=False)
    # Its key in the registry of games. If empty, its name is looked up there.
    rules_key = models.CharField(max_length=20, blank=True)
    # Those of its rules that the club has set. They apply to games that begin afterwards.
    settings = models.JSONField(_("Rules"), default=dict, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("season", "name", name="one_game_kind_of_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> SheetRules:
        named = (rules for rules in SHEET_GAMES.values() if fold(rules.name) == fold(self.name))
        return (SHEET_GAMES.get(self.rules_key) or next(named, PLAIN)).set_to(self.settings)

    @property
    def is_fixed(self) -> bool:
        """Cors has nothing to set, and a night's draw counts on it."""
        return self.rules_key == Cors.key


class Timba(models.Model):
    """One gathering of the club."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="timbes")
    date = models.DateField(_("date"))
    venue = models.CharField(_("venue"), max_length=120, blank=True)
    present = models.ManyToManyField(Member, related_name="timbes", blank=True)

    class Meta:
        ordering = ["date"]
        constraints = [models.UniqueConstraint("season", "date", name="one_timba_a_day")]

    def __str__(self) -> str:
        return self.date.isoformat()
