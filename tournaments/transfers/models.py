"""What a site remembers of a competition that has left it or reached it in a file."""

from django.db import models

from tournaments.core.models import Competition

from .succession import FROZEN, LENT, Version


class Custody(models.Model):
    """It outlasts a copy that is removed, so that an old file cannot start that one running."""

    identity = models.CharField(max_length=32, unique=True)  # The competition's.
    # Its `succession.Version` here. While this site runs it, the revision is its own instead.
    turns = models.JSONField(default=list)
    revision = models.BigIntegerField(default=0)
    last_file = models.CharField(max_length=64, blank=True)  # A digest of its version.
    # Whether it has been lent from here, and no file has come back yet.
    is_on_its_way = models.BooleanField(default=False)
    # Whether it first came here in a file, and from which site.
    is_visitor = models.BooleanField(default=False)
    came_from = models.CharField(max_length=120, blank=True)
    # For each model, pairs of a row's id in the files and its id here. See `ids`.
    ids = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.identity

    @classmethod
    def of(cls, identity: str) -> "Custody":
        return cls.objects.filter(identity=identity).first() or cls(identity=identity)

    def version_of(self, competition: Competition | None) -> Version:
        if competition and not competition.frozen_at:
            return Version.read(self.turns, competition.revisions.of(None))
        return Version.read(self.turns, self.revision)

    @property
    def is_not_downloaded(self) -> bool:
        """It is lent, but no other site can have the file yet."""
        return self.is_on_its_way and self.revision == FROZEN

    def is_own(self, file: Version) -> bool:
        """Whether that is the file which this site has lent or given back."""
        return self.is_on_its_way and file == Version.read(self.turns, LENT)

    def usual_place(self, competition: Competition) -> str:
        """Where it goes from here: back, or to its venue."""
        return self.came_from if self.is_visitor else getattr(competition, "venue", "")
