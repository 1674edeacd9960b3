"""The questions that come up at a Cors table."""

from games.rulings import ALLOWED, FORBIDDEN, HAND, TABLE, Pile, Rule
from games.wording import gettext_noop

LEADING_HEARTS = Rule(
    gettext_noop("May hearts be led?"),
    gettext_noop("Hearts may be led only after a heart or Q♠ has fallen in an earlier trick."),
    (Pile(HAND, "5H 9D"), Pile(ALLOWED, "9D"), Pile(FORBIDDEN, "5H")),
)
LEADING = Rule(
    gettext_noop("May Q♠ be led?"),
    gettext_noop("After the first trick, any card but a heart may always be led, Q♠ too."),
    (Pile(ALLOWED, "QS 9D"),),
)
ONLY_HEARTS = Rule(
    gettext_noop("What if the leader holds only hearts?"),
    gettext_noop("A hand of only hearts may lead one. With hearts and Q♠ alone, Q♠ must be led."),
    (Pile(HAND, "5H KH QS"), Pile(ALLOWED, "QS"), Pile(FORBIDDEN, "5H")),
    is_ours=True,
)
FOLLOWING = Rule(
    gettext_noop("Must the suit be followed?"),
    gettext_noop("Whoever holds the suit led must play it. Anybody else may play another."),
    (Pile(TABLE, "8D"), Pile(HAND, "3D QS"), Pile(ALLOWED, "3D"), Pile(FORBIDDEN, "QS")),
)
FIRST_LEAD = Rule(
    gettext_noop("Which card opens the deal?"),
    gettext_noop("Whoever holds 2♣ after the pass must lead it."),
    (Pile(ALLOWED, "2C"), Pile(FORBIDDEN, "3C")),
)
FIRST_TRICK = Rule(
    gettext_noop("May a heart or Q♠ go on the first trick?"),
    gettext_noop("No heart and no Q♠ goes on the first trick, even from a hand with no clubs."),
    (Pile(TABLE, "2C"), Pile(ALLOWED, "9D"), Pile(FORBIDDEN, "5H QS")),
)
ONLY_POINTS = Rule(
    gettext_noop("What if a hand has only hearts and Q♠ on the first trick?"),
    gettext_noop("A hand of only hearts and Q♠ may play any of them."),
    (Pile(TABLE, "2C"), Pile(ALLOWED, "5H QS")),
    is_ours=True,
)
TRICK = Rule(
    gettext_noop("Who takes the trick?"),
    gettext_noop("The highest card of the suit led. There are no trumps."),
    (Pile(TABLE, "8D AS JD 3D"), Pile(gettext_noop("Takes it"), "JD")),
)
PASSING = Rule(
    gettext_noop("Which way do the three cards go?"),
    gettext_noop("Left, right, across, and then no pass. After that it starts again."),
    (Pile(gettext_noop("Passed"), "AS KS AH"),),
)
ALL_POINTS = Rule(
    gettext_noop("What if one player takes all the points?"),
    gettext_noop("That player scores 0, and the other three 26 each."),
    (Pile(gettext_noop("1 for each of the 13"), "2H AH"), Pile("13", "QS")),
)
RENUNCI = Rule(
    gettext_noop("What does a renunci cost?"),
    gettext_noop(
        "Called before the last trick is gathered: 26 to the offender, or to a false accuser, "
        "and the deal is played again."
    ),
    (Pile(TABLE, "8D"), Pile(HAND, "3D 5C"), Pile(FORBIDDEN, "5C")),
)

QUESTIONS = (
    *(LEADING_HEARTS, ONLY_HEARTS, LEADING, FOLLOWING, FIRST_LEAD, FIRST_TRICK, ONLY_POINTS),
    *(TRICK, PASSING, ALL_POINTS, RENUNCI),
)
