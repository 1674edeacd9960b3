"""May this card be played? Judged from the trick under way, by the rules of `deal.py`."""

from typing import Final, Literal

from games.cards import Card, Suit
from games.cors import questions
from games.cors.deal import OPENING_CARD, duties
from games.rulings import CARD, YES_OR_NO, Fact, Ruling, depends_on
from games.wording import gettext_noop

NOTHING: Final = "nothing"

LED = Fact(
    "led",
    gettext_noop("Which suit was led to this trick?"),
    {**{suit: suit.symbol for suit in Suit}, NOTHING: gettext_noop("None: this card leads")},
    gettext_noop("led"),
)
IS_FIRST_TRICK = Fact(
    "is_first_trick", gettext_noop("Is it the first trick?"), YES_OR_NO, gettext_noop("first trick")
)
IS_BROKEN = Fact(
    "is_broken",
    gettext_noop("Has a heart or Q♠ fallen in this deal?"),
    YES_OR_NO,
    gettext_noop("♥ or Q♠ fallen"),
)
HAS_SUIT = Fact(
    "has_suit",
    gettext_noop("Does the player hold the suit led?"),
    YES_OR_NO,
    gettext_noop("holds the suit"),
)
HAS_OTHER_SUIT = Fact(
    "has_other_suit",
    gettext_noop("Does the player hold anything but hearts?"),
    YES_OR_NO,
    gettext_noop("holds others"),
)
HAS_HARMLESS = Fact(
    "has_harmless",
    gettext_noop("Does the player hold anything but hearts and Q♠?"),
    YES_OR_NO,
    gettext_noop("holds others"),
)


def may_play(
    led: Suit | Literal["nothing"] | None = None,
    card: Card | None = None,
    *,
    is_first_trick: bool | None = None,
    is_broken: bool | None = None,
    has_suit: bool | None = None,
    has_other_suit: bool | None = None,
    has_harmless: bool | None = None,
) -> Ruling:
    """For the player whose turn it is. Each fact is a `Fact` above."""
    if led is None:
        return depends_on(LED)
    if card is None:
        return depends_on(CARD)
    if led == NOTHING:
        return _lead(card, is_first_trick, is_broken, has_other_suit)
    could_be_first = led is OPENING_CARD.suit and is_first_trick is not False
    owed = duties(card, led, could_be_first, is_broken=False)
    if owed and has_suit is None:
        return depends_on(HAS_SUIT, questions.FOLLOWING)
    if owed and has_suit:
        return Ruling(False, questions.FOLLOWING)
    if "first-trick-points" not in owed:
        return Ruling(True, questions.FOLLOWING)
    if is_first_trick is None:
        return depends_on(IS_FIRST_TRICK, questions.FIRST_TRICK)
    if has_harmless is None:
        return depends_on(HAS_HARMLESS, questions.FIRST_TRICK)
    return Ruling(
        not has_harmless, questions.FIRST_TRICK if has_harmless else questions.ONLY_POINTS
    )


def _lead(
    card: Card, is_first_trick: bool | None, is_broken: bool | None, has_other_suit: bool | None
) -> Ruling:
    if card is OPENING_CARD or is_first_trick:
        return Ruling(card is OPENING_CARD, questions.FIRST_LEAD)
    if is_first_trick is None:
        return depends_on(IS_FIRST_TRICK, questions.FIRST_LEAD)
    if not duties(card, None, False, bool(is_broken)):
        is_heart = card.suit is Suit.HEARTS
        return Ruling(True, questions.LEADING_HEARTS if is_heart else questions.LEADING)
    if is_broken is None:
        return depends_on(IS_BROKEN, questions.LEADING_HEARTS)
    if has_other_suit is None:
        return depends_on(HAS_OTHER_SUIT, questions.LEADING_HEARTS)
    rule = questions.LEADING_HEARTS if has_other_suit else questions.ONLY_HEARTS
    return Ruling(not has_other_suit, rule)
