"""The pad of a season's game.

A deal's result is what its game's rules make it. A renunci's has the number of the `seat` that
pays, and `was_false` if that is an accuser who was wrong.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.template.loader import select_template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.registry import CARD_GAMES
from games.rules import DealResult, Typed
from tournaments.core.actions import Refusal, confine_to
from tournaments.core.consent import Consent
from tournaments.records.seating import Seating
from tournaments.scoring.models import Deal
from tournaments.scoring.pad import Pad
from tournaments.scoring.services import steps

from .forms.pad import DealForm, RenunciForm
from .models import Game, Season, Seat
from .names import short_name
from .services.checks import check_open, refusing_the_impossible, stale
from .services.playing import reopened_state
from .services.previews import previewing
from .state.game import Placing, games_of, placings
from .state.rules import label_of, note_of
from .state.sheet import GameState, state_of


class GamePad(Pad):
    subject = "game"
    template = "seasons/pad.html"
    table_lookup = "sheet__game"
    obstacles = {
        "game-over": gettext_lazy("It arrived after the game had ended."),
        "game-stopped": gettext_lazy("It arrived after the game was abandoned or struck out."),
        "season-closed": gettext_lazy("It arrived after the season was closed."),
        "revoked": gettext_lazy("It came from a code or a link that has been revoked."),
    }

    competition: Season

    @cached_property
    def state(self) -> GameState:
        return state_of(games_of(self.competition).exclude(sheet=None).get(pk=self.table_id))

    @property
    def placings(self) -> list[Placing]:
        return placings(self.competition, self.state.game)

    @property
    def takes_records(self) -> bool:
        return self.state.game_key in CARD_GAMES

    @property
    def heading(self) -> str:
        return self.state.game.heading

    @property
    def list_url(self) -> str:
        return reverse("seasons:manage", args=[self.competition.slug])

    @property
    def last_words(self) -> str:
        parts = self.by_player(self.state.in_turn[-1])
        return ", ".join(f"{name} {part}".strip() for name, part in parts if part)

    @property
    def game_template(self) -> str:
        """Its own, or else the one that goes with its script."""
        names = [super().game_template, f"games/{self.script}.html"]
        return str(select_template(names).origin.template_name)

    @property
    def script(self) -> str:
        return self.state.rules.script

    def form(self, data: Any) -> DealForm:
        return DealForm(self.state, data)

    def for_script(self) -> dict[str, object]:
        state = self.state
        ids = {seat.number: seat.pk for seat in state.seats}
        return {
            "names": {seat.pk: short_name(seat, state.seats) for seat in state.seats},
            "totals": {seat.pk: seat.score for seat in state.seats},
            "seats": list(ids.values()),
            "out": {ids[seat]: deal for seat, deal in state.totals.last.out.items()},
            "dealt": ids.get(state.totals.last.dealer),
            "limit": state.limit,
            "length": state.length,
            "settings": state.rules.settings,
            "penalty": state.rules.penalty,
            "turns": [
                {
                    "dealer": ids[turn.dealer],
                    "resting": [ids[seat] for seat in turn.resting],
                    "note": note_of(turn),
                    "asks": {
                        name: [label_of(ask), ask.most, ask.is_shared, ask.each]
                        for name, ask in turn.asks.items()
                    },
                    "receivers": {ids[a]: ids[b] for a, b in turn.receivers.items()},
                }
                for turn in state.turns
            ],
        }

    def read(self, number: int, typed: Typed) -> DealResult:
        """`typed` names seats by id, which outlasts a change of seats."""
        picks = {name: self.seat_in(number, seat).number for name, seat in typed.picks.items()}
        counts = {}
        for name, by_seat in typed.counts.items():
            for seat in filter(by_seat.get, by_seat):
                self.seat_in(number, seat)
            counts[name] = {s.number: by_seat.get(s.pk) for s in self.state.playing(number)}
        by_number = Typed(counts, picks, typed.ticks)
        with refusing_the_impossible(self.state.seats):
            return self.state.rules.score(len(self.state.seats), number, by_number)

    def entry(self, fields: Mapping[str, str]) -> Deal:
        if "seen" not in fields:
            return super().entry(fields)
        form = RenunciForm(self.state, fields)
        typed = form.read()
        return self.renunci(form.deal_number, typed["seat"], typed["was_false"], typed["seen"])

    def renunci(self, number: int, seat_id: int, was_false: bool, seen: int) -> Deal:
        """It takes the place of the first in its deal that its author had not seen."""
        if not self.state.rules.penalty:
            raise stale()
        result = {"seat": self.seat_in(number, seat_id).number, "was_false": was_false}
        unseen = self.state.penalties_in(number)[seen:]
        penalty = unseen[0].penalty if unseen else steps.free_penalty(self, number)
        return Deal(number=number, penalty=penalty, result=result)

    def spell_fields(self, fields: Mapping[str, str]) -> str:
        seats = {str(seat.pk): seat for seat in self.state.seats} if self.exists else {}
        words = [
            f"{seats[seat]} {value}"
            for name, value in fields.items()
            if (seat := name.rpartition("_")[2]) in seats
        ]
        picks = {"queen": "Q♠", "chinchon": "★", "seat": _("Renunci")}
        words += [f"{picks[n]}: {seats[v]}" for n, v in fields.items() if n in picks and v in seats]
        return ", ".join(words) or "–"

    def by_player(self, deal: Deal) -> list[tuple[str, str]]:
        state = self.state
        parts = [(short_name(seat, state.seats), state.part(deal, seat)) for seat in state.seats]
        return [*parts, ("", state.remark(deal))] if state.rules.ticks else parts

    def number_for(self, extra: Deal) -> int | None:
        """A deal's number says who rests in it, so where anybody rests no deal can move."""
        state = self.state
        if state.play_has_stopped and extra.number >= state.next_number:
            return None
        if extra.penalty:
            return super().number_for(extra)
        number = None if state.has_rests else super().number_for(extra)
        if number and self._leaves_the_rest_right(number, extra.result):
            return number
        return state.next_number if self.fits(state.next_number, extra.result) else None

    def _leaves_the_rest_right(self, number: int, result: DealResult) -> bool:
        """Whether the deals that it would push back still fit."""
        results = [deal.result for deal in self.state.deals]
        results.insert(number - 1, result)
        misfits = self.state.rules.add_up(len(self.state.seats), results).misfits
        return len(misfits) <= len(self.state.totals.misfits)

    def checked(self, number: int, result: DealResult) -> DealResult:
        self.check_not_over(number)
        for seat, points in zip(self.state.seats, result["points"], strict=True):
            if points is not None:
                self.seat_in(number, seat.pk)
        if (before := self.state.before(number)).deals == number - 1:
            with refusing_the_impossible(self.state.seats):
                self.state.rules.check(before, result)
        return result

    def check_not_over(self, number: int) -> None:
        if (end := self.state.totals.ends_at) and number >= self.state.next_number:
            raise Refusal("game-over", _("The game ended with deal %(number)s.") % {"number": end})

    def seat_in(self, number: int, seat_id: int) -> Seat:
        """The seat, if it plays in that deal."""
        seat = next((seat for seat in self.state.seats if seat.pk == seat_id), None)
        if seat is None:
            raise stale()
        if seat not in self.state.playing(number):
            message = _("%(name)s rests in deal %(number)s, and so takes no points.")
            raise Refusal("resting", message % {"name": seat, "number": number})
        return seat

    def agree(self, earlier: DealResult, later: DealResult) -> bool:
        return all(was in (None, later[key]) for key, was in earlier.items() if key != "was_false")

    def _seating(self, number: int) -> Seating:
        if not self.takes_records:
            raise Deal.DoesNotExist
        seats = self.state.seats
        return Seating(
            self.state.game_key, list(map(str, seats)), number, [s.member_id for s in seats]
        )

    def check_may_change(self) -> None:
        check_open(self.competition)
        if self.state.game.state in (Game.State.ABANDONED, Game.State.VOID):
            message = _("This game has been abandoned or struck out.")
            advice = _("Resume it or bring it back first.")
            raise Refusal("game-stopped", f"{message} {advice}")
        if self.state.game.state != Game.State.FINISHED:  # Only then does it show in the standings.
            confine_to(self.state.sheet_id)

    def check_entry(self, entry: Deal) -> None:
        self.check_not_over(entry.number)
        if entry.penalty and entry.number > self.state.next_number:
            message = _("Deal %(number)s must be entered first.")
            raise Refusal("deal-missing", message % {"number": self.state.next_number})

    def added(self) -> None:
        self._store_totals()

    @contextmanager
    def changing(self, consent: Consent, notes: Sequence[str] = ()) -> Iterator[None]:
        ended_at, misfits = self.state.totals.ends_at, self.state.misfits
        with previewing(self.competition, self.actor, consent) as consequences:
            yield
            after = self._store_totals()
            message = _("This is removed too, and can be put back later: %(what)s.")
            called = self.state.penalties + [each for each in self.state.disputes if each.penalty]
            removed = [each for each in after.entered if each.state == Deal.State.REMOVED]
            lost = [each for each in called if each in removed and each.number > after.next_number]
            consequences += [*notes, *(message % {"what": self.state.spell(each)} for each in lost)]
            consequences += [each for each in after.misfits if each not in misfits]
            if after.totals.ends_at != ended_at:
                consequences.append(_ending(after))
                if after.game.state == Game.State.SUSPENDED:
                    consequences.append(_("The game is suspended until somebody resumes it."))

    def close_gap(self, removed: Deal) -> None:
        """The last deal leaves none. Renuncis that were called after it go with it."""
        if removed != self.state.deals[-1]:
            raise Refusal("not-the-last", _("Only the last deal can be taken back."))
        later = Deal.objects.filter(
            sheet=self.state.sheet_id, number__gt=removed.number, penalty__gt=0
        )
        later.exclude(state=Deal.State.VOID).update(state=Deal.State.REMOVED)

    def open_gap(self, deal: Deal) -> None:
        """The renuncis that were called before it stay with it."""
        if deal.number < self.state.next_number:
            displaced = Q(penalty=0) | Q(played_at__gt=deal.played_at)
            steps.renumber(self, Q(number__gt=deal.number) | Q(displaced, number=deal.number), +1)

    def facts(self, deal: Deal) -> dict[str, object]:
        facts = {"game": self.state.game, "number": deal.number, "points": self.state.figures(deal)}
        return {**facts, "name": self.state.payer(deal).member} if deal.penalty else facts

    def _store_totals(self) -> GameState:
        """The game ends itself at the limit, or reopens."""
        state = state_of(self.state.game)
        rules, end = state.rules, state.totals.last
        places = rules.places(end) if end.is_over else None
        deals = [deal.result for deal in state.counted]
        for seat, total in zip(state.seats, state.totals.now, strict=True):
            feats = rules.feats_in(end, deals, seat.number) if end.is_over else {}
            seat.score, seat.place = total, places[seat.number - 1] if places else None
            seat.feats = {key: figure for key, figure in feats.items() if figure > 0}
        Seat.objects.bulk_update(state.seats, ["score", "place", "feats"])
        game = state.game
        if state.play_has_stopped != (game.state == Game.State.FINISHED):
            stopped = state.play_has_stopped
            game.state = Game.State.FINISHED if stopped else reopened_state(self.competition, game)
            game.save(update_fields=["state"])
            confine_to(None)
        return state


def _ending(state: GameState) -> str:
    if (end := state.totals.ends_at) is None:
        return _("The game will not have reached its end, so it reopens.")
    message = _("The game will end with deal %(number)s.") % {"number": end}
    if spare := len(state.deals) - end:
        later = _("Later deals that stay on the sheet, but do not count: %(count)s.")
        message += " " + later % {"count": spare}
    return message
