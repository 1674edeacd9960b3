"""The games of a timba."""

from datetime import date

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.registry import PLAIN, SHEET_GAMES
from games.rules import SheetRules
from tournaments.scoring.models import Sheet

from .club import GameKind, Member, Timba

NOT_STRUCK_OUT = ["playing", "suspended", "finished", "abandoned"]


class Game(models.Model):
    class State(models.TextChoices):
        PLAYING = "playing", _("Under way")
        SUSPENDED = "suspended", _("Suspended")
        FINISHED = "finished", pgettext_lazy("of a game", "Finished")
        ABANDONED = "abandoned", _("Abandoned")
        VOID = "void", _("Struck out")

    UNFINISHED = (State.PLAYING, State.SUSPENDED)

    # The evening on which it began, however late it ends.
    timba = models.ForeignKey(Timba, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    kind = models.ForeignKey(GameKind, models.RESTRICT, related_name="games")
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    # The state to which a game that is struck out comes back.
    struck_from = models.CharField(max_length=10, choices=State, blank=True)
    # None for a game of which only the final result was entered.
    sheet = models.OneToOneField(Sheet, models.CASCADE, null=True, blank=True, related_name="game")
    # Of a game with a sheet: its rules as they were when it began, whatever becomes of its kind.
    rules_key = models.CharField(max_length=20, blank=True)
    settings = models.JSONField(_("Rules"), default=dict, blank=True)
    # When its table was opened, or its result typed in.
    entered_at = models.DateTimeField(null=True, default=timezone.now)
    # Empty for the season's scale.
    scale = models.CharField(max_length=120, blank=True)
    resumed_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                "timba", "number", condition=~Q(state="void"), name="one_game_of_a_number"
            ),
            models.CheckConstraint(
                condition=Q(state__in=NOT_STRUCK_OUT)
                | Q(state="void", struck_from__in=NOT_STRUCK_OUT),
                name="a_game_has_a_known_state",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.timba}/{self.number}"

    @property
    def rules(self) -> SheetRules:
        return SHEET_GAMES.get(self.rules_key, PLAIN).set_to(self.settings)

    @property
    def title(self) -> str:
        return _("%(kind)s, game %(number)s") % {"kind": self.kind, "number": self.number}

    @property
    def heading(self) -> str:
        """Its name among all of the season's games."""
        return f"{date_format(self.timba.date)}, {self.title}"

    @property
    def night(self) -> date:
        """The evening on which it was last played."""
        return max(self.timba.date, self.resumed_on or self.timba.date)

    @property
    def last_timba(self) -> Timba:
        """The timba at which it was resumed, if that evening has one, or else its own."""
        timbes = Timba.objects.filter(season=self.timba.season_id, date=self.night)
        return (self.resumed_on and timbes.first()) or self.timba


class Seat(models.Model):
    """A player in a game. Once it is over each has a score, a place, or both: then places rank."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.RESTRICT, related_name="seats")
    # On the pad, the total so far: kept here so that the standings need not read every deal.
    score = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    # Once a game on the pad is over: the player's figures for the club's records.
    feats = models.JSONField(default=dict, blank=True)
    # In a struck-out game, the seat of somebody who was then merged into another of its players.
    is_duplicate = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("game", "number", name="one_player_in_a_game_seat"),
            models.UniqueConstraint(
                "game", "member", condition=Q(is_duplicate=False), name="one_seat_for_a_member"
            ),
            models.CheckConstraint(
                condition=Q(score__isnull=False) | Q(place__isnull=False), name="a_score_or_a_place"
            ),
        ]

    def __str__(self) -> str:
        return str(self.member)

    @property
    def result(self) -> int:
        """The number that was entered: the score, or else the place."""
        return (self.place or 0) if self.score is None else self.score
