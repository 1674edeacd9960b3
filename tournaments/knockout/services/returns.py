"""Undoing a departure. Ours: absence never gains."""

from dataclasses import dataclass
from functools import cached_property, partial

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.registration.models import Entry

from ..models import Departure, Ruling, Table
from ..state import Day, TableState, load_day
from ..state.fates import missed_deals
from .amendments import FollowUp, follow_stage, follow_table, keep_the_seated
from .previews import Remedy, decide, tried_out


@dataclass
class Return:
    """One leaver's way back, inside an action."""

    day: Day
    actor: Actor
    entry: Entry
    consent: Consent | None

    @property
    def departure(self) -> Departure:
        return self.day.departures[self.entry.pk]

    @property
    def reason(self) -> str:
        return self.consent.reason if self.consent else ""

    @cached_property
    def table(self) -> TableState | None:
        """The table that they left, if they still have a seat there."""
        stage = self.day.stage(self.departure.stage_number)
        return stage.table_of.get(self.entry.pk) if stage else None

    @cached_property
    def missed(self) -> int:
        return self.table.missed_by(self.entry.pk) if self.table else 0

    def decide(self) -> None:
        ask = partial(decide, self.day, self.actor, self.consent, undoes=self.departure.pk)
        can_lift = self.departure.kind != Departure.Kind.LIFTED
        if self.missed and self.table and self.table.format.eliminates:
            message = _(
                "%(name)s has missed a deal of the final. It counts as lost, so the place stays."
            )
            note = message % {"name": self.entry}
            if not can_lift:
                raise Refusal("missed-the-final", note)
            ask([note], lambda remedy: self._lift())
            return
        with tried_out(self.day.event):
            rest = self._undo()
        questions, remedies = rest.questions, rest.remedies
        if self.missed:
            message = _(
                "%(name)s has missed deals, which stand as they were played. Missed: %(count)s."
            )
            questions = [message % {"name": self.entry, "count": self.missed}, *questions]
            remedies = (*(remedies or [Remedy.RETURN]), *([Remedy.LIFT] if can_lift else []))
        ask(questions, self._finish, remedies)

    def _finish(self, remedy: str) -> list[str]:
        if remedy == Remedy.LIFT:
            return self._lift()
        event, said = self.day.event, []
        log(event, self.actor, "player.reinstated", name=self.entry)
        if self.missed:
            said.append(missed_deals(self.entry, self.missed))
            log(
                event,
                self.actor,
                "ruling.missed",
                name=self.entry,
                count=self.missed,
                reason=self.reason,
            )
        said += self._undo().finish(event, self.actor, remedy, self.reason)
        # A correction may have passed over the player's seats while they were gone.
        keep_the_seated(event)
        self._forget_refusals()
        return said

    def _undo(self) -> FollowUp:
        event = self.day.event
        Departure.objects.filter(pk=self.departure.pk).update(undone_at=timezone.now())
        if self.table is None:
            return follow_stage(load_day(event), self.departure.stage_number - 1)
        if self.missed:
            Table.objects.filter(pk=self.table.pk).update(excuses_absence=False)
        return follow_table(event, self.table)

    def _lift(self) -> list[str]:
        Departure.objects.filter(pk=self.departure.pk).update(kind=Departure.Kind.LIFTED)
        log(self.day.event, self.actor, "player.mark-lifted", name=self.entry, reason=self.reason)
        return [_("%(name)s plays no more, but is no longer marked.") % {"name": self.entry}]

    def _forget_refusals(self) -> None:
        """A refusal of a vacant place stands for as long as any place of that stage is given up."""
        stage = load_day(self.day.event).stage(self.departure.stage_number - 1)
        if stage is None or self.entry.pk not in stage.holders:
            return
        if not stage.vacancies and not any(map(stage.gave_up, stage.holders)):
            refusals = [each.pk for each in stage.rulings if each.kind == Ruling.Kind.DECLINED]
            Ruling.objects.filter(pk__in=refusals).update(undone_at=timezone.now())
