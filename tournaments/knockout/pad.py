"""A Cūkas table's pad.

A result has `order`, the entry ids in order of going out with the loser last, and `players`, the
ids of all who played. Where only the loser counts, `order` has nobody else.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import Record
from games.rules import DealResult
from tournaments.core.actions import Refusal, confine_to
from tournaments.core.consent import Consent
from tournaments.core.names import listing
from tournaments.records.seating import Seating
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal
from tournaments.scoring.pad import Pad
from tournaments.scoring.services import steps

from .forms.day import DealForm
from .models import Departure
from .services import guards
from .services.amendments import amending
from .state import TableState, load_table


class TablePad(Pad):
    subject = "table"
    template = "knockout/pad.html"
    keeps_evidence = True
    table_lookup = "sheet__table"
    obstacles = {
        "table-closed": gettext_lazy("It arrived after the table was confirmed."),
        "organiser-only": gettext_lazy("It arrived after the next stage was seated."),
        "player-left": gettext_lazy(
            "A player in it has left. It counts only if it was finished before that."
        ),
        "player-missing": gettext_lazy(
            "It leaves out somebody who sits at the table, for whom it would count as lost."
        ),
        "play-stopped": gettext_lazy("It arrived after play at the table was over."),
        "revoked": gettext_lazy("It came from a code or a link that has been revoked."),
        "no-table": gettext_lazy("It arrived after its stage was taken back."),
    }

    competition: Event

    @cached_property
    def state(self) -> TableState:
        return load_table(self.competition, self.table_id)

    @property
    def heading(self) -> str:
        state = self.state
        return state.title if state.format.is_last else f"{state.stage}, {state.table}"

    @property
    def list_url(self) -> str:
        return reverse("knockout:tables", args=[self.competition.slug])

    @property
    def last_words(self) -> str:
        *others, loser = self.state.history[0][1]
        return "\n".join(filter(None, [_("%(name)s lost") % {"name": loser}, listing(others)]))

    @property
    def takes_one_tap(self) -> bool:
        return self.state.only_loser_counts and not self.state.format.eliminates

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
        """A phone that was off line may not know of a player who has come or returned."""
        result = self.result(number, typed)
        if len(typed) > 1 and not self.state.only_loser_counts:
            result["players"] = [each for each in result["players"] if each in typed]
        return result

    def spell_fields(self, fields: Mapping[str, str]) -> str:
        ids = [int(each[:15]) for each in fields.get("order", "").split(",") if each.isdigit()]
        entries = self.competition.entries.in_bulk(ids)
        *others, loser = [str(entries.get(each, "–")) for each in ids] or ["–"]
        return ", ".join([*others, _("%(name)s lost") % {"name": loser}])

    def by_player(self, deal: Deal) -> list[tuple[str, str]]:
        places = {player: f"{place}." for player, place in self.state.places_in(deal).items()}
        places[deal.result["order"][-1]] = _("lost")
        return [(str(entry), places.get(pk, "")) for pk, entry in self.state.players.items()]

    def number_for(self, extra: Deal) -> int | None:
        state = self.state
        losers = [deal.result["order"][-1] for deal in state.deals]
        if state.format.eliminates and (
            state.play_has_stopped or extra.result["order"][-1] in losers
        ):
            return None
        return super().number_for(extra)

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
        if len(order) > 1 and set(order) == set(result.get("players", ())):
            return self.read(number, order)  # `check_entry` has let it pass, or a person has.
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

    def check_entry(self, entry: Deal) -> None:
        state, order = self.state, entry.result["order"]
        if state.format.eliminates:
            return
        if entry.number < state.next_number:
            _check_players(state, entry.number, order, state.players_of(entry.number))
            return
        if left := state.names([each.entry_id for each in state.leavers if each.entry_id in order]):
            message = _("%(name)s has left, so the deal under way is void.")
            raise Refusal("player-left", message % {"name": left[0]})
        _check_players(state, entry.number, order, state.playing)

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

    def open_gap(self, deal: Deal) -> None:
        number = deal.number
        _check_players(self.state, number, deal.result["order"], due=[])
        just_after = Q(after_deals=number - 1, at__gte=deal.played_at)
        self._renumber(number, +1, Q(after_deals__gte=number) | just_after)

    def facts(self, deal: Deal) -> dict[str, object]:
        facts: dict[str, object] = {"deal": deal.number, **guards.place_of(self.state)}
        if order := self.state.names(deal.result.get("order", [])):
            facts["loser"] = order[-1]
        return facts

    def _renumber(self, first: int, step: int, left_later: Q) -> None:
        """Those who left keep their place among the deals."""
        steps.renumber(self, Q(number__gte=first), step)
        leavers = Departure.objects.filter(
            left_later, entry__in=self.state.players, stage_number=self.state.stage.number
        )
        is_cup = self.state.format.is_cup
        has_moved = not is_cup and leavers.update(after_deals=F("after_deals") + step)
        if has_moved or not self.state.stage.started_at:  # It may have been the stage's only deal.
            confine_to(None)


def _check_nobody_loses_after_leaving(state: TableState) -> None:
    for deal in state.deals:
        players = state.players_of(deal.number)
        if len(players) < 2:
            raise _play_stopped()
        _check_players(state, deal.number, deal.result["order"], players)


def _play_stopped() -> Refusal:
    return Refusal("play-stopped", _("Play at this table is over: all who remain go through."))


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
