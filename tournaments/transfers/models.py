"""What a site remembers of a competition that has left it or reached it in a file."""

from django.db import models

from tournaments.core.models import Competition

from .succession import Version


class Custody(models.Model):
    competition = models.OneToOneField(Competition, models.CASCADE, related_name="+")
    # A random name for each time that a site became the one to run it. See `succession`.
    holders = models.JSONField(default=list)
    # The revision, at the site that wrote it, of the last file that came or was lent.
    revision = models.BigIntegerField(default=0)
    # Whether it has been lent from here, and no file has come back yet.
    is_on_its_way = models.BooleanField(default=False)
    # Whether it first came here in a file, and from which site.
    is_visitor = models.BooleanField(default=False)
    came_from = models.CharField(max_length=120, blank=True)
    # For each model, pairs of a row's id in the files and its id here. See `ids`.
    ids = models.JSONField(default=dict)

    def __str__(self) -> str:
        return str(self.competition)

    @classmethod
    def of(cls, competition: Competition) -> "Custody":
        stored = cls.objects.filter(competition=competition.pk).first()
        return stored or cls(competition_id=competition.pk)

    def version_of(self, competition: Competition) -> Version:
        own = competition.revisions.of(None)
        return Version(self.holders, self.revision if competition.frozen_at else own)

    def usual_place(self, competition: Competition) -> str:
        """Where it goes from here: back, or to its venue."""
        return self.came_from if self.is_visitor else getattr(competition, "venue", "")
