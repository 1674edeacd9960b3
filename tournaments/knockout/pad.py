"""A Cūkas table's pad.

A result has `order`, the entry ids in order of going out with the loser last, and `players`, the
ids of all who played. Where only the loser counts, `order` has nobody else.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from games import Record
from games.rules import DealResult
from tournaments.core.actions import Refusal, confine_to
from tournaments.core.consent import Consent
from tournaments.core.names import listing
from tournaments.records.seating import Seating
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal
from tournaments.scoring.pad import Pad

from .forms.day import DealForm
from .models import Departure
from .services import guards
from .services.amendments import amending
from .state import TableState, load_table


class TablePad(Pad):
    subject = "table"
    template = "knockout/pad.html"
    keeps_evidence = True

    competition: Event

    @cached_property
    def state(self) -> TableState:
        return load_table(self.competition, self.table_id)

    def form(self, data: Any) -> DealForm:
        # A posted form has its own number, so the table need not be read for it.
        return DealForm(data, 1 if data else self.state.next_number)

    def for_script(self) -> dict[str, object]:
        state = self.state
        return {
            "names": {player: str(entry) for player, entry in state.players.items()},
            "totals": {player: state.ranking.points[player] for player in state.players},
            "worth": list(state.scale.get(len(state.playing), ())),
        }

    def read(self, number: int, typed: list[int]) -> DealResult:
        state = self.state
        left = state.names([each.entry_id for each in state.leavers if each.entry_id in typed])
        if left and number == state.next_number and not state.format.eliminates:
            message = _(
                "%(name)s has left, so the deal under way is void. "
                "If it was finished before that, type it into the table's sheet."
            )
            raise Refusal("player-left", message % {"name": left[0]})
        return self.result(number, typed)

    def result(self, number: int, order: list[int], due: Sequence[int] = ()) -> DealResult:
        state = self.state
        _check_players(state, number, order, due)
        took_part = {*state.players_of(number), *order}
        return {
            "order": order[-1:] if state.only_loser_counts else order,
            # With one player left, the deal is being typed in late, and everybody played it.
            "players": [each for each in state.players if each in took_part or len(took_part) < 2],
        }

    def checked(self, number: int, result: DealResult) -> DealResult:
        state, order = self.state, result["order"]
        is_new = number == state.next_number
        # A deal with a leaver in it was played before they left, whoever remains now.
        has_leaver = not state.format.eliminates and not set(order) <= set(state.playing)
        if is_new and state.play_has_stopped and not has_leaver:
            raise _play_stopped()
        # The deals of an elimination depend on each other, so `changing` judges them together.
        due = state.players_of(number) if is_new or not state.format.eliminates else []
        return self.result(number, order, due)

    def agree(self, earlier: DealResult, later: DealResult) -> bool:
        return earlier["order"] in (later["order"], later["order"][-1:])

    def _seating(self, number: int) -> Seating:
        players = self.state.players_of(number)
        dealer = players.index(self.state.dealer_of(number).pk) + 1
        return Seating(
            self.state.game_key, list(map(str, self.state.names(players))), dealer, players
        )

    def recorded(self, seating: Seating, record: Record) -> DealResult:
        seats = seating.rules.recorded(record)["order"]
        return {"order": [seating.people[seat - 1] for seat in seats]}

    def check_may_change(self) -> None:
        guards.check_in_play(self.competition, self.actor, self.state)
        guards.confine(self.state)

    def check_open(self) -> None:
        guards.check_open(self.state)

    def added(self) -> None:
        if self.state.tie_break:  # A tie that play goes on from is a new tie.
            self.state.table.void_tie_break()

    @contextmanager
    def changing(self, consent: Consent, notes: Sequence[str] = ()) -> Iterator[None]:
        with amending(self.competition, self.actor, self.state, consent, notes):
            yield
            if self.state.format.eliminates:
                _check_nobody_loses_after_leaving(self.reread().state)

    def close_gap(self, removed: Deal) -> None:
        self._renumber(removed.number, -1, Q(after_deals__gte=removed.number))

    def open_gap(self, restored: Deal) -> None:
        number = restored.number
        _check_players(self.state, number, restored.result["order"], due=[])
        just_after = Q(after_deals=number - 1, at__gte=restored.entered_at)
        self._renumber(number, +1, Q(after_deals__gte=number) | just_after)

    def facts(self, deal: Deal) -> dict[str, object]:
        facts: dict[str, object] = {"deal": deal.number, **guards.place_of(self.state)}
        if order := self.state.names(deal.result.get("order", [])):
            facts["loser"] = order[-1]
        return facts

    def _renumber(self, first: int, step: int, left_later: Q) -> None:
        """Those who left keep their place among the deals."""
        standing = [Deal.State.COUNTS, Deal.State.DISPUTED]
        deals = Deal.objects.filter(sheet=self.state.sheet_id, state__in=standing)
        # One by one and towards the gap, so that no two deals ever share a number.
        for deal in deals.filter(number__gte=first).order_by("number" if step < 0 else "-number"):
            deals.filter(pk=deal.pk).update(number=deal.number + step)
        leavers = Departure.objects.filter(
            left_later, entry__in=self.state.players, stage_number=self.state.stage.number
        )
        has_moved = leavers.update(after_deals=F("after_deals") + step)
        if has_moved or not self.state.stage.started_at:  # It may have been the stage's only deal.
            confine_to(None)


def _check_nobody_loses_after_leaving(state: TableState) -> None:
    for deal in state.deals:
        players = state.players_of(deal.number)
        if len(players) < 2:
            raise _play_stopped()
        _check_players(state, deal.number, deal.result["order"], players)


def _play_stopped() -> Refusal:
    return Refusal("play-stopped", _("Play at this table is over: no more remain than advance."))


def _check_players(state: TableState, number: int, order: list[int], due: Sequence[int]) -> None:
    def refuse(code: str, problem: str, players: list[int]) -> None:
        raise Refusal(code, problem % {"number": number, "names": listing(state.names(players))})

    if not order or not set(order) <= set(state.players):
        refuse("not-at-table", _("Deal %(number)s names a player who is not at this table."), [])
    if twice := [player for player in state.players if order.count(player) > 1]:
        refuse("listed-twice", _("Deal %(number)s lists a player twice: %(names)s."), twice)
    if state.format.eliminates and due and order[-1] not in due:
        refuse("already-out", _("%(names)s had left the final before deal %(number)s."), order[-1:])
    due = due if len({*due, *order}) > 1 else list(state.players)
    if not state.only_loser_counts and (missing := [p for p in due if p not in order]):
        refuse("player-missing", _("Deal %(number)s has no place for: %(names)s."), missing)
