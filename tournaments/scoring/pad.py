"""What a kind of competition supplies so that its tables can be scored."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils.translation import gettext as _

from games import Record
from games.rules import DealResult
from tournaments.core.actions import Actor, Refusal
from tournaments.core.consent import Consent
from tournaments.core.kinds import Kind
from tournaments.core.models import Competition
from tournaments.records.models import rename
from tournaments.records.seating import Seating

from .forms import PadForm
from .models import Deal
from .state import SheetState


class Pad(ABC):
    """One table's sheet in one person's hands. Its checks raise `Refusal`."""

    subject: ClassVar[str]  # The first word of its codes in the log, and of its queue's name.
    template: ClassVar[str]
    keeps_evidence: ClassVar[bool] = False  # Whether an illegal record can be stored.

    def __init__(self, competition: Competition, actor: Actor, table_id: int) -> None:
        self.competition, self.actor, self.table_id = competition, actor, table_id

    @cached_property
    @abstractmethod
    def state(self) -> SheetState:
        """The sheet as it stood when it was first asked for."""

    def reread(self) -> Self:
        return type(self)(self.competition, self.actor, self.table_id)

    # The page

    @abstractmethod
    def form(self, data: Any) -> PadForm: ...

    @abstractmethod
    def for_script(self) -> dict[str, object]:
        """What the pad's script needs in order to go on while the phone is off line."""

    @property
    def url(self) -> str:
        return reverse(f"{self.state.app}:pad", args=[self.competition.slug, self.table_id])

    @property
    def queue(self) -> str:
        return f"{self.subject}-{self.table_id}"

    @property
    def game_template(self) -> str:
        return f"games/{self.state.game_key}.html"

    @property
    def game_script(self) -> str | None:
        path = f"games/{self.state.game_key}.js"
        return path if finders.find(path) else None

    # Results

    @abstractmethod
    def read(self, number: int, typed: Any) -> DealResult:
        """What a form's `typed` says of that deal, whether or not it is going to count."""

    @abstractmethod
    def checked(self, number: int, result: DealResult) -> DealResult:
        """The result as it is stored, if it may count as that deal."""

    @abstractmethod
    def agree(self, earlier: DealResult, later: DealResult) -> bool:
        """Whether two results are the same, though the later may tell more."""

    def seating(self, number: int) -> Seating:
        """What a record of that deal is checked against."""
        if not 1 <= number <= len(self.state.deals) + (not self.state.play_has_stopped):
            message = _("This table has no deal %(number)s.")
            raise Refusal("no-such-deal", message % {"number": number})
        return self._seating(number)

    @abstractmethod
    def _seating(self, number: int) -> Seating: ...

    def recorded(self, seating: Seating, record: Record) -> DealResult:
        return seating.rules.recorded(record)

    # Changes

    @abstractmethod
    def check_may_change(self) -> None: ...

    def check_open(self) -> None:  # noqa: B027
        """Refuse if the table takes only corrections."""

    @abstractmethod
    def added(self) -> None:
        """Follow up the next deal."""

    @abstractmethod
    def changing(self, consent: Consent, notes: Sequence[str] = ()) -> AbstractContextManager[None]:
        """Wrap any other change and follow it up, with consent for the notes and what it alters."""

    @abstractmethod
    def close_gap(self, removed: Deal) -> None: ...

    def open_gap(self, restored: Deal) -> None:  # noqa: B027
        """Make room for a deal that is put back."""

    @abstractmethod
    def facts(self, deal: Deal) -> dict[str, object]:
        """How the log names a deal."""


class ScoredKind(Kind):
    pad: ClassVar[type[Pad]]

    def erase(self, competition: Any, person: Any) -> None:
        rename(competition.records.all(), {person.pk: person})


def pad_of(competition: Competition, actor: Actor, table_id: int) -> Pad:
    return cast(ScoredKind, competition.descriptor).pad(competition, actor, table_id)
