"""The questions that come up at a Cūkas table. Spades are trumps in every picture."""

from games.rulings import ALLOWED, FORBIDDEN, TABLE, Pile, Rule
from games.wording import gettext_noop

TRUMP = Pile(gettext_noop("Trump"), "AS")

TRANSFER = Rule(
    gettext_noop("May the defender transfer now?"),
    gettext_noop(
        "A transfer needs a card of the attack’s rank, trump or not, and nothing covered."
    ),
    (TRUMP, Pile(TABLE, "7H"), Pile(ALLOWED, "7C 7S"), Pile(FORBIDDEN, "8H")),
    "8b",
)
TRANSFER_AFTER_COVERING = Rule(
    gettext_noop("May the defender cover one card and transfer the rest?"),
    gettext_noop("No. Once a card is covered, there is no transfer."),
    (Pile(TABLE, "7H/9H 7D"), Pile(FORBIDDEN, "7C")),
    "8b",
)
TRANSFER_TO_FEW_CARDS = Rule(
    gettext_noop("May an attack be transferred to a player with few cards?"),
    gettext_noop("The next player must hold a card for each attack card, the new one included."),
    (
        Pile(TABLE, "7H 7D"),
        Pile(gettext_noop("The next player holds"), "? ?"),
        Pile(FORBIDDEN, "7C"),
    ),
    "8d",
)
TRANSFER_BACK = Rule(
    gettext_noop("May a transfer come back to the attacker?"),
    gettext_noop(
        "It goes to the next player with cards, even the attacker. If none has any, it cannot."
    ),
    (Pile(TABLE, "7H"), Pile(ALLOWED, "7C")),
    is_ours=True,
)
THROW_IN = Rule(
    gettext_noop("Which cards may be thrown in?"),
    gettext_noop("Those of any rank on the table, covers included. The defender throws in none."),
    (Pile(TABLE, "7H/9H"), Pile(ALLOWED, "7C 9D"), Pile(FORBIDDEN, "8H")),
    "8c",
)
LIMIT = Rule(
    gettext_noop("How many may be thrown in?"),
    gettext_noop("Up to six attack cards in all, and no more uncovered than the defender holds."),
    (
        Pile(TABLE, "7H/9H 7D 9C"),
        Pile(gettext_noop("The defender holds"), "? ?"),
        Pile(FORBIDDEN, "7C"),
    ),
    "8d",
)
FIRST_TO_THROW_IN = Rule(
    gettext_noop("Who throws in first?"),
    gettext_noop("Whoever laid the last attack card, and then the others clockwise."),
    (
        Pile(TABLE, "7H/9H"),
        Pile(gettext_noop("First: who laid 7♥"), "9C"),
        Pile(gettext_noop("Then: the next player"), "7D"),
    ),
    "8c",
)
THROW_IN_AT_A_TAKE = Rule(
    gettext_noop("May cards be thrown in when the defender takes?"),
    gettext_noop("Yes, within the same limits, until the cards are picked up."),
    (Pile(TABLE, "7H"), Pile(ALLOWED, "7C")),
    is_ours=True,
)
COVER = Rule(
    gettext_noop("What covers a card?"),
    gettext_noop("A higher card of its suit. Any trump covers a card that is no trump."),
    (TRUMP, Pile(TABLE, "9H"), Pile(ALLOWED, "TH 2S"), Pile(FORBIDDEN, "8H AD")),
    "2, 8",
)
OPENING = Rule(
    gettext_noop("May an attack begin with several cards?"),
    gettext_noop("Yes, if they are all of one rank."),
    (Pile(ALLOWED, "JH JC"), Pile(FORBIDDEN, "JH QH")),
    "6",
)
TAKING_BACK = Rule(
    gettext_noop("May a card be taken back or changed?"),
    gettext_noop("No. What is laid on the table stays there."),
    (Pile(TABLE, "7H/KH"), Pile(FORBIDDEN, "8H")),
    "7",
)
DRAWING = Rule(
    gettext_noop("Who draws first?"),
    gettext_noop("Whoever began the attack, then the others clockwise. The defender draws last."),
    (
        Pile(gettext_noop("1. Attacked"), "7H"),
        Pile(gettext_noop("2. Threw in"), "7C"),
        Pile(gettext_noop("3. Defended"), "9H 8C"),
    ),
    "9",
)
NEXT_ATTACK = Rule(
    gettext_noop("Who attacks next?"),
    gettext_noop("The defender, if all was covered. After a take, the player after the defender."),
    (
        Pile(gettext_noop("The defender"), "7H/9H"),
        Pile(gettext_noop("The player after"), "7H/9H 7C"),
    ),
    is_ours=True,
)
LOSER = Rule(
    gettext_noop("Who loses if the last cards all go together?"),
    gettext_noop("The defender, who lays the very last one. There is no draw."),
    (Pile(gettext_noop("Goes out"), "7H"), Pile(gettext_noop("Covers it, and loses"), "9H")),
    "10",
)

QUESTIONS = (
    *(TRANSFER, TRANSFER_AFTER_COVERING, TRANSFER_TO_FEW_CARDS, TRANSFER_BACK),
    *(THROW_IN, LIMIT, FIRST_TO_THROW_IN, THROW_IN_AT_A_TAKE),
    *(COVER, OPENING, TAKING_BACK, DRAWING, NEXT_ATTACK, LOSER),
)
