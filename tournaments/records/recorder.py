"""Turns a referee's taps into the notation. The phone keeps the taps and knows no rules.

A tap is a seat number, a card's code, `transfer` or `take`. The same taps always give the same
record, however late the network delivers them. A tap that breaks a rule is written all the same:
a record says what happened.
"""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

import games
from games import DECK, Card, CorsDeal, CukasDeal, IllegalMove, Move, Status, Verb
from games.cukas.deal import beats

from .describe import summary
from .frames import card_by_card, picture

Advice = dict[str, object]


class CukasScribe:
    """The referee taps a player and then cards. What kind of move that is follows from the bout."""

    def __init__(self, deal: CukasDeal) -> None:
        self.deal = deal
        self.moves: list[Move] = []
        self.seat: int | None = None if deal.bout.table else deal.bout.opener
        self.transferring = False
        self.waiting: list[Card] = []
        """The attack card that the next card is to cover."""

    def tap(self, tap: str) -> None:
        bout = self.deal.bout
        if tap in Card.spellings:
            self._lay(self.seat or bout.defender, Card(tap))
            return
        self.waiting = []
        self.transferring = tap == Verb.TRANSFER and not self.transferring
        if tap == Verb.TAKE:
            self._write(Move(bout.defender, Verb.TAKE))
            self.seat = self.deal.bout.opener
        elif tap == Verb.TRANSFER:
            self.seat = bout.defender
        elif int(tap) in self.deal.seats:
            self.seat = int(tap)

    @property
    def prompt(self) -> str:
        if self.waiting:
            return _("Tap the card that covers it.")
        if self.seat == self.deal.bout.defender and len(self.deal.bout.uncovered) > 1:
            return _("Tap the attack card, then the card that covers it.")
        return _("Tap the player, then the card.")

    @property
    def gone(self) -> set[Card]:
        pack = self.deal.settled().pack
        playable = (card for seat in self.deal.seats for card in pack.possible(seat))
        return set(DECK).difference(playable, self.deal.bout.uncovered)

    def _lay(self, seat: int, card: Card) -> None:
        bout = self.deal.bout
        if self.transferring:
            self._write(Move(seat, Verb.TRANSFER, (card,)))
        elif seat == bout.defender and card in bout.uncovered:
            self.waiting = [card]
        elif seat == bout.defender and bout.uncovered:
            self._write(self._defence(seat, card))
        elif not bout.table or (bout.is_covered and seat == self.deal.settled().bout.opener):
            self._write(Move(seat, Verb.ATTACK, (card,)))
        else:
            self._write(Move(seat, Verb.ADD, (card,)))

    def _defence(self, seat: int, card: Card) -> Move:
        bout, trumps = self.deal.bout, self.deal.pack.turned.suit
        beaten = self.waiting or [other for other in bout.uncovered if beats(card, other, trumps)]
        if not beaten and card.rank == bout.uncovered[0].rank:
            return Move(seat, Verb.TRANSFER, (card,))
        # Unless the referee said which, a card covers the strongest one that it can.
        covered = max(
            beaten or bout.uncovered, key=lambda other: (other.suit is trumps, other.rank)
        )
        return Move(seat, Verb.BEAT, (covered, card))

    def _write(self, move: Move) -> None:
        self.waiting, self.transferring = [], False
        with suppress(IllegalMove):
            self.deal.play(move)
        last = self.moves[-1] if self.moves else None
        # More cards of the rank from the same hand are part of that attack or transfer.
        if (
            last
            and (move.seat, move.verb) == (last.seat, Verb.ADD)
            and last.verb in (Verb.ATTACK, Verb.TRANSFER)
            and move.cards[0].rank == last.cards[0].rank
        ):
            self.moves[-1] = last._replace(cards=last.cards + move.cards)
        else:
            self.moves.append(move)


class CorsScribe:
    """The referee taps the first leader, and from then on only cards."""

    transferring = False

    def __init__(self, deal: CorsDeal) -> None:
        self.deal = deal
        self.moves: list[Move] = []
        self.seat = deal.leader
        """Who leads the trick under way."""
        self.waiting: list[Card] = []
        """The cards of that trick."""

    def tap(self, tap: str) -> None:
        if tap in Card.spellings:
            self.waiting.append(Card(tap))
        elif tap.isdigit() and int(tap) in self.deal.seats:
            self.seat = int(tap)
        while self.seat and len(self.waiting) >= 4:
            trick, self.waiting = tuple(self.waiting[:4]), self.waiting[4:]
            self.moves.append(Move(self.seat, Verb.TRICK, trick))
            try:
                self.deal.play(self.moves[-1])
                self.seat = self.deal.leader
            except IllegalMove:
                self.seat = None

    @property
    def prompt(self) -> str:
        if self.seat:
            return _("Tap each card as it is played.")
        return _("Tap the player who leads this trick.")

    @property
    def gone(self) -> set[Card]:
        return {card for seat in self.deal.playing for card in self.deal.taken(seat)}


def transcribe(text: str, taps: Sequence[str]) -> Advice:
    """The text with the taps written under it, its verdict, and what the phone should show."""
    text = text.rstrip() + "\n"
    verdict = games.check(text)
    if (fault := verdict.fault) and (fault.rule, fault.facts) == (
        "missing-header",
        {"key": "trump"},
    ):
        for position, tap in enumerate(taps):
            if tap in Card.spellings:
                return transcribe(f"{text}trump: {tap}\n", taps[position + 1 :])
        return {"text": text, "status": Status.INCOMPLETE, "message": _("Tap the turned card.")}
    if not isinstance(verdict.record, games.Record):
        return {"text": text, "status": verdict.status, "message": summary(verdict)}
    scribe = _scribe_for(verdict.record)
    for tap in taps:
        scribe.tap(tap)
    text += "".join(f"{move}\n" for move in scribe.moves)
    frame = picture(scribe.deal)
    return {
        "text": text,
        "seat": scribe.seat,
        "transferring": scribe.transferring,
        "notes": [seat["note"] for seat in frame["seats"]],
        "turned": frame.get("turned"),
        "pairs": frame.get("pairs", []),
        "waiting": [card.code for card in scribe.waiting],
        "gone": sorted(card.code for card in scribe.gone),
        **_judgement(text, scribe),
    }


def _scribe_for(record: games.Record) -> CukasScribe | CorsScribe:
    deal = record.start()
    for move in record.moves:
        with suppress(IllegalMove):
            deal.play(move)
    if isinstance(deal, CukasDeal):
        return CukasScribe(deal)
    assert isinstance(deal, CorsDeal)
    return CorsScribe(deal)


def _judgement(text: str, scribe: CukasScribe | CorsScribe) -> Advice:
    verdict = games.check(text)
    if verdict.status is not Status.INCOMPLETE:
        return {"status": verdict.status, "message": summary(verdict)}
    if isinstance(scribe, CorsScribe) and scribe.seat:
        try:
            for move in card_by_card(scribe.deal, scribe.seat, scribe.waiting):
                scribe.deal.play(move)
        except IllegalMove as fault:
            return {"status": Status.ILLEGAL, "message": fault.message(_)}
    return {"status": verdict.status, "message": scribe.prompt}
