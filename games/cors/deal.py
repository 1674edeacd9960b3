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

_TAKEN = 128  # Added to the seat that took a card. The seats that hold a suit add up to less.
# At each card's `place`: the places of its whole suit.
_SUIT_OF = [slice(card.place // 13 * 13, card.place // 13 * 13 + 13) for card in DECK]
_HEART_PLACES = _SUIT_OF[Card("2H").place]
# An enum's attributes are slow to reach.
_TRICK, _HAND, _PASS, _HEARTS = Verb.TRICK, Verb.HAND, Verb.PASS, Suit.HEARTS


def duties(card: Card, led: Suit | None, is_first_trick: bool, is_broken: bool) -> dict[str, int]:
    """The cards that forbid this one to a player who holds any of them, by fault.

    `led` is None for a lead. Ours: so a hand with nothing else may always play hearts or points.
    """
    if led is None:
        return {"hearts-unbroken": ALL & ~HEARTS} if card.bit & HEARTS and not is_broken else {}
    if card.suit is led:
        return {}
    if is_first_trick and card.bit & POINTS:
        return {"revoke": SUITS[led], "first-trick-points": ALL & ~POINTS}
    return {"revoke": SUITS[led]}


@lru_cache
def _seating(players: int, number: int) -> tuple[tuple[int, ...], list[int], dict[int, int]]:
    """The four who play, who is on the left of each seat, and who gets whose pass."""
    playing = game.playing_seats(players, number)
    left = [0] * (players + 1)
    for seat, neighbour in zip(playing, playing[1:] + playing[:1], strict=True):
        left[seat] = neighbour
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
        self.playing, self._left, self.receivers = _seating(len(players), number)
        self.passes: dict[int, tuple[Card, ...]] = {}
        self.leader: int | None = None
        """Who leads the trick under way. Not known until it is known who holds 2♣."""
        self.table: tuple[Card, ...] = ()
        """The cards of that trick."""
        self.hands_given = False
        self._owners = [0] * len(DECK)
        """At each card's `place`: the seat that holds it, `_TAKEN` + the one that took it, or 0."""
        self._tricks_left = TRICKS
        self._given: list[int] = []  # The seats whose hands are given.
        self._foreseen: list[Move] = []
        self._passing: dict[int, int] = {}  # The receivers, once all four hands are given.

    def foresee(self, moves: Iterable[Move]) -> None:
        """Before play, learn the hands from the tricks to come.

        A repeated card or a wrong leader is more likely a slip of the pen, so the tricks from
        there on prove nothing.
        """
        holders, left, leader = [0] * len(DECK), self._left, None
        tricks: list[Move] = []
        for move in moves:
            seat, verb, cards = move
            if verb is not _TRICK or (seat != leader if leader else seat not in self.playing):
                break
            best, _, _, _ = cards
            leader = seat
            for card in cards:
                if holders[card.place]:
                    self.foresee(tricks)  # Again, without this trick.
                    return
                holders[card.place] = seat
                if card.rank > best.rank and card.suit is best.suit:
                    best, leader = card, seat
                seat = left[seat]
            tricks.append(move)
        if self.moves:  # Keep what the moves so far have shown.
            holders = [old or new for old, new in zip(self._owners, holders, strict=True)]
        self._owners, self._foreseen = holders, tricks

    def play(self, move: Move) -> None:
        self.play_all((move,))

    def play_all(self, moves: Iterable[Move]) -> None:
        for move in moves:
            seat, verb, cards = move
            # A whole trick from the right leader, by far the commonest move, skips these checks.
            if verb is not _TRICK or seat != self.leader or len(cards) != 4 or self.table:
                if verb is _HAND:
                    self._give_hand(move, seat, cards)
                    continue
                if verb is _PASS:
                    self._pass(move, seat, cards)
                    continue
                self._check_mover(move)
                self._check_turn(seat, cards)
                seat, cards = self.leader or seat, self.table + cards
                if len(cards) < 4:
                    self._judge_trick(seat, cards)
                    self.leader, self.table = seat, cards
                    continue
                move = Move(seat, _TRICK, cards)
            winner, owners = self._judge_trick(seat, cards), self._owners
            a, b, c, d = cards
            owners[a.place] = owners[b.place] = owners[c.place] = owners[d.place] = _TAKEN + winner
            self.leader, self.table = winner, ()
            self._tricks_left -= 1
            self.moves.append(move)

    def legal_moves(self) -> list[Move]:
        """The passes, or single cards to `play`. None while only some of the hands are given."""
        if not self._tricks_left or (self.hands_given and self._without_hand()):
            return []
        if passing := self._still_to_pass():
            threes = {seat: combinations(self.hand(seat), 3) for seat in passing}
            return [Move(seat, _PASS, three) for seat in passing for three in threes[seat]]
        seats = [self.turn] if self.turn else self.playing
        return [Move(seat, Verb.PLAY, (card,)) for seat in seats for card in self._playable(seat)]

    def outcome(self) -> tuple[int, ...] | None:
        if self._tricks_left:
            return None
        takers, hearts = self._owners[_HEART_PLACES], {}
        for seat in self.playing:
            hearts[seat] = takers.count(_TAKEN + seat)
        return game.points_for(len(self.players), hearts, self._owners[QUEEN.place] - _TAKEN)

    @property
    def left(self) -> dict[int, int]:
        """Who is on the left of each of the four who play."""
        return {seat: self._left[seat] for seat in self.playing}

    @property
    def turn(self) -> int | None:
        """Who plays the next card, where that is known."""
        if not self.leader or not self._tricks_left:
            return None
        return self.playing[(self.playing.index(self.leader) + len(self.table)) % 4]

    @property
    def trick_number(self) -> int:
        """Which trick is under way, from 1."""
        return TRICKS - self._tricks_left + 1

    def hand(self, seat: int) -> list[Card]:
        """The cards that the seat is known to hold now."""
        gone = self.passes.get(seat, ()) if self._still_to_pass() else self.table
        held = self._owned_by(seat) if seat in self.playing else []
        return [card for card in held if card not in gone]

    def taken(self, seat: int) -> list[Card]:
        """The cards in the tricks that the seat has won."""
        return self._owned_by(_TAKEN + seat) if seat in self.playing else []

    def points_taken(self, seat: int) -> int:
        """What those cards cost, unless the seat goes on to take all 26."""
        taken = bits(self.taken(seat))
        return (taken & HEARTS).bit_count() + (game.QUEEN_POINTS if taken & QUEEN.bit else 0)

    def _owned_by(self, owner: int) -> list[Card]:
        return [card for card, its in zip(DECK, self._owners, strict=True) if its == owner]

    def _check_mover(self, move: Move) -> None:
        self._require_well_formed(move)
        if move.seat not in self.playing:
            raise self._illegal("seat-resting", move.seat)
        if not self._tricks_left:
            raise self._illegal("deal-over", move.seat)

    # Hands and passes

    def _give_hand(self, move: Move, seat: int, cards: tuple[Card, ...]) -> None:
        if len(cards) != 13 or seat not in self.playing or seat in self._given or self.leader:
            self._check_mover(move)
            raise self._illegal("hand-repeated" if seat in self._given else "hand-too-late", seat)
        owners = self._owners.copy()  # A refused move changes nothing.
        for card in cards:
            if owners[card.place]:
                self._check_mover(move)  # A card may be twice in this hand.
                twice = min(set(cards).difference(self._owned_by(0)))
                raise self._illegal("card-repeated", seat, card=twice)
            owners[card.place] = seat
        self._owners, self.hands_given = owners, True
        self._given.append(seat)
        self.moves.append(move)
        if len(self._given) == 4:
            self._passing = self.receivers
            if not self._passing:
                self.leader = owners[OPENING_CARD.place]

    def _pass(self, move: Move, seat: int, cards: tuple[Card, ...]) -> None:
        if seat not in self._passing or seat in self.passes or not len(cards) == len({*cards}) == 3:
            self._check_mover(move)
            if not self.receivers:
                raise self._illegal("no-pass", seat, deal=self.number)
            if missing := self._without_hand():
                raise self._illegal("hands-missing", seat, missing=self._names(missing))
            raise self._illegal("pass-repeated", seat)
        owners = self._owners
        for card in cards:
            if owners[card.place] != seat:
                foreign = min(set(cards).difference(self._owned_by(seat)))
                raise self._illegal("card-not-held", seat, card=foreign)
        self.passes[seat] = cards
        self.moves.append(move)
        # Nobody picks up before all have passed, so a card cannot be passed on.
        if len(self.passes) == 4:
            for giver, receiver in self._passing.items():
                for card in self.passes[giver]:
                    owners[card.place] = receiver
            self.leader = owners[OPENING_CARD.place]

    def _without_hand(self) -> list[int]:
        return [seat for seat in self.playing if seat not in self._given]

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

    def _judge_trick(self, leader: int, cards: tuple[Card, ...]) -> int:
        """Who wins it so far, with the highest card of the suit led."""
        owners, left, best = self._owners, self._left, cards[0]
        seat = winner = leader
        suit = best.suit
        for card in cards:
            if owners[card.place] != seat:
                self._check_unseen(seat, leader, cards)
            if card.suit is not suit:
                if seat in owners[_SUIT_OF[best.place]] or self._tricks_left == TRICKS:
                    self._check_duties(seat, card, suit)
            elif card.rank > best.rank:
                best, winner = card, seat
            elif card is best and (suit is _HEARTS or self._tricks_left == TRICKS):
                self._check_lead(seat, best)
            seat = left[seat]
        return winner

    def _check_unseen(self, seat: int, leader: int, cards: tuple[Card, ...]) -> None:
        """A card that the seat is not known to hold must be one that nothing is known about."""
        if not self._tricks_left:
            raise self._illegal("deal-over", seat)
        position = (self.playing.index(seat) - self.playing.index(leader)) % 4
        card = cards[position]
        if self._owners[card.place] > _TAKEN or card in cards[:position]:
            raise self._illegal("card-repeated", seat, card=card)
        if self._owners[card.place]:
            raise self._illegal("card-not-held", seat, card=card)

    def _check_lead(self, seat: int, card: Card) -> None:
        """The first lead, or a heart, which must wait until a heart or Q♠ has fallen."""
        if self._tricks_left == TRICKS:
            if card is not OPENING_CARD:
                raise self._illegal("not-two-of-clubs", seat, card=card)
        elif self._owners[QUEEN.place] < _TAKEN and sum(self._owners[_HEART_PLACES]) < _TAKEN:
            self._check_duties(seat, card, None)

    def _check_duties(self, seat: int, card: Card, led: Suit | None) -> None:
        """Of a discard, or of a lead while hearts are not broken."""
        is_first_trick = self._tricks_left == TRICKS
        for fault, better in duties(card, led, is_first_trick, is_broken=False).items():
            if held := bits(self._owned_by(seat)) & better:
                facts = {"lead": led} if led and fault == "revoke" else {}
                raise self._held_better(fault, seat, card, held, **facts)

    def _held_better(
        self, rule: str, seat: int, card: Card, better: int, **facts: Fact
    ) -> IllegalMove:
        """The fault of a player who held a legal card, with the trick that proves it."""
        facts |= {"trick": self.trick_number, "card": card, "held": cards_in(better)[0]}
        for later, trick in enumerate(self._foreseen, 1):
            if proof := better & bits(trick.cards):
                facts |= {"held": cards_in(proof)[0], "later": later}
                break
        return self._illegal(rule, seat, **facts)

    def _playable(self, seat: int) -> list[Card]:
        playable = []
        for card in self.hand(seat) if self.hands_given else DECK:
            try:
                self._judge_trick(self.leader or seat, (*self.table, card))
            except IllegalMove:
                continue
            playable.append(card)
        return playable
