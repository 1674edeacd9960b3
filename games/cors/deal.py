"""One deal of Cors."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from games.cards import DECK, SUITS, Card, Suit
from games.cors import game
from games.deal import Deal
from games.faults import Fact, IllegalMove
from games.moves import Move, Verb

TRICKS = 13
OPENING_CARD = Card("2C")
QUEEN = Card("QS")
HEARTS = SUITS[Suit.HEARTS]
PENALTY_CARDS = HEARTS | {QUEEN}


class Trick(NamedTuple):
    leader: int
    cards: tuple[Card, ...]
    winner: int


def winning_position(cards: Sequence[Card]) -> int:
    """The highest card of the suit led wins. The leader's position is 0."""
    best = cards[0]
    for card in cards:
        if card.suit is best.suit and card.rank > best.rank:
            best = card
    return cards.index(best)


class CorsDeal(Deal):
    """A deal, from its four `hand` moves and the passes, or from its tricks alone.

    Without `hand` moves a player is only known to hold what `foresee` has been shown.
    The outcome is the points of each seat.
    """

    PLAYERS = range(4, 8)
    VERBS = (Verb.TRICK, Verb.PLAY, Verb.HAND, Verb.PASS)

    def __init__(self, players: Sequence[str], number: int = 1) -> None:
        super().__init__(players)
        if number < 1:
            raise ValueError("The first deal is 1.")
        self.number = number
        self.playing = playing = game.playing_seats(len(players), number)
        self.turns = {seat: playing[at:] + playing[:at] for at, seat in enumerate(playing)}
        """For each leader, the seats in the order in which they play."""
        self.hands: dict[int, set[Card]] = {seat: set() for seat in playing}
        """The cards that each seat is known to hold."""
        self.dealt: set[int] = set()
        """The seats whose hands were given."""
        self.passes: dict[int, tuple[Card, ...]] = {}
        self.tricks: list[Trick] = []
        self.table: tuple[Card, ...] = ()
        """The cards of the trick under way."""
        self.leader: int | None = None
        """Who leads that trick. Not known until it is known who holds 2♣."""
        self.played: set[Card] = set()
        self._foreseen: list[tuple[Card, ...]] = []

    def foresee(self, moves: Iterable[Move]) -> None:
        """Before play, learn the hands from the tricks to come.

        A repeated card or a wrong leader is more likely a slip of the pen, so the tricks from
        there on prove nothing.
        """
        seen: set[Card] = set()
        leader = None
        for seat, verb, cards in moves:
            count = len(seen)
            seen.update(cards)
            slip = len(seen) != count + len(cards) or seat != (leader or seat)
            if slip or verb is not Verb.TRICK or seat not in self.turns:
                return
            turns = self.turns[seat]
            for player, card in zip(turns, cards, strict=False):
                self.hands[player].add(card)
            self._foreseen.append(cards)
            leader = turns[winning_position(cards)]

    def play(self, move: Move) -> None:
        self._require_well_formed(move)
        seat, verb, cards = move
        if seat not in self.turns:
            raise self._illegal("seat-resting", seat)
        if len(self.tricks) == TRICKS:
            raise self._illegal("deal-over", seat)
        if verb is Verb.HAND:
            self._deal_hand(seat, cards)
            self.moves.append(move)
        elif verb is Verb.PASS:
            self._pass(seat, cards)
            self.moves.append(move)
        else:
            self._play_cards(seat, cards)

    def legal_moves(self) -> list[Move]:
        """The passes, or single cards to `play`. None while only some of the hands are given."""
        if len(self.tricks) == TRICKS or 0 < len(self.dealt) < len(self.playing):
            return []
        if passing := self._still_to_pass():
            hands = [(seat, sorted(self.hands[seat])) for seat in passing]
            return [
                Move(s, Verb.PASS, three) for s, hand in hands for three in combinations(hand, 3)
            ]
        seats = [self.turn] if self.turn else self.playing
        return [Move(seat, Verb.PLAY, (card,)) for seat in seats for card in self._playable(seat)]

    def outcome(self) -> tuple[int, ...] | None:
        if len(self.tricks) < TRICKS:
            return None
        hearts = dict.fromkeys(self.playing, 0)
        for trick in self.tricks:
            hearts[trick.winner] += len(HEARTS.intersection(trick.cards))
        queen = next(trick.winner for trick in self.tricks if QUEEN in trick.cards)
        return game.deal_points(len(self.players), hearts, queen)

    @property
    def turn(self) -> int | None:
        """Who plays the next card, where that is known."""
        return self.turns[self.leader][len(self.table)] if self.leader else None

    # Hands and passes

    def _deal_hand(self, seat: int, cards: tuple[Card, ...]) -> None:
        if seat in self.dealt:
            raise self._illegal("hand-repeated", seat)
        if self.played:
            raise self._illegal("hand-too-late", seat)
        for hand in self.hands.values():
            if twice := hand.intersection(cards):
                raise self._illegal("card-repeated", seat, card=min(twice))
        self.hands[seat] = set(cards)
        self.dealt.add(seat)
        self._find_first_leader()

    def _pass(self, seat: int, cards: tuple[Card, ...]) -> None:
        receivers = game.pass_receivers(len(self.players), self.number)
        if not receivers:
            raise self._illegal("no-pass", seat, deal=self.number)
        self._check_all_dealt(seat)
        if seat in self.passes:
            raise self._illegal("pass-repeated", seat)
        for card in cards:
            if card not in self.hands[seat]:
                raise self._illegal("card-not-held", seat, card=card)
        self.hands[seat].difference_update(cards)
        self.passes[seat] = cards
        # Nobody picks up before all have passed, so a card cannot be passed on.
        if len(self.passes) == len(self.playing):
            for giver, receiver in receivers.items():
                self.hands[receiver].update(self.passes[giver])
            self._find_first_leader()

    def _still_to_pass(self) -> list[int]:
        if not self.dealt or game.pass_direction(self.number) is game.Pass.NONE:
            return []
        return [seat for seat in self.playing if seat not in self.passes]

    def _find_first_leader(self) -> None:
        if len(self.dealt) == len(self.playing) and not self._still_to_pass():
            self.leader = next(seat for seat, hand in self.hands.items() if OPENING_CARD in hand)

    def _check_all_dealt(self, seat: int) -> None:
        if missing := [self.name(other) for other in self.playing if other not in self.dealt]:
            raise self._illegal("hands-missing", seat, missing=", ".join(missing))

    # Tricks

    def _play_cards(self, seat: int, cards: tuple[Card, ...]) -> None:
        """Add a whole trick, or one card, to the table."""
        if self.table or seat != self.leader:
            self._check_turn(seat, cards)
        leader = self.leader or seat
        turns, hands, table = self.turns[leader], self.hands, self.table + cards
        if not self.played.isdisjoint(cards):
            raise self._illegal("card-repeated", seat, card=min(self.played.intersection(cards)))
        plays = list(zip(turns[len(self.table) :], cards, strict=False))
        led = table[0]
        for player, card in plays:
            # Following suit with a card known to be held is always legal, and by far the commonest.
            if card.suit is not led.suit or card is led or card not in hands[player]:
                self._check_card(player, card, led)
        for player, card in plays:
            hands[player].discard(card)
        self.played.update(cards)
        if len(table) < len(turns):
            self.leader, self.table = leader, table
        else:
            self.leader, self.table = turns[winning_position(table)], ()
            self.tricks.append(Trick(leader, table, self.leader))
            self.moves.append(Move(leader, Verb.TRICK, table))

    def _check_turn(self, seat: int, cards: tuple[Card, ...]) -> None:
        trick = len(self.tricks) + 1
        if self.table:
            if seat != self.turn or len(cards) > 1:
                raise self._illegal("out-of-turn", seat, trick=trick)
        elif self.leader:
            raise self._illegal("wrong-leader", seat, trick=trick, leader=self.name(self.leader))
        elif self.dealt:
            self._check_all_dealt(seat)
            missing = ", ".join(map(self.name, self._still_to_pass()))
            raise self._illegal("passes-missing", seat, missing=missing)

    def _check_card(self, seat: int, card: Card, led: Card) -> None:
        """Judge a card on a trick led with `led`, which is the card itself for the leader."""
        hand = self.hands[seat]
        if card not in hand and (self.dealt or any(card in held for held in self.hands.values())):
            raise self._illegal("card-not-held", seat, card=card)
        if card is led:
            if not self.tricks and card is not OPENING_CARD:
                raise self._illegal("not-two-of-clubs", seat, card=card)
            # Ours: a hand of hearts alone may lead one.
            if card in HEARTS and PENALTY_CARDS.isdisjoint(self.played) and hand - HEARTS:
                raise self._held_better("hearts-unbroken", seat, card, hand - HEARTS)
        elif card.suit is not led.suit and not SUITS[led.suit].isdisjoint(hand):
            raise self._held_better("revoke", seat, card, hand & SUITS[led.suit], lead=led.suit)
        # Ours: a hand with nothing else may play points on the first trick.
        elif not self.tricks and card in PENALTY_CARDS and hand - PENALTY_CARDS:
            raise self._held_better("first-trick-points", seat, card, hand - PENALTY_CARDS)

    def _held_better(
        self, rule: str, seat: int, card: Card, better: set[Card], **facts: Fact
    ) -> IllegalMove:
        """The fault of a player who held a legal card, with the trick that proves it."""
        facts |= {"trick": len(self.tricks) + 1, "card": card, "held": min(better)}
        for later, cards in enumerate(self._foreseen, 1):
            if proof := better.intersection(cards):
                facts |= {"held": proof.pop(), "later": later}
                break
        return self._illegal(rule, seat, **facts)

    def _playable(self, seat: int) -> list[Card]:
        playable = []
        for card in sorted(self.hands[seat]) if self.dealt else DECK:
            if card not in self.played:
                try:
                    self._check_card(seat, card, self.table[0] if self.table else card)
                except IllegalMove:
                    continue
                playable.append(card)
        return playable
