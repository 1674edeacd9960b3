"""Seating a game, and entering its final result."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.written import WrittenRules
from tournaments.core.edits import EditForm
from tournaments.formats.season_points import MAX_PLAYERS, MIN_PLAYERS

from ..models import Game, GameKind, Member, Season, Timba
from ..services.repeats import Answer, Choice, LooksEntered
from ..services.results import MAX_SCORE, Finish
from ..state.summer import Proposal
from .people import MemberField, on_the_list
from .rules import RulesForm

ROWS_SHOWN = 6
SEATS_SHOWN = 8


class SeatsForm(forms.Form):
    """A choice of player for each seat, and the game's own scale."""

    fewest, most = MIN_PLAYERS, MAX_PLAYERS

    scale = forms.CharField(
        label=_("Points by place, for this game only"),
        help_text=_("Such as 8/4/2/0. Left empty, the season's scale applies."),
        max_length=120,
        required=False,
    )

    def __init__(self, season: Season, timba: Timba, data: Any, game: Game | None = None) -> None:
        super().__init__(data)
        self.timba = timba
        present = set(timba.present.all())
        people = on_the_list(season, timba, game)
        groups = [
            (_("At this timba"), [member for member in people if member in present]),
            (_("Others"), [member for member in people if member not in present]),
        ]
        if game:
            seats = game.seats.all()
            self.initial = {f"seat_{s.number}": s.member_id for s in seats} | {"scale": game.scale}
            if game.sheet_id:
                self.fewest = self.most = len(seats)
        self.numbers = range(1, self.most + 1)
        for number in self.numbers:
            label = _("Seat %(number)s") % {"number": number}
            required = number <= self.fewest
            self.fields[f"seat_{number}"] = MemberField(groups, label=label, required=required)

    def follow(self, plan: Proposal) -> None:
        """Begin with what a summer tournament has for its next game."""
        seats = {f"seat_{n}": member.pk for n, member in enumerate(plan.players, 1)}
        self.initial.update(seats, scale=plan.scale, kind=plan.kind.pk)

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat_{number}"] for number in self.numbers]

    @property
    def first_seats(self) -> list[forms.BoundField]:
        given = sum(bool(field.initial) for field in self.seat_fields)
        return self.seat_fields[: max(given or SEATS_SHOWN, self.fewest)]

    @property
    def later_seats(self) -> list[forms.BoundField]:
        return self.seat_fields[len(self.first_seats) :]

    @property
    def uses_later_seats(self) -> bool:
        return any(field.value() for field in self.later_seats)

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [
            field for field in self if not field.name.startswith(("seat_", "scale", "lookalike"))
        ]

    @property
    def players(self) -> list[Member]:
        return list(filter(None, (self.cleaned_data[field.name] for field in self.seat_fields)))


class ReseatForm(EditForm, SeatsForm):
    """The seats of a game that is under way."""


class PadSeatsForm(SeatsForm, RulesForm):
    """For a new game on the pad. Its kind is chosen first, since the other fields depend on it."""

    def __init__(self, season: Season, timba: Timba, data: Any, kind: GameKind) -> None:
        self.kind = kind
        self.fewest, self.most = kind.rules.players[0], kind.rules.players[-1]
        super().__init__(season, timba, data)
        self.ask_for(kind.rules)

    def follow(self, plan: Proposal) -> None:
        super().follow(plan)
        self.ask_for(self.kind.rules.set_to(plan.settings if plan.kind == self.kind else {}))
        self.initial["by_lot"] = False


class TableForm(PadSeatsForm):
    by_lot = forms.BooleanField(
        label=_("Draw the seats and the first dealer by lot"), initial=True, required=False
    )


class WholeGameForm(SeatsForm):
    """For a game that is typed in at once. It can ask whether this is a stored game over again."""

    question: LooksEntered | None = None

    lookalike = forms.IntegerField(widget=forms.HiddenInput, required=False)
    lookalike_choice = forms.ChoiceField(choices=Choice, required=False)

    @property
    def answer(self) -> Answer:
        return Answer(self.cleaned_data["lookalike"], self.cleaned_data["lookalike_choice"])


class PaperForm(WholeGameForm, PadSeatsForm):
    deals = forms.CharField(
        label=_("The deals"),
        help_text=_(
            "A line for each deal, with each seat's points and a dash for whoever rests: "
            "– 5 0 13 8. A renunci has a line of its own, with R for whoever pays: – R 0 0 0."
        ),
        max_length=10_000,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false"}),
    )
    as_totals = forms.BooleanField(label=_("The sheet has running totals"), required=False)

    def __init__(self, season: Season, timba: Timba, data: Any, kind: GameKind) -> None:
        super().__init__(season, timba, data, kind)
        self.fields["deals"] = self.fields.pop("deals")  # After the settings.
        as_totals = self.fields.pop("as_totals")
        if isinstance(rules := kind.rules, WrittenRules):
            self.fields["deals"].help_text = _(rules.on_paper)
        if getattr(rules, "numbers_in_a_cell", 1) == 1:
            self.fields["as_totals"] = as_totals


class ResultForm(WholeGameForm):
    given = forms.ChoiceField(
        label=_("The numbers are"),
        choices=[("score", _("Final scores")), ("place", _("Places, equal for a tie"))],
        initial="score",
        widget=forms.RadioSelect,
    )

    def __init__(self, season: Season, timba: Timba, data: Any, game: Game | None = None) -> None:
        super().__init__(season, timba, data, game)
        self.fields["kind"] = forms.ModelChoiceField(
            season.kinds.all(), label=_("Game"), empty_label="–"
        )
        for number in self.numbers:
            player = self.fields[f"seat_{number}"]
            player.widget.attrs["aria-label"] = player.label
            self.fields[f"result_{number}"] = forms.IntegerField(
                required=False,
                min_value=-MAX_SCORE,
                max_value=MAX_SCORE,
                widget=forms.NumberInput(
                    {"aria-label": _("Result %(number)s") % {"number": number}}
                ),
            )
        if game:
            for seat in game.seats.all():
                given = "place" if seat.score is None else "score"
                self.initial.update({f"result_{seat.number}": getattr(seat, given), "given": given})
            self.initial["kind"] = game.kind_id
        self.rows = [(self[f"seat_{n}"], self[f"result_{n}"]) for n in self.numbers]
        self.first_rows, self.later_rows = self.rows[:ROWS_SHOWN], self.rows[ROWS_SHOWN:]

    @property
    def uses_later_rows(self) -> bool:
        return any(field.value() for row in self.later_rows for field in row)

    def clean(self) -> None:
        for seat, result in self.rows:
            pair = [self.cleaned_data.get(field.name) for field in (seat, result)]
            if pair.count(None) == 1 and not (seat.errors or result.errors):
                self.add_error(result.name, _("Give both the player and the number."))

    @property
    def finishes(self) -> list[Finish]:
        data = self.cleaned_data
        return [
            Finish(data[seat.name], **{data["given"]: data[result.name]})
            for seat, result in self.rows
            if data[seat.name]
        ]
