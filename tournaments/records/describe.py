"""Verdicts and moves in the reader's language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import CukasRecord, Move, Sheet, Status, Verb, Verdict
from games.notation import MAX_RECORD_LINES

STATUS_LABELS = {
    Status.VALID: gettext_lazy("Valid"),
    Status.INCOMPLETE: gettext_lazy("Incomplete"),
    Status.ILLEGAL: gettext_lazy("Illegal"),
    Status.UNREADABLE: gettext_lazy("Unreadable"),
}

_CAPTIONS = {
    Verb.ATTACK: gettext_lazy("%(name)s attacks: %(cards)s"),
    Verb.TRANSFER: gettext_lazy("%(name)s transfers: %(cards)s"),
    Verb.BEAT: gettext_lazy("%(name)s covers: %(cards)s"),
    Verb.ADD: gettext_lazy("%(name)s throws in: %(cards)s"),
    Verb.TAKE: gettext_lazy("%(name)s takes the cards"),
    Verb.HAND: gettext_lazy("%(name)s is dealt a hand"),
    Verb.PASS: gettext_lazy("%(name)s passes: %(cards)s"),
    Verb.PLAY: gettext_lazy("%(name)s plays: %(cards)s"),
}


def summary(verdict: Verdict) -> str:
    """The result, or what is wrong, in a sentence or two."""
    record, outcome, fault = verdict.record, verdict.outcome, verdict.fault
    if fault:
        return _("Line %(line)s: %(message)s") % {"line": fault.line, "message": fault.message(_)}
    if isinstance(record, Sheet):
        return _sheet_summary(record, verdict)
    if not record or not outcome:
        return _("The deal is legal so far, but it is not finished.")
    if isinstance(record, CukasRecord):
        *out, loser = (record.players[seat - 1] for seat in outcome)
        facts = {"names": ", ".join(out), "loser": loser}
        return _("%(loser)s loses. Order of going out: %(names)s.") % facts
    return _("Points: %(points)s.") % {"points": scores(record.players, outcome)}


def _sheet_summary(sheet: Sheet, verdict: Verdict) -> str:
    if not verdict.outcome or not verdict.places:
        totals = scores(sheet.players, sheet.replay().totals)
        return _("The sheet is right so far, but the game is not over. Totals: %(points)s.") % {
            "points": totals
        }
    ranked = sorted(zip(verdict.places, sheet.players, verdict.outcome, strict=True))
    places = ", ".join(f"{place}. {name} ({total})" for place, name, total in ranked)
    return _("Places and totals: %(places)s.") % {"places": places}


def scores(players: Sequence[str], points: Iterable[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(players, points, strict=True))


def caption(move: Move, name: str) -> str:
    cards = [str(card) for card in move.cards]
    if move.verb is Verb.BEAT:
        cards = [f"{card} ← {cover}" for card, cover in zip(cards[::2], cards[1::2], strict=True)]
    return _CAPTIONS[move.verb] % {"name": name, "cards": ", ".join(cards)}


@dataclass(frozen=True)
class Report:
    """A verdict with the lines that it is about, for `records/verdict.html`."""

    verdict: Verdict
    source: Sequence[str] = ()
    """The lines of the text, at least as far as the record's last."""

    @property
    def label(self) -> str:
        return str(STATUS_LABELS[self.verdict.status])

    @property
    def tone(self) -> str:
        return "error" if self.verdict.fault else "success" if self.verdict.outcome else ""

    @property
    def summary(self) -> str:
        return summary(self.verdict)

    @property
    def lines(self) -> list[tuple[int, str]]:
        first = self.verdict.line
        lines = enumerate(self.source[first - 1 : first + MAX_RECORD_LINES], first)
        return [(number, line) for number, line in lines if line.strip()]


@dataclass(frozen=True)
class Batch:
    """The verdict on a text as a whole, which may hold several records."""

    reports: Sequence[Report]
    has_more: bool  # Whether the text goes on with records that were not checked.

    @property
    def worst(self) -> Report:
        """The first with a fault, else the first that is unfinished, else the first."""
        return min(
            self.reports, key=lambda each: (not each.verdict.fault, bool(each.verdict.outcome))
        )

    @property
    def tone(self) -> str:
        return "" if self.has_more and self.worst.tone == "success" else self.worst.tone

    @property
    def counts(self) -> list[tuple[str, int]]:
        """How many have each verdict, the bad ones first."""
        found = Counter(report.verdict.status for report in self.reports)
        return [(str(STATUS_LABELS[s]), found[s]) for s in reversed(STATUS_LABELS) if found[s]]
