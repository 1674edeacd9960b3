"""One deal of Cors. Sets of cards are the bits of an integer: see `games.cards.bits`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from games.cards import DECK, Card, Suit, bits, cards_in
from games.cors import game
from games.deal import Deal
from games.faults import Fact, IllegalMove
from games.moves import Move, Verb

TRICKS = 13
OPENING_CARD = Card("2C")
QUEEN = Card("QS")

ALL = bits(DECK)
SUITS = {suit: bits(card for card in DECK if card.suit is suit) for suit in Suit}
HEARTS = SUITS[Suit.HEARTS]
POINTS = HEARTS | QUEEN.bit

_TRICK, _HAND, _PASS = Verb.TRICK, Verb.HAND, Verb.PASS  # An enum's attributes are slow to reach.


@lru_cache
def _seating(players: int, number: int) -> tuple[tuple[int, ...], dict[int, int], dict[int, int]]:
    """The four who play, who is on the left of each, and who gets whose pass."""
    playing = game.playing_seats(players, number)
    left = dict(zip(playing, playing[1:] + playing[:1], strict=True))
    return playing, left, game.pass_receivers(players, number)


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
        self.playing, self.left, self.receivers = _seating(len(players), number)
        self.passes: dict[int, tuple[Card, ...]] = {}
        self.leader: int | None = None
        """Who leads the trick under way. Not known until it is known who holds 2♣."""
        self.table: tuple[Card, ...] = ()
        """The cards of that trick."""
        self.hands_given = False
        self._hands = dict.fromkeys(self.playing, 0)  # With the cards since played.
        self._taken = self._hands.copy()
        self._unplayed = ALL
        self._foreseen: list[tuple[Card, ...]] = []
        self._passing: dict[int, int] = {}  # The receivers, once all four hands are given.

    def foresee(self, moves: Iterable[Move]) -> None:
        """Before play, learn the hands from the tricks to come.

        A repeated card or a wrong leader is more likely a slip of the pen, so the tricks from
        there on prove nothing.
        """
        hands, left, seen, leader = self._hands, self.left, 0, None
        for seat, verb, cards in moves:
            if verb is not _TRICK or seat not in hands or seat != (leader or seat):
                break
            best, second, third, fourth = cards
            trick = best.bit | second.bit | third.bit | fourth.bit
            if trick & seen or trick.bit_count() < 4:
                break
            seen |= trick
            leader = seat
            for card in cards:
                hands[seat] |= card.bit
                if card.suit is best.suit and card.rank > best.rank:
                    best, leader = card, seat
                seat = left[seat]
            self._foreseen.append(cards)

    def play(self, move: Move) -> None:
        seat, verb, cards = move
        # A whole trick from the right leader is by far the commonest move, so it goes first.
        if verb is _TRICK and seat == self.leader and len(cards) == 4 and not self.table:
            self._play_trick(move)
            return
        self._require_well_formed(move)
        if seat not in self.playing:
            raise self._illegal("seat-resting", seat)
        if not self._unplayed:
            raise self._illegal("deal-over", seat)
        if verb is _HAND:
            self._give_hand(seat, cards)
            self.moves.append(move)
        elif verb is _PASS:
            self._pass(seat, cards)
            self.moves.append(move)
        else:
            self._check_turn(seat, cards)
            self._play_trick(Move(self.leader or seat, _TRICK, self.table + cards))

    def legal_moves(self) -> list[Move]:
        """The passes, or single cards to `play`. None while only some of the hands are given."""
        if not self._unplayed or (self.hands_given and self._without_hand()):
            return []
        if passing := self._still_to_pass():
            threes = {seat: combinations(self.hand(seat), 3) for seat in passing}
            return [Move(seat, _PASS, three) for seat in passing for three in threes[seat]]
        seats = [self.turn] if self.turn else self.playing
        return [Move(seat, Verb.PLAY, (card,)) for seat in seats for card in self._playable(seat)]

    def outcome(self) -> tuple[int, ...] | None:
        if self._unplayed:
            return None
        hearts = {}
        for seat, taken in self._taken.items():
            hearts[seat] = (taken & HEARTS).bit_count()
            if taken & QUEEN.bit:
                queen = seat
        return game.deal_points(len(self.players), hearts, queen)

    @property
    def turn(self) -> int | None:
        """Who plays the next card, where that is known."""
        if not self.leader or not self._unplayed:
            return None
        return self.playing[(self.playing.index(self.leader) + len(self.table)) % 4]

    @property
    def trick_number(self) -> int:
        """Which trick is under way, from 1."""
        return TRICKS - self._unplayed.bit_count() // 4 + 1

    def hand(self, seat: int) -> list[Card]:
        """The cards that the seat is known to hold now."""
        return cards_in(self._hands.get(seat, 0) & self._unplayed & ~bits(self.table))

    def taken(self, seat: int) -> list[Card]:
        """The cards in the tricks that the seat has won."""
        return cards_in(self._taken.get(seat, 0))

    def points_taken(self, seat: int) -> int:
        """What those cards cost, unless the seat goes on to take all 26."""
        taken = self._taken.get(seat, 0)
        return (taken & HEARTS).bit_count() + (game.QUEEN_POINTS if taken & QUEEN.bit else 0)

    # Hands and passes

    def _give_hand(self, seat: int, cards: tuple[Card, ...]) -> None:
        if self.hands_given and self._hands[seat]:
            raise self._illegal("hand-repeated", seat)
        if self.leader:
            raise self._illegal("hand-too-late", seat)
        hand = bits(cards)
        if twice := hand & sum(self._hands.values()):
            raise self._illegal("card-repeated", seat, card=cards_in(twice)[0])
        self._hands[seat] = hand
        self.hands_given = True
        if all(self._hands.values()):
            self._passing = self.receivers
            self._pick_up_passes()

    def _pass(self, seat: int, cards: tuple[Card, ...]) -> None:
        if not self._passing:
            if not self.receivers:
                raise self._illegal("no-pass", seat, deal=self.number)
            raise self._illegal("hands-missing", seat, missing=self._names(self._without_hand()))
        if seat in self.passes:
            raise self._illegal("pass-repeated", seat)
        passed = bits(cards)
        if foreign := passed & ~self._hands[seat]:
            raise self._illegal("card-not-held", seat, card=cards_in(foreign)[0])
        self._hands[seat] ^= passed
        self.passes[seat] = cards
        self._pick_up_passes()

    def _pick_up_passes(self) -> None:
        """Nobody picks up before all have passed, so a card cannot be passed on."""
        if len(self.passes) == len(self._passing):
            for giver, receiver in self._passing.items():
                self._hands[receiver] |= bits(self.passes[giver])
            for seat, hand in self._hands.items():
                if hand & OPENING_CARD.bit:
                    self.leader = seat

    def _without_hand(self) -> list[int]:
        return [seat for seat in self.playing if not (self.hands_given and self._hands[seat])]

    def _still_to_pass(self) -> list[int]:
        return [seat for seat in self._passing if seat not in self.passes]

    def _names(self, seats: Iterable[int]) -> str:
        return ", ".join(map(self.name, seats))

    # Tricks

    def _check_turn(self, seat: int, cards: tuple[Card, ...]) -> None:
        if self.table:
            if seat != self.turn or len(cards) > 1:
                raise self._illegal("out-of-turn", seat, trick=self.trick_number)
        elif self.leader:
            if seat != self.leader:
                leader = self.name(self.leader)
                raise self._illegal("wrong-leader", seat, trick=self.trick_number, leader=leader)
        elif self._passing:
            raise self._illegal("passes-missing", seat, missing=self._names(self._still_to_pass()))
        elif self.hands_given:
            raise self._illegal("hands-missing", seat, missing=self._names(self._without_hand()))

    def _play_trick(self, trick: Move) -> None:
        """Put a trick on the table as far as it goes, and gather it if it is whole."""
        leader, _, cards = trick
        winner, unplayed = self._judge_trick(leader, cards)
        if len(cards) < 4:
            self.leader, self.table = leader, cards
        else:
            self._taken[winner] |= self._unplayed ^ unplayed
            self.leader, self.table, self._unplayed = winner, (), unplayed
            self.moves.append(trick)

    def _judge_trick(self, leader: int, cards: tuple[Card, ...]) -> tuple[int, int]:
        """Who wins it, with the highest card of the suit led, and the cards still unplayed."""
        hands, unplayed, left = self._hands, self._unplayed, self.left
        seat = winner = leader
        best = cards[0]
        suit = best.suit
        for card in cards:
            bit, hand = card.bit, hands[seat] & unplayed
            if not bit & hand:
                self._check_unseen(seat, card, unplayed)
            if card.suit is not suit:
                if hand & SUITS[suit] or self._unplayed == ALL:
                    self._check_discard(seat, card, hand, suit)
            elif bit > best.bit:
                best, winner = card, seat
            elif card is best and unplayed & POINTS == POINTS:
                self._check_early_lead(seat, card, hand)
            unplayed -= bit
            seat = left[seat]
        return winner, unplayed

    def _check_unseen(self, seat: int, card: Card, unplayed: int) -> None:
        """A card that the seat is not known to hold must be one that nothing is known about."""
        if not self._unplayed:
            raise self._illegal("deal-over", seat)
        if not card.bit & unplayed:
            raise self._illegal("card-repeated", seat, card=card)
        if card.bit & sum(self._hands.values()):
            raise self._illegal("card-not-held", seat, card=card)

    def _check_early_lead(self, seat: int, card: Card, hand: int) -> None:
        """A lead before any heart or Q♠ has fallen."""
        if self._unplayed == ALL and card is not OPENING_CARD:
            raise self._illegal("not-two-of-clubs", seat, card=card)
        # Ours: a hand of hearts alone may lead one.
        if card.bit & HEARTS and hand & ~HEARTS:
            raise self._held_better("hearts-unbroken", seat, card, hand & ~HEARTS)

    def _check_discard(self, seat: int, card: Card, hand: int, led: Suit) -> None:
        if hand & SUITS[led]:
            raise self._held_better("revoke", seat, card, hand & SUITS[led], lead=led)
        # Ours: a hand with nothing else may play points on the first trick.
        if self._unplayed == ALL and card.bit & POINTS and hand & ~POINTS:
            raise self._held_better("first-trick-points", seat, card, hand & ~POINTS)

    def _held_better(
        self, rule: str, seat: int, card: Card, better: int, **facts: Fact
    ) -> IllegalMove:
        """The fault of a player who held a legal card, with the trick that proves it."""
        facts |= {"trick": self.trick_number, "card": card, "held": cards_in(better)[0]}
        for later, cards in enumerate(self._foreseen, 1):
            if proof := better & bits(cards):
                facts |= {"held": cards_in(proof)[0], "later": later}
                break
        return self._illegal(rule, seat, **facts)

    def _playable(self, seat: int) -> list[Card]:
        playable = []
        for card in self.hand(seat) if self.hands_given else cards_in(self._unplayed):
            try:
                self._judge_trick(self.leader or seat, (*self.table, card))
            except IllegalMove:
                continue
            playable.append(card)
        return playable
