"""A pack of papers that is too big to make while a request waits."""

from django.db import models

from tournaments.core.models import Competition, Job, new_token


class Pack(models.Model):
    """Kept in the database, so that any worker can make it and any web process can serve it."""

    competition = models.ForeignKey(Competition, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    # All that the papers depend on, so that asking twice makes them once.
    key = models.CharField(max_length=64, db_index=True)
    title = models.TextField()
    file_name = models.TextField()
    sheets = models.PositiveIntegerField()
    parts = models.JSONField(help_text="The HTML, as it was when the pack was asked for.")
    pdf = models.BinaryField(null=True)
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.title


class Part(models.Model):
    """Some of a pack's sheets as a PDF, until all have been made."""

    pack = models.ForeignKey(Pack, models.CASCADE, related_name="made")
    number = models.PositiveIntegerField()
    pdf = models.BinaryField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("pack", "number", name="a_part_is_made_once")]

    def __str__(self) -> str:
        return f"Part {self.number}"
