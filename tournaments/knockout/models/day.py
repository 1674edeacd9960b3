"""The facts of a Cūkas event's day. Totals, places and the clock are derived from them."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import new_token
from tournaments.formats.stages import FORMATS, ORDINARY, StageFormat
from tournaments.records.models import Record
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Sheet


class StageQuerySet(models.QuerySet["Stage"]):
    def published(self) -> "StageQuerySet":
        """Of the main tournament."""
        return self.filter(beside=None).exclude(published_at=None)

    def rounds(self) -> "StageQuerySet":
        """The consolation cup's published ones."""
        return self.exclude(beside=None).exclude(published_at=None)


class Stage(models.Model):
    """A stage of the main tournament, or a round of the consolation cup. Each counts from 1."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format_key = models.CharField(max_length=20, default=ORDINARY.key)
    advance = models.PositiveSmallIntegerField(help_text="How many go on from each table.")
    seed = models.CharField(max_length=40)
    # Who was in the draw, as the draw saw them, so that it can be made again from the seed.
    drawn_from = models.JSONField(default=dict)
    published_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField()
    # Of a round: the stage whose hall and clock it shares.
    beside = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="+")

    objects = StageQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(
                "event", "number", condition=Q(beside=None), name="one_stage_of_a_number"
            )
        ]

    def __str__(self) -> str:
        return gettext(self.format.title) % {"number": self.number}

    def get_absolute_url(self) -> str:
        name = "knockout:round" if self.format.is_cup else "knockout:stage"
        return reverse(name, args=[self.event.slug, self.number])

    @property
    def format(self) -> StageFormat:
        return FORMATS[self.format_key]

    @property
    def main(self) -> "Stage":
        return self.beside or self


class Pause(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="pauses")
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("stage", condition=Q(ended_at=None), name="one_open_pause")
        ]

    def __str__(self) -> str:
        return f"Pause from {self.began_at}"


class Table(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # The number that the draw gave it. Tables from before renumbering existed have none.
    drawn_as = models.PositiveSmallIntegerField(null=True, blank=True)
    sheet = models.OneToOneField(Sheet, models.CASCADE, related_name="table")
    first_dealer = models.PositiveSmallIntegerField(help_text="A seat's number.")
    extra_seconds = models.PositiveIntegerField(default=0)
    confirmed_at = models.DateTimeField(null=True, blank=True)
    # When it had finished, and after how many deals, if it has been reopened since.
    finished_at = models.DateTimeField(null=True, blank=True)
    finished_after = models.PositiveSmallIntegerField(default=0)
    # Version 1.0.0 counted a missed deal as nothing, and the tables that it confirmed stand.
    excuses_absence = models.BooleanField(default=False)
    # The QR code on the table's sheet, with which it enters its own deals.
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("stage", "number", name="one_table_of_a_number")]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}

    @property
    def title(self) -> str:
        """The last stage has one table, which goes by the stage's name."""
        return str(self.stage if self.stage.format.is_last else self)

    @property
    def position(self) -> int:
        """What every lot goes by, so that a table's number in the hall decides nothing."""
        return self.drawn_as or self.number

    def void_tie_break(self) -> None:
        self.tie_breaks.filter(voided_at=None).update(voided_at=timezone.now())

    def pass_url(self) -> str:
        return reverse("knockout:table-pass", args=[self.stage.event.slug, self.token])


class Seat(models.Model):
    class Left(models.TextChoices):
        """Why a cup table plays on without them. Leaving the main tournament is a `Departure`."""

        WENT = "went"
        BARRED = "barred"  # For as long as they are disqualified, or back in the main tournament.

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    left = models.CharField(max_length=10, choices=Left, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("stage", "entry", name="nobody_seated_twice"),
            models.UniqueConstraint("table", "number", name="one_player_in_a_seat"),
        ]

    def __str__(self) -> str:
        return gettext("Seat %(number)s") % {"number": self.number}


class TieBreak(models.Model):
    class Method(models.TextChoices):
        LOT = "lot", _("by lot")
        DEAL = "deal", _("by a deciding deal")

    table = models.ForeignKey(Table, models.CASCADE, related_name="tie_breaks")
    method = models.CharField(max_length=10, choices=Method)
    order = models.JSONField(help_text="Entry ids, the best first.")
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("table", condition=Q(voided_at=None), name="one_tie_break")
        ]

    def __str__(self) -> str:
        return self.get_method_display()


class Departure(models.Model):
    class Kind(models.TextChoices):
        WITHDREW = "withdrew", _("Withdrew")
        DISQUALIFIED = "disqualified", _("Disqualified")
        LIFTED = "out", _("Out")  # Either mark was taken back, but the place stays.

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="departures")
    kind = models.CharField(max_length=12, choices=Kind)
    stage_number = models.PositiveSmallIntegerField(help_text="The first stage not completed.")
    after_deals = models.PositiveSmallIntegerField(help_text="Deals of that stage played by then.")
    reason = models.CharField(max_length=500, blank=True)
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("entry", condition=Q(undone_at=None), name="one_leaves_once")
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Ruling(models.Model):
    """A decision on who goes on from a stage, beyond what its results say."""

    class Kind(models.TextChoices):
        PROMOTED = "promoted"  # Took a vacant place.
        DECLINED = "declined"  # Was offered one, and said no.
        KEPT = "kept"  # Stays in, though a corrected result says otherwise.
        BARRED = "barred"  # Stays out, though a corrected result says otherwise.

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="rulings")
    table = models.ForeignKey(
        Table, models.CASCADE, related_name="rulings", help_text="Whose place is at stake."
    )
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    reason = models.CharField(max_length=500, blank=True)
    undone_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.kind


class CupPlayer(models.Model):
    """Somebody who has asked to play in the consolation cup, and has not stopped."""

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    # Their last stage when they asked, or 0. The wish lapses while they have a seat in a later one.
    after_stage = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return str(self.entry)


class FormerCupTable(models.Model):
    """One that was closed or drawn again, so that a deal sent to it later holds up no draw."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="former_cup_tables")
    table_id = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return str(self.table_id)
