"""The forms of a game's pad. They name seats by id, which outlasts a change of seats."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules import Ask, Typed
from tournaments.scoring.forms import PadForm
from tournaments.scoring.models import Deal

from ..models import Seat
from ..names import short_name
from ..state.rules import label_of, note_of
from ..state.sheet import GameState


@dataclass(frozen=True)
class SeatFields:
    """One seat's part of the form, for its game's template."""

    seat: Seat
    is_playing: bool
    receiver: Seat | None
    counts: dict[str, forms.BoundField]
    picks: list[str]  # Those for which it is ticked.
    is_out: bool
    may_return: bool


@dataclass(frozen=True)
class Asked:
    """One count of a keypad's form. With no `ask`, it is there only for other deals."""

    name: str
    ask: Ask | None
    is_shared: bool
    cells: list[tuple[SeatFields, forms.BoundField]]

    @property
    def label(self) -> str:
        return label_of(self.ask) if self.ask else ""


class GameForm(PadForm):
    number_field = "deal"

    def __init__(self, state: GameState, data: Any, deal: Deal | None = None) -> None:
        super().__init__(data, deal.number if deal else state.next_number)
        self.state = state

    def seat_field(self, missing: str) -> forms.Field:
        choices = [(seat.pk, str(seat)) for seat in self.state.seats]
        return forms.TypedChoiceField(
            choices=choices,
            coerce=int,
            required=bool(missing),
            error_messages={"required": missing},
        )


class DealForm(GameForm):
    """The counts and picks that the game's rules ask for."""

    def __init__(self, state: GameState, data: Any, deal: Deal | None = None) -> None:
        super().__init__(state, data, deal)
        was = state.rules.typed(deal.result) if deal else Typed({}, {})
        for name, missing in state.rules.picks.items():
            self.fields[name] = self.seat_field(missing and _(missing))
        for name in state.rules.ticks:
            self.fields[name] = forms.BooleanField(required=False, initial=name in was.ticks)
        for name, number in was.picks.items():
            self.initial[name] = state.seats[number - 1].pk
        for name, count in state.rules.counts.items():
            complaints = dict.fromkeys(["invalid", "min_value", "max_value"], _(count.complaint))
            for seat in state.seats:
                self.fields[f"{name}_{seat.pk}"] = forms.IntegerField(
                    min_value=count.least,
                    max_value=count.most,
                    required=False,
                    initial=was.counts.get(name, {}).get(seat.number),
                    error_messages=complaints,
                )

    @property
    def turn(self) -> dict[str, object]:
        turn, seats = self.state.turn(self.deal_number), self.state.seats
        return {
            "dealer": short_name(self.state.dealer(self.deal_number), seats),
            "resting": [short_name(seats[number - 1], seats) for number in turn.resting],
            "note": note_of(turn),
            "renuncis": self.state.renuncis_in(self.deal_number),
        }

    @property
    def rows(self) -> list[SeatFields]:
        state, rules = self.state, self.state.rules
        playing, receivers = state.playing(self.deal_number), state.turn(self.deal_number).receivers
        before = state.before(self.deal_number)
        return [
            SeatFields(
                seat,
                is_playing=seat in playing,
                receiver=state.seats[to - 1] if (to := receivers.get(seat.number)) else None,
                counts={name: self[f"{name}_{seat.pk}"] for name in rules.counts},
                picks=[name for name in rules.picks if str(self[name].value()) == str(seat.pk)],
                is_out=seat.number in before.out,
                may_return=seat.number in rules.may_return(before),
            )
            for seat in state.seats
        ]

    @property
    def total_for_a_reentry(self) -> int:
        return self.state.rules.total_on_return(self.state.before(self.deal_number))

    @property
    def asked(self) -> list[Asked]:
        """Every count that any deal asks for, since a phone may go on with no network."""
        turn, rows = self.state.turn(self.deal_number), self.rows
        rows = rows[turn.first - 1 :] + rows[: turn.first - 1]
        asks = {name: ask for each in self.state.turns for name, ask in each.asks.items()}
        return [
            Asked(name, turn.asks.get(name), ask.is_shared, [(r, r.counts[name]) for r in rows])
            for name, ask in asks.items()
        ]

    @property
    def number_keys(self) -> range:
        """Empty where numbers are typed digit by digit."""
        most = max(ask.most or -1 for turn in self.state.turns for ask in turn.asks.values())
        return range(most + 1)

    @property
    def typed(self) -> Typed:
        data, rules, ids = self.cleaned_data, self.state.rules, [s.pk for s in self.state.seats]
        counts = {name: {seat: data[f"{name}_{seat}"] for seat in ids} for name in rules.counts}
        picks = {name: data[name] for name in rules.picks if data[name]}
        return Typed(counts, picks, frozenset(name for name in rules.ticks if data[name]))


class RenunciForm(GameForm):
    seen = forms.IntegerField(min_value=0)
    was_false = forms.BooleanField(required=False)

    def __init__(self, state: GameState, data: Any) -> None:
        super().__init__(state, data)
        self.fields["seat"] = self.seat_field(_("Tick who gets the 26-point penalty."))
