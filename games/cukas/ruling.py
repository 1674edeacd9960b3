"""May this card be played? Judged from the table as it lies, by the rules of `deal.py`."""

from collections.abc import Hashable
from dataclasses import replace

from games.cards import DECK, Card, Suit
from games.cukas import questions
from games.cukas.deal import MAX_ATTACK, beats, limit_fault, transfer_fault
from games.moves import Verb
from games.rulings import ANY_CARD, CARD, YES_OR_NO, Fact, Rule, Ruling, depends_on
from games.wording import gettext_noop


def _counts(least: int, most: int) -> dict[Hashable, str]:
    return {count: str(count) for count in range(least, most + 1)}


VERB = Fact(
    "verb",
    gettext_noop("What does the player want to do with it?"),
    {
        Verb.BEAT: gettext_noop("Cover"),
        Verb.ADD: gettext_noop("Throw in"),
        Verb.TRANSFER: gettext_noop("Transfer"),
    },
)
TARGET = Fact(
    "target",
    gettext_noop("Which card on the table is to be covered?"),
    ANY_CARD,
    gettext_noop("onto"),
)
TRUMPS = Fact(
    "trumps",
    gettext_noop("Which suit is trumps?"),
    {s: s.symbol for s in Suit},
    gettext_noop("trumps"),
)
RANK = Fact(
    "rank",
    gettext_noop("Which rank are the attack cards on the table?"),
    {card.rank: card.index for card in DECK},
    gettext_noop("attack"),
)
IS_MATCHED = Fact(
    "is_matched",
    gettext_noop("Does a card of its rank lie on the table, or cover one?"),
    YES_OR_NO,
    gettext_noop("rank on the table"),
)
COVERED = Fact(
    "covered",
    gettext_noop("How many cards on the table are covered?"),
    _counts(0, MAX_ATTACK),
    gettext_noop("covered"),
)
UNCOVERED = Fact(
    "uncovered",
    gettext_noop("How many lie uncovered, without the card that is being played?"),
    _counts(0, MAX_ATTACK),
    gettext_noop("uncovered"),
)
# They and the card that transfers them are of one rank.
TRANSFERRED = replace(UNCOVERED, choices=_counts(1, len(Suit) - 1))
# Six cards answer any attack, so more make no difference.
HELD = Fact(
    "held",
    gettext_noop("How many cards does the defender hold?"),
    _counts(0, MAX_ATTACK) | {MAX_ATTACK: f"{MAX_ATTACK}+"},
    gettext_noop("the defender holds"),
)
NEXT_HELD = Fact(
    "held",
    gettext_noop("How many cards does the next player with cards hold?"),
    {**HELD.choices, 0: gettext_noop("Nobody has any")},
    gettext_noop("the next player holds"),
)


def may_play(
    verb: Verb | None = None,
    card: Card | None = None,
    *,
    target: Card | None = None,
    trumps: Suit | None = None,
    rank: int | None = None,
    is_matched: bool | None = None,
    covered: int | None = None,
    uncovered: int | None = None,
    held: int | None = None,
) -> Ruling:
    """The defender covers or transfers, and anybody else throws in. Each fact is a `Fact` above."""
    if verb is None:
        return depends_on(VERB)
    if verb not in VERB.choices:
        raise ValueError("Only a cover, a throw-in or a transfer can be checked.")
    if card is None:
        return depends_on(CARD)
    if verb is Verb.BEAT:
        return _cover(card, target, trumps)
    if verb is Verb.TRANSFER:
        return _transfer(card, rank, covered, uncovered, held)
    if is_matched is None:
        return depends_on(IS_MATCHED, questions.THROW_IN)
    if not is_matched:  # (8c)
        return Ruling(False, questions.THROW_IN)
    if covered is None:
        return depends_on(COVERED, questions.LIMIT)
    if covered == uncovered == 0:  # No attack has been laid.
        return Ruling(False, questions.THROW_IN)
    return _limits(covered, uncovered, held, HELD, questions.LIMIT) or Ruling(
        True, questions.THROW_IN
    )


def _cover(card: Card, target: Card | None, trumps: Suit | None) -> Ruling:
    if target is None:
        return depends_on(TARGET, questions.COVER)
    answers = {beats(card, target, suit) for suit in ([trumps] if trumps else Suit)}
    if len(answers) > 1:
        return depends_on(TRUMPS, questions.COVER)
    return Ruling(answers.pop(), questions.COVER)


def _transfer(
    card: Card, rank: int | None, covered: int | None, uncovered: int | None, held: int | None
) -> Ruling:
    if covered is None:
        return depends_on(COVERED, questions.TRANSFER)
    if rank is None and not covered:
        return depends_on(RANK, questions.TRANSFER)
    if transfer_fault(card, rank or card.rank, covered > 0):
        return Ruling(False, questions.TRANSFER_AFTER_COVERING if covered else questions.TRANSFER)
    if held == 0:  # Ours
        return Ruling(False, questions.TRANSFER_BACK)
    if uncovered is None:
        return depends_on(TRANSFERRED, questions.TRANSFER_TO_FEW_CARDS)
    if uncovered == 0:
        return Ruling(False, questions.TRANSFER)
    return _limits(0, uncovered, held, NEXT_HELD, questions.TRANSFER_TO_FEW_CARDS) or Ruling(
        True, questions.TRANSFER
    )


def _limits(
    covered: int, uncovered: int | None, held: int | None, hand: Fact, rule: Rule
) -> Ruling | None:
    """None if one more attack card fits."""
    if limit_fault(covered, (uncovered or 0) + 1, MAX_ATTACK):
        return Ruling(False, questions.LIMIT)
    if uncovered is None:
        return depends_on(UNCOVERED, rule)
    if held is None:
        return depends_on(hand, rule)
    return Ruling(False, rule) if limit_fault(covered, uncovered + 1, held) else None
