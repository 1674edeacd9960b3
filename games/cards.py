"""The 52 cards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, Self

RANKS = "23456789TJQKA"


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self][0]


_SYMBOLS = {Suit.CLUBS: "♣♧", Suit.DIAMONDS: "♦♢", Suit.HEARTS: "♥♡", Suit.SPADES: "♠♤"}


class Card:
    """A card, from any of its spellings: `Card("TH")`, `Card("10♥")` and `Card("th")` are one.

    Each card exists once, so cards compare and hash by identity, at the speed of integers.
    """

    __slots__ = ("bit", "code", "place", "rank", "suit")

    code: str
    """As the notation writes it: `TH`."""
    rank: int
    """From 2 to 14, the ace (1, 2)."""
    suit: Suit
    place: int
    """Its index in `DECK`."""
    bit: int
    """Its bit in a set of cards that is kept as the bits of an integer."""

    spellings: ClassVar[dict[str, "Card"]] = {}
    """Every card under each of its upper-case spellings."""

    def __new__(cls, spelling: str) -> "Card":
        try:
            return cls.spellings[spelling.upper()]
        except KeyError:
            raise ValueError(f"{spelling!r} is not a card") from None

    @classmethod
    def _print(cls, letter: str, suit: Suit) -> Self:
        card = object.__new__(cls)
        card.code, card.rank, card.suit = letter + suit, RANKS.index(letter) + 2, suit
        card.place = list(Suit).index(suit) * len(RANKS) + RANKS.index(letter)
        card.bit = 1 << card.place
        for rank in (letter, card.index):
            cls.spellings.update({rank + sign: card for sign in suit + _SYMBOLS[suit]})
        return card

    @property
    def index(self) -> str:
        """The rank as the card's corner shows it: `10`, `J`."""
        return self.code[0].replace("T", "10")

    def __str__(self) -> str:
        return self.index + self.suit.symbol

    def __repr__(self) -> str:
        return f"Card({self.code!r})"

    def __lt__(self, other: "Card") -> bool:
        """The order of a tidy hand: by suit, then by rank."""
        return self.bit < other.bit

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.code,)


DECK = tuple(Card._print(letter, suit) for suit in Suit for letter in RANKS)


def cards(text: str) -> tuple[Card, ...]:
    """Several cards at once: `cards("7H 7C")`."""
    return tuple(map(Card, text.split()))


def bits(several: Iterable[Card]) -> int:
    """A set of cards as one integer, for `&` and `|`."""
    total = 0
    for card in several:
        total |= card.bit
    return total


def cards_in(card_bits: int) -> list[Card]:
    """The cards of such a set, in the order of a tidy hand."""
    return [card for card in DECK if card.bit & card_bits]


def first_repeat(several: Iterable[Card]) -> Card | None:
    """The first card that comes a second time."""
    seen = set()
    for card in several:
        if card in seen:
            return card
        seen.add(card)
    return None
