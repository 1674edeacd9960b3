"""What a kind of competition supplies so that its tables can be scored."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from django.core.exceptions import ObjectDoesNotExist
from django.urls import reverse
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from games import Record
from games.registry import GAMES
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
    table_lookup: ClassVar[str]  # From a deal to the id of its table.
    # Why a phone's entry was kept for a ruling, by the code of its refusal.
    obstacles: ClassVar[Mapping[str, StrOrPromise]]

    def __init__(self, competition: Competition, actor: Actor, table_id: int) -> None:
        self.competition, self.actor, self.table_id = competition, actor, table_id

    @cached_property
    @abstractmethod
    def state(self) -> SheetState:
        """The sheet as it stood when it was first asked for."""

    @property
    def exists(self) -> bool:
        try:
            return bool(self.state)
        except ObjectDoesNotExist:
            return False

    def reread(self) -> Self:
        return type(self)(self.competition, self.actor, self.table_id)

    # The page

    @abstractmethod
    def form(self, data: Any) -> PadForm: ...

    @abstractmethod
    def for_script(self) -> dict[str, object]:
        """What the pad's script needs in order to go on while the phone is off line."""

    @property
    @abstractmethod
    def heading(self) -> str:
        """The table's name among all of the competition's."""

    @property
    @abstractmethod
    def list_url(self) -> str:
        """The page from which its user goes to other tables."""

    @property
    @abstractmethod
    def last_words(self) -> str:
        """The sheet's last entry, short enough for a line or two of a phone."""

    @property
    def takes_one_tap(self) -> bool:
        """Whether a single tap saves a deal."""
        return False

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
    def script(self) -> str:
        return GAMES[self.state.game_key].script

    # Results

    @abstractmethod
    def read(self, number: int, typed: Any) -> DealResult:
        """What a form's `typed` says of that deal, whether or not it is going to count."""

    def entry(self, fields: Mapping[str, str]) -> Deal:
        """What a phone's form says, as a deal that is not stored."""
        form = self.form(fields)
        typed = form.read()
        return Deal(number=form.deal_number, result=self.read(form.deal_number, typed))

    @abstractmethod
    def spell_fields(self, fields: Mapping[str, str]) -> str:
        """A phone's form in words, as far as it can be read. The table may be gone."""

    @abstractmethod
    def by_player(self, deal: Deal) -> list[tuple[str, str]]:
        """Each player's name with their part of a result."""

    @abstractmethod
    def checked(self, number: int, result: DealResult) -> DealResult:
        """The result as it is stored, if it may count as that deal."""

    @abstractmethod
    def agree(self, earlier: DealResult, later: DealResult) -> bool:
        """Whether two results are the same, though the later may tell more."""

    def why_unfit(self, number: int, result: DealResult) -> str:
        try:
            self.checked(number, result)
        except Refusal as refusal:
            return refusal.message
        return ""

    def fits(self, number: int, result: DealResult) -> bool:
        return not self.why_unfit(number, result)

    def number_for(self, extra: Deal) -> int | None:
        """Which deal it is if it is one more, going by when it was played. None if it cannot be."""
        if extra.penalty:
            return min(extra.number, self.state.next_number)
        later = (d for d in self.state.deals[extra.number - 1 :] if d.played_at > extra.played_at)
        number = next((deal.number for deal in later), self.state.next_number)
        return number if self.fits(number, extra.result) else None

    def seating(self, number: int) -> Seating:
        """What a record of that deal is checked against."""
        if not 1 <= number <= self.state.last_number:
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

    @cached_property
    def why_locked(self) -> str:
        """Why its user can change nothing here, if that is so."""
        try:
            self.check_may_change()
        except Refusal as refusal:
            return refusal.message
        return ""

    def check_open(self) -> None:  # noqa: B027
        """Refuse if the table takes only corrections."""

    def check_entry(self, entry: Deal) -> None:  # noqa: B027
        """Refuse a phone's entry that only a person's ruling could add."""

    @abstractmethod
    def added(self) -> None:
        """Follow up the next deal."""

    @abstractmethod
    def changing(self, consent: Consent, notes: Sequence[str] = ()) -> AbstractContextManager[None]:
        """Wrap any other change and follow it up, with consent for the notes and what it alters."""

    @abstractmethod
    def close_gap(self, removed: Deal) -> None: ...

    @abstractmethod
    def open_gap(self, deal: Deal) -> None:
        """Make room for a deal that goes in before others."""

    @abstractmethod
    def facts(self, deal: Deal) -> dict[str, object]:
        """How the log names a deal."""


class ScoredKind(Kind):
    pad: ClassVar[type[Pad]]

    def erase(self, competition: Any, person: Any) -> None:
        rename(competition.records.all(), {person.pk: person}, erases=True)


def pad_of(competition: Competition, actor: Actor, table_id: int) -> Pad:
    return cast(ScoredKind, competition.descriptor).pad(competition, actor, table_id)
