"""Who holds what in Cūkas, as far as an onlooker can tell."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from games.cards import DECK, Card

HAND_SIZE = 6


@dataclass(slots=True)
class Hand:
    """The cards known to be in a hand, and how many more nobody has seen."""

    known: set[Card] = field(default_factory=set)
    unseen: int = 0

    def __len__(self) -> int:
        return len(self.known) + self.unseen

    def receive(self, card: Card | None) -> None:
        if card is None:
            self.unseen += 1
        else:
            self.known.add(card)


@dataclass(slots=True)
class Pack:
    """The hands and the stock. A card that nobody has seen is None."""

    hands: dict[int, Hand]
    stock: list[Card | None]
    """The turned card first, and the top card last."""
    unseen: set[Card]
    turned: Card
    deck_known: bool

    @classmethod
    def dealt(cls, seats: Sequence[int], known: Card | Sequence[Card]) -> Self:
        """Deal to the seats in the order given, knowing the turned card or the whole deck."""
        dealt = HAND_SIZE * len(seats)
        deck: list[Card | None]
        if isinstance(known, Card):
            turned, deck, unseen = known, [None] * len(DECK), set(DECK) - {known}
        elif len(known) == len(DECK) == len(set(known)):
            turned, deck, unseen = known[dealt], list(known), set()
        else:
            raise ValueError("A deck has each of the 52 cards once.")
        hands = {seat: Hand() for seat in sorted(seats)}
        for position, card in enumerate(deck[:dealt]):
            hands[seats[position // 2 % len(seats)]].receive(card)  # Two at a time (4).
        # Ours: the turned card lies under the stock and is drawn last.
        return cls(hands, [turned, *reversed(deck[dealt + 1 :])], unseen, turned, not unseen)

    def copy(self) -> "Pack":
        hands = {seat: Hand(set(hand.known), hand.unseen) for seat, hand in self.hands.items()}
        return Pack(hands, list(self.stock), set(self.unseen), self.turned, self.deck_known)

    def possible(self, seat: int) -> list[Card]:
        """Every card that the seat may be holding."""
        hand = self.hands[seat]
        return sorted(hand.known | self.unseen if hand.unseen else hand.known)

    def objection(self, seat: int, cards: Sequence[Card]) -> tuple[str, Card] | None:
        """The rule and the card that show that the seat cannot hold all of these, if any does."""
        hand = self.hands[seat]
        spare = hand.unseen
        for card in cards:
            if card in hand.known:
                continue
            if card in self.unseen:
                spare -= 1
                if spare < 0:
                    return "no-unseen-card", card
            elif card is self.turned and self.stock:
                return "turned-card", card
            else:
                return ("card-not-held" if self.deck_known else "card-seen-elsewhere"), card
        return None

    def lay(self, seat: int, cards: Sequence[Card]) -> None:
        hand = self.hands[seat]
        for card in cards:
            if card in hand.known:
                hand.known.remove(card)
            else:
                hand.unseen -= 1
                self.unseen.remove(card)

    def draw(self, seat: int) -> None:
        """Fill the hand up to six, as far as the stock goes (9)."""
        hand = self.hands[seat]
        for _ in range(min(HAND_SIZE - len(hand), len(self.stock))):
            hand.receive(self.stock.pop())
