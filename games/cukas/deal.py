"""One deal of Cūkas. Numbers such as (8d) cite the organisers' rules."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self

from games.cards import Card, Suit
from games.cukas.hands import Pack
from games.deal import Deal
from games.moves import Move, Verb

MAX_ATTACK = 6


def beats(cover: Card, card: Card, trumps: Suit) -> bool:
    """A higher card of the same suit does, and so does any trump on another suit (2, 8)."""
    return cover.rank > card.rank if cover.suit is card.suit else cover.suit is trumps


def transfer_fault(card: Card, attack_rank: int, has_covered: bool) -> str | None:
    """(8b)"""
    if has_covered:
        return "transfer-after-beat"
    return "transfer-other-rank" if card.rank != attack_rank else None


def limit_fault(covered: int, uncovered: int, held: int) -> str | None:
    """(8d), for a table as it would be, and the hand of whoever would then defend."""
    if covered + uncovered > MAX_ATTACK:
        return "more-than-six"
    return "more-than-hand" if uncovered > held else None


@dataclass(slots=True)
class Bout:
    """One attack and its defence."""

    opener: int
    defender: int
    table: dict[Card, Card | None] = field(default_factory=dict)
    """Each attack card, with the card that covers it."""
    emptied: list[int] = field(default_factory=list)
    """The seats that have laid their last card, in that order."""

    @property
    def uncovered(self) -> list[Card]:
        return [card for card, cover in self.table.items() if cover is None]

    @property
    def cards(self) -> list[Card]:
        return [*self.table, *filter(None, self.table.values())]

    @property
    def is_covered(self) -> bool:
        return bool(self.table) and None not in self.table.values()


class CukasDeal(Deal):
    """A deal, from the turned card alone or from the whole deck, top card first.

    Its outcome is the seats in order of going out, the loser last.
    """

    PLAYERS = range(2, 8)
    VERBS = (Verb.ATTACK, Verb.TRANSFER, Verb.BEAT, Verb.ADD, Verb.TAKE)

    def __init__(self, players: Sequence[str], dealer: int, known: Card | Sequence[Card]) -> None:
        super().__init__(players)
        if dealer not in self.seats:
            raise ValueError("The dealer sits at the table.")
        self.dealer = dealer
        # Ours: dealing starts left of the dealer. That player also opens (5).
        order = self._clockwise_from(dealer + 1)
        self.pack = Pack.dealt(order, known)
        self.bout = Bout(opener=order[0], defender=order[1])
        self.out: list[int] = []
        """The seats that went out in earlier bouts."""

    def play(self, move: Move) -> None:
        self._require_well_formed(move)
        # An attack on a fully covered table ends the bout before it.
        deal = self.settled() if move.verb is Verb.ATTACK else self
        deal._check(move)
        self.pack, self.bout, self.out = deal.pack, deal.bout, deal.out
        self._apply(move)
        self.moves.append(move)

    def legal_moves(self) -> list[Move]:
        """Cards are covered and thrown in one at a time here, though `play` takes several."""
        return list(self.settled()._attacks()) + list(self._answers())

    def outcome(self) -> tuple[int, ...] | None:
        deal = self.settled()
        holders = deal._holders()
        if deal.pack.stock or len(holders) > 1:
            return None
        # When the last cards all go in one bout, its defender lays the very last, and loses (10).
        return (*deal.out, *deal.bout.emptied, *holders)

    def settled(self) -> Self:
        """The deal as it stands if nobody throws in: a fully covered bout is discarded."""
        if not self.bout.is_covered:
            return self
        deal = copy.copy(self)
        deal.pack = self.pack.copy()
        deal._end_bout(next_opener=self.bout.defender)
        return deal

    # The rules

    def _check(self, move: Move) -> None:
        seat, verb, cards = move
        bout = self.bout
        if not bout.table and len(self.out) >= len(self.seats) - 1:
            raise self._illegal("deal-over", seat)
        if verb is Verb.ATTACK:
            self._check_attack(seat, cards)
        elif not bout.table:
            raise self._illegal("no-attack", seat, opener=self.name(bout.opener))
        elif verb is Verb.ADD:
            self._check_throw_in(seat, cards)
        elif seat != bout.defender:
            raise self._illegal("not-defender", seat, defender=self.name(bout.defender))
        elif verb is Verb.BEAT:
            self._check_covers(seat, cards)
        elif verb is Verb.TRANSFER:
            self._check_transfer(seat, cards)
        elif bout.is_covered:
            raise self._illegal("take-nothing", seat)  # Ours

    def _check_attack(self, seat: int, cards: Sequence[Card]) -> None:
        """(6)"""
        bout = self.bout
        if bout.table:
            raise self._illegal("attack-on-open-table", seat, card=bout.uncovered[0])
        if seat != bout.opener:
            raise self._illegal("attack-out-of-turn", seat, opener=self.name(bout.opener))
        if any(card.rank != cards[0].rank for card in cards):
            raise self._illegal("mixed-ranks", seat)
        self._check_held(seat, cards)
        self._check_limits(seat, len(cards), bout.defender)

    def _check_covers(self, seat: int, pairs: Sequence[Card]) -> None:
        """(8). Ours: in any order."""
        uncovered, turned = self.bout.uncovered, self.pack.turned
        for card, cover in zip(pairs[::2], pairs[1::2], strict=True):
            if card not in uncovered:
                raise self._illegal("card-not-on-table", seat, card=card)
            if not beats(cover, card, turned.suit):
                raise self._illegal("cover-too-weak", seat, card=card, cover=cover, trump=turned)
        self._check_held(seat, pairs[1::2])

    def _check_transfer(self, seat: int, cards: Sequence[Card]) -> None:
        """(8b). Ours: several cards may go at once, and the attack may return to the opener."""
        table = self.bout.table
        for card in cards:
            if fault := transfer_fault(card, next(iter(table)).rank, any(table.values())):
                raise self._illegal(fault, seat, card=card)
        defender = self._holder_from(seat + 1)
        if defender == seat:
            raise self._illegal("transfer-to-nobody", seat)  # Ours
        self._check_held(seat, cards)
        self._check_limits(seat, len(cards), defender)

    def _check_throw_in(self, seat: int, cards: Sequence[Card]) -> None:
        """(8c). Ours: a record does not show who declined, so the right of way is not checked."""
        if seat == self.bout.defender:
            raise self._illegal("add-by-defender", seat)
        ranks = {card.rank for card in self.bout.cards}
        for card in cards:
            if card.rank not in ranks:
                raise self._illegal("add-other-rank", seat, card=card)
        self._check_held(seat, cards)
        self._check_limits(seat, len(cards), self.bout.defender)

    def _check_limits(self, seat: int, more: int, defender: int) -> None:
        uncovered, held = len(self.bout.uncovered) + more, len(self.pack.hands[defender])
        if fault := limit_fault(len(self.bout.table) + more - uncovered, uncovered, held):
            raise self._illegal(
                fault, seat, defender=self.name(defender), uncovered=uncovered, held=held
            )

    def _check_held(self, seat: int, cards: Sequence[Card]) -> None:
        if objection := self.pack.objection(seat, cards):
            rule, card = objection
            raise self._illegal(rule, seat, card=card)

    # What a legal move does

    def _apply(self, move: Move) -> None:
        seat, verb, cards = move
        bout = self.bout
        if verb is Verb.TAKE:
            self.pack.hands[seat].known.update(bout.cards)  # (8a)
            self._end_bout(next_opener=seat + 1)
            return
        if verb is Verb.BEAT:
            bout.table.update(zip(cards[::2], cards[1::2], strict=True))
            cards = cards[1::2]
        else:
            bout.table.update(dict.fromkeys(cards))
        self.pack.lay(seat, cards)
        if not self.pack.hands[seat]:
            bout.emptied.append(seat)
        if verb is Verb.TRANSFER:
            bout.defender = self._holder_from(seat + 1)

    def _end_bout(self, next_opener: int) -> None:
        bout = self.bout
        if self.pack.stock:
            # The final defender draws last (9); ours: even when that is the opener.
            for seat in self._clockwise_from(bout.opener):
                if seat != bout.defender:
                    self.pack.draw(seat)
            self.pack.draw(bout.defender)
        # Ours: those who go out in one bout rank in the order in which they laid their last card.
        self.out = self.out + [seat for seat in bout.emptied if not self.pack.hands[seat]]
        opener = self._holder_from(next_opener)
        self.bout = Bout(opener, defender=self._holder_from(opener + 1))

    # The moves on offer

    def _attacks(self) -> Iterator[Move]:
        opener, defender = self.bout.opener, self.bout.defender
        if not self.bout.table and len(self._holders()) > 1:
            for cards in _sets_of_one_rank(self.pack.possible(opener), self._room(defender)):
                if not self.pack.objection(opener, cards):
                    yield Move(opener, Verb.ATTACK, cards)

    def _answers(self) -> Iterator[Move]:
        bout, pack, defender = self.bout, self.pack, self.bout.defender
        ranks = {card.rank for card in bout.cards}
        if self._room(defender):
            for seat in self.seats:
                if seat != defender:
                    matching = (card for card in pack.possible(seat) if card.rank in ranks)
                    yield from (Move(seat, Verb.ADD, (card,)) for card in matching)
        if not bout.uncovered:
            return
        held = pack.possible(defender)
        for card in bout.uncovered:
            covers = (cover for cover in held if beats(cover, card, pack.turned.suit))
            yield from (Move(defender, Verb.BEAT, (card, cover)) for cover in covers)
        following = self._holder_from(defender + 1)
        if following != defender and not any(bout.table.values()):
            same_rank = [card for card in held if card.rank in ranks]
            for cards in _sets_of_one_rank(same_rank, self._room(following)):
                if not pack.objection(defender, cards):
                    yield Move(defender, Verb.TRANSFER, cards)
        yield Move(defender, Verb.TAKE)

    def _room(self, defender: int) -> int:
        """How many more attack cards the bout can have (8d)."""
        by_hand = len(self.pack.hands[defender]) - len(self.bout.uncovered)
        return min(MAX_ATTACK - len(self.bout.table), by_hand)

    # Round the table

    def _clockwise_from(self, seat: int) -> list[int]:
        return [*self.seats[seat - 1 :], *self.seats[: seat - 1]]

    def _holders(self) -> list[int]:
        return [seat for seat, hand in self.pack.hands.items() if hand]

    def _holder_from(self, seat: int) -> int:
        """The first seat with cards from this one on. Ours: players without cards are skipped."""
        order = self._clockwise_from(seat)
        return next((other for other in order if self.pack.hands[other]), order[0])


def _sets_of_one_rank(cards: Sequence[Card], most: int) -> Iterator[tuple[Card, ...]]:
    for rank in sorted({card.rank for card in cards}):
        alike = [card for card in cards if card.rank == rank]
        for size in range(1, min(most, len(alike)) + 1):
            yield from combinations(alike, size)
