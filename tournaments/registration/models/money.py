"""The ledger and the hand-overs of cash. A line without a desk belongs to the door."""

from decimal import Decimal

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import Desk

from .entries import Entry
from .events import Event


class Payment(models.Model):
    """A line of the ledger. A mistake is mended by a reversal, never by a change."""

    class Kind(models.TextChoices):
        PAYMENT = "payment", _("Payment")
        REFUND = "refund", _("Refund")
        WAIVER = "waiver", _("Fee waived")
        REVERSAL = "reversal", _("Reversal")

    event = models.ForeignKey(Event, models.CASCADE, related_name="payments")
    number = models.PositiveIntegerField(help_text="The receipt's number.")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="payments")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PAYMENT)
    amount = models.DecimalField(
        max_digits=10, decimal_places=2, default=Decimal(0), help_text="Cash in, or out if below 0."
    )
    waived = models.DecimalField(max_digits=10, decimal_places=2, default=Decimal(0))
    reverses = models.OneToOneField(
        "self", models.RESTRICT, null=True, blank=True, related_name="reversal"
    )
    desk = models.ForeignKey(Desk, models.RESTRICT, null=True, blank=True)
    taken_by = models.CharField(max_length=150, blank=True)
    note = models.CharField(_("note"), max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("event", "number", name="one_receipt_of_a_number"),
            models.CheckConstraint(
                condition=Q(kind="payment", amount__gt=0, waived=0, reverses=None)
                | Q(kind="refund", amount__lt=0, waived=0, reverses=None)
                | Q(kind="waiver", amount=0, waived__gt=0, reverses=None)
                | Q(kind="reversal", reverses__isnull=False),
                name="amounts_suit_the_kind",
            ),
        ]

    def __str__(self) -> str:
        return gettext("Receipt %(number)s") % {"number": self.number}

    @property
    def place(self) -> str:
        return str(self.desk or gettext("At the door"))

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")


class Handover(models.Model):
    """A desk's cash, counted and given to the organiser."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="handovers")
    desk = models.ForeignKey(Desk, models.RESTRICT, null=True, blank=True)
    expected = models.DecimalField(max_digits=12, decimal_places=2)
    counted = models.DecimalField(max_digits=12, decimal_places=2)
    received_by = models.CharField(max_length=150)
    note = models.CharField(_("note"), max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Hand-over at {self.at}"

    @property
    def difference(self) -> Decimal:
        return self.counted - self.expected
