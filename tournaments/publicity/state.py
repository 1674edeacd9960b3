"""All that has been added to an event's page, read once for each change."""

from dataclasses import dataclass

from django.utils.translation import get_language

from tournaments.core.cache import Derived
from tournaments.core.digests import digest
from tournaments.core.models import Desk
from tournaments.registration.models import Event

from .models import Picture, Sponsor, Text


@dataclass(frozen=True)
class Publicity:
    event: Event
    texts: dict[tuple[str, str], Text]  # By topic and language.
    cover: Picture | None
    logo: Picture | None
    sponsors: list[tuple[Sponsor, Picture | None]]
    desks: list[Desk]
    next_slug: str  # Of the latest edition that is later and not cancelled, if there is one.

    @property
    def description(self) -> Text | None:
        return self._text(Text.Topic.DESCRIPTION)

    @property
    def prizes(self) -> Text | None:
        return self._text(Text.Topic.PRIZES)

    @property
    def look(self) -> str:
        """Changes with the generated picture, since a chat keeps one for as long as its address."""
        event, pictures = self.event, [each and each.digest for each in (self.cover, self.logo)]
        finished_at = event.status == Event.Status.FINISHED and event.revision
        return digest(event.name, event.starts_at, event.venue, event.status, finished_at, pictures)

    def _text(self, topic: Text.Topic) -> Text | None:
        """In the reader's language, else in the event's, else in any."""
        keys = [(topic, get_language()), (topic, self.event.language), *self.texts]
        return next(
            (self.texts[key] for key in keys if key[0] == topic and key in self.texts), None
        )


_known = Derived[Publicity]()


def publicity_of(event: Event) -> Publicity:
    return _known.at(event.pk, event.revisions, lambda: _read(event))


def _read(event: Event) -> Publicity:
    light = event.pictures.defer("for_screen", "for_paper")
    pictures = {picture.sponsor_id or picture.use: picture for picture in light}
    editions = event.editions if event.is_rehearsal else event.editions.filter(is_rehearsal=False)
    later = editions.filter(starts_at__gt=event.starts_at).exclude(status=Event.Status.CANCELLED)
    return Publicity(
        event,
        {(text.topic, text.language): text for text in event.texts.all()},
        pictures.get(Picture.Use.COVER),
        pictures.get(Picture.Use.LOGO),
        [(sponsor, pictures.get(sponsor.pk)) for sponsor in event.sponsors.all()],
        list(event.desks.all()),
        later.values_list("slug", flat=True).last() or "",
    )
