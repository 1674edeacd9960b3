"""The games of a timba, and the deals of those that are scored on the Cors pad."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from tournaments.records.models import Record
from tournaments.scoring.models import Sheet

from .club import GameKind, Member, Timba


class Game(models.Model):
    class State(models.TextChoices):
        PLAYING = "playing", _("Under way")
        SUSPENDED = "suspended", _("Suspended")
        FINISHED = "finished", _("Finished")
        ABANDONED = "abandoned", _("Abandoned")
        VOID = "void", _("Struck out")

    UNFINISHED = (State.PLAYING, State.SUSPENDED)
    DISPUTED = Q(deals__state="rival") | Q(renuncis__rival_of__isnull=False)

    # The evening on which it began, however late it ends.
    timba = models.ForeignKey(Timba, models.CASCADE, related_name="games")
    number = models.PositiveSmallIntegerField()
    kind = models.ForeignKey(GameKind, models.RESTRICT, related_name="games")
    state = models.CharField(max_length=10, choices=State, default=State.PLAYING)
    # The state to which a game that is struck out comes back.
    struck_from = models.CharField(max_length=10, choices=State, blank=True)
    # None for a game of which only the final result was entered.
    sheet = models.OneToOneField(Sheet, models.CASCADE, null=True, blank=True, related_name="game")
    # Empty for the season's scale.
    scale = models.CharField(max_length=120, blank=True)
    resumed_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                "timba", "number", condition=~Q(state="void"), name="one_game_of_a_number"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.timba}/{self.number}"


class Seat(models.Model):
    """A player in a game. A finished game has a score for each, or else a place for each."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.RESTRICT, related_name="seats")
    # On the pad, the total so far: kept here so that the standings need not read every deal.
    score = models.IntegerField(null=True, blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("game", "number", name="one_player_in_a_game_seat"),
            models.UniqueConstraint("game", "member", name="one_seat_for_a_member"),
            models.CheckConstraint(
                condition=Q(score__isnull=True) ^ Q(place__isnull=True), name="a_score_or_a_place"
            ),
        ]

    def __str__(self) -> str:
        return str(self.member)


class Deal(models.Model):
    class State(models.TextChoices):
        STANDING = "standing"
        # A different result for the same deal, from a second phone, until somebody chooses.
        RIVAL = "rival"
        VOID = "void"

    game = models.ForeignKey(Game, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    # One for each seat, and null for those who rest.
    points = models.JSONField()
    # The seat that took Q♠. A paper sheet that says 13 and 13 does not tell.
    queen = models.PositiveSmallIntegerField(null=True, blank=True)
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.STANDING)

    class Meta:
        ordering = ["number", "pk"]
        constraints = [
            models.UniqueConstraint(
                "game", "number", condition=Q(state="standing"), name="one_result_for_a_cors_deal"
            )
        ]

    def __str__(self) -> str:
        return str(self.number)


class Renunci(models.Model):
    """A revoke that was called. It costs the offender or, if the call was false, the accuser."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="renuncis")
    deal_number = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    was_false = models.BooleanField(default=False)
    is_void = models.BooleanField(default=False)
    # A second phone's version of that renunci. It is void until somebody chooses between them.
    rival_of = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["deal_number", "pk"]

    def __str__(self) -> str:
        return str(self.seat)


class Mention(models.Model):
    """Where a record names a member, so that the name can be erased whatever changes later."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="+")
    position = models.PositiveSmallIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="mentions")

    def __str__(self) -> str:
        return str(self.member)
