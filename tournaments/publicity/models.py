"""What the organiser adds to an event's public page."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.registration.models import Event


class Text(models.Model):
    """Plain text, in one language."""

    class Topic(models.TextChoices):
        DESCRIPTION = "description", _("Description")
        PRIZES = "prizes", _("Prizes")
        PRIVACY = "privacy", _("Privacy notice")

    event = models.ForeignKey(Event, models.CASCADE, related_name="texts")
    topic = models.CharField(max_length=12, choices=Topic)
    language = models.CharField(max_length=2, choices=settings.LANGUAGES)
    body = models.TextField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("event", "topic", "language", name="one_text_on_a_topic")
        ]

    def __str__(self) -> str:
        return self.body


class Sponsor(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="sponsors")
    name = models.CharField(pgettext_lazy("of a thing", "name"), max_length=80)
    link = models.URLField(_("website"), max_length=1000, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Pixels(models.Model):
    """Kept in the database, so that every process can serve them and every backup holds them."""

    # In its address, so that a browser can keep it for good.
    digest = models.CharField(max_length=16)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    for_screen = models.BinaryField(help_text="WebP of that width and height.")
    for_paper = models.BinaryField(help_text="A larger JPEG, or a PNG if it is see-through.")

    class Meta:
        abstract = True

    @property
    def paper_type(self) -> str:
        return "image/png" if bytes(self.for_paper[1:4]) == b"PNG" else "image/jpeg"


class Picture(Pixels):
    FORMATS = ("JPEG", "PNG", "WEBP", "GIF")  # Of an upload.
    MAX_UPLOAD_MB = 12

    class Use(models.TextChoices):
        COVER = "cover", _("Picture")
        LOGO = "logo", _("Logo")
        SPONSOR = "sponsor", _("A sponsor's logo")

    event = models.ForeignKey(Event, models.CASCADE, related_name="pictures")
    use = models.CharField(max_length=10, choices=Use)
    sponsor = models.OneToOneField(Sponsor, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "event", "use", condition=Q(sponsor=None), name="one_cover_and_one_logo"
            )
        ]

    def __str__(self) -> str:
        return self.get_use_display()

    def get_absolute_url(self) -> str:
        return reverse("publicity:picture", args=[self.event.slug, self.digest])

    @property
    def paper_url(self) -> str:
        return reverse("publicity:paper-picture", args=[self.event.slug, self.digest])
