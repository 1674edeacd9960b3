"""The quick check against the full engine, and every picture of the rules through the engine."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from games import DECK, Card, CorsDeal, CukasDeal, IllegalMove, Move, Suit, Verb, bots
from games.cards import cards
from games.cors import game
from games.cors import questions as of_cors
from games.cors import ruling as cors
from games.cukas import questions as of_cukas
from games.cukas import ruling as cukas
from games.cukas.hands import Hand
from games.registry import CARD_GAMES
from games.rulings import ALLOWED, FORBIDDEN, HAND, TABLE
from tournaments.scoring.rulebook import quick_check

NAMES = ["Anna", "Bruno", "Cilda", "Dāvis", "Elza", "Fricis", "Gita"]


def ask(may_play, truth):
    """Gives only the facts that are asked for."""
    known = {}
    while (ruling := may_play(**known)).needs:
        assert ruling.is_allowed is None
        assert truth[ruling.needs.name] in ruling.needs.choices
        known[ruling.needs.name] = truth[ruling.needs.name]
    assert may_play(**truth).is_allowed == ruling.is_allowed
    return ruling


def fault(deal, move):
    try:
        deepcopy(deal).play(move)
    except IllegalMove as illegal:
        return illegal.rule
    return None


def cukas_tries(deal):
    """Each move of one card that somebody could try, with what a referee would see."""
    bout, hands = deal.bout, deal.pack.hands
    seen = {
        "trumps": deal.pack.turned.suit,
        "rank": next(iter(bout.table)).rank,
        "uncovered": len(bout.uncovered),
        "covered": len(bout.table) - len(bout.uncovered),
        "held": min(len(hands[bout.defender]), 6),
    }
    others = [*deal.seats[bout.defender :], *deal.seats[: bout.defender - 1]]
    next_held = min(next((len(hands[seat]) for seat in others if hands[seat]), 0), 6)
    for card in sorted(hands[bout.defender].known):
        yield Move(bout.defender, Verb.TRANSFER, (card,)), seen | {"held": next_held}
        for target in bout.uncovered:
            yield Move(bout.defender, Verb.BEAT, (target, card)), seen | {"target": target}
    for seat in others:
        for card in sorted(hands[seat].known):
            is_matched = any(card.rank == other.rank for other in bout.cards)
            yield Move(seat, Verb.ADD, (card,)), seen | {"is_matched": is_matched}


def test_the_cukas_check_agrees_with_the_engine_on_positions_from_bot_games():
    rng, positions, outcomes = Random(14), 0, Counter()
    while positions < 4000:
        record = bots.play_cukas(NAMES[: rng.randint(2, 7)], 1, rng)
        deal = CukasDeal(record.players, 1, record.known)
        for played in record.moves:
            deal.play(played)
            positions += bool(deal.bout.table)
            for move, seen in cukas_tries(deal) if deal.bout.table else ():
                try:
                    deal._check(move)  # What `play` does before it changes anything.
                    objection = None
                except IllegalMove as illegal:
                    objection = illegal.rule
                ruling = ask(cukas.may_play, seen | {"verb": move.verb, "card": move.cards[-1]})
                assert ruling.is_allowed == (objection is None), (move, seen)
                outcomes[objection or move.verb] += 1
    assert outcomes.keys() == {
        *("beat", "add", "transfer", "cover-too-weak", "add-other-rank", "transfer-after-beat"),
        *("transfer-other-rank", "transfer-to-nobody", "more-than-six", "more-than-hand"),
    }


def test_the_cors_check_agrees_with_the_engine_on_positions_from_bot_games():
    rng, rules = Random(14), set()
    deals = [bots.play_cors(NAMES[:4], 4, rng).moves[:4] for _ in range(60)]
    for hands in [*deals, *[lopsided().moves, lopsided(leader_has_hearts=True).moves] * 5]:
        deal, fallen = CorsDeal(NAMES[:4], 4), []
        for hand in hands:
            deal.play(hand)
        while legal := deal.legal_moves():
            hand, led = deal.hand(deal.turn), deal.table[0].suit if deal.table else "nothing"
            seen = {
                "led": led,
                "is_first_trick": len(fallen) < 4,
                "is_broken": any(c.suit == "H" or c.code == "QS" for c in fallen),
                "has_suit": any(c.suit == led for c in hand),
                "has_other_suit": any(c.suit != "H" for c in hand),
                "has_harmless": any(c.suit != "H" and c.code != "QS" for c in hand),
            }
            for card in hand:
                ruling = ask(cors.may_play, seen | {"card": card})
                assert ruling.is_allowed == (Move(deal.turn, Verb.PLAY, (card,)) in legal), seen
                rules.add((ruling.rule, ruling.is_allowed))
            deal.play(move := rng.choice(legal))
            fallen += move.cards
    assert len(rules) == 10


def test_it_says_what_else_must_be_known_and_only_where_that_matters():
    def cover(card, target):
        return cukas.may_play(Verb.BEAT, Card(card), target=Card(target))

    assert (cover("TH", "9H").is_allowed, cover("8H", "9H").is_allowed) == (True, False)
    unsure = cover("2S", "9H")
    assert (unsure.is_allowed, unsure.needs.name, unsure.rule.clause) == (None, "trumps", "2, 8")
    full = cukas.may_play(Verb.ADD, Card("7C"), is_matched=True, covered=4, uncovered=2)
    assert (full.is_allowed, full.rule.clause) == (False, "8d")
    bare = cukas.may_play(Verb.ADD, Card("7C"), is_matched=True, covered=0, uncovered=0)
    assert bare.is_allowed is False
    with pytest.raises(ValueError, match="Only a cover"):
        cukas.may_play(Verb.TAKE)


@pytest.mark.parametrize(("key", "most"), [("cukas", 6), ("cors", 5)])
def test_the_longest_way_to_an_answer(key, most):
    _facts, steps = quick_check(CARD_GAMES[key])
    taps = []
    for step in steps:  # Each comes after all that follow it.
        taps.append(max((taps[each] + 1 for each in step.following), default=0))
    assert taps[-1] == most


# The pictures


def pictured(rule, caption):
    return cards(dict(rule.picture).get(caption, "").replace("/", " "))


def at_cukas(table="", players=3, held=()):
    """Seat 1 has attacked seat 2 with the table. `held` is how many cards seats then have."""
    deal = CukasDeal(NAMES[:players], players, Card(of_cukas.TRUMP.cards))
    for number, pair in enumerate(table.split()):
        laid = cards(pair.replace("/", " "))
        deal.play(Move(1, Verb.ADD if number else Verb.ATTACK, laid[:1]))
        if laid[1:]:
            deal.play(Move(2, Verb.BEAT, laid))
    deal.pack.hands |= {seat: Hand(unseen=count) for seat, count in dict(held).items()}
    return deal


# Who lays the card in question and how, whose hand is shown, and the fault of a forbidden one.
CUKAS_MOVES = {
    of_cukas.TRANSFER: (2, Verb.TRANSFER, None, "transfer-other-rank"),
    of_cukas.TRANSFER_AFTER_COVERING: (2, Verb.TRANSFER, None, "transfer-after-beat"),
    of_cukas.TRANSFER_TO_FEW_CARDS: (2, Verb.TRANSFER, 3, "more-than-hand"),
    of_cukas.THROW_IN: (3, Verb.ADD, None, "add-other-rank"),
    of_cukas.LIMIT: (3, Verb.ADD, 2, "more-than-hand"),
    of_cukas.COVER: (2, Verb.BEAT, None, "cover-too-weak"),
    of_cukas.TAKING_BACK: (2, Verb.BEAT, None, "card-not-on-table"),
}


@pytest.mark.parametrize("rule", CUKAS_MOVES, ids=lambda rule: rule.question)
def test_a_cukas_picture_of_a_move(rule):
    seat, verb, shown_seat, expected = CUKAS_MOVES[rule]
    backs = sum(pile.cards.count("?") for pile in rule.picture)
    deal = at_cukas(dict(rule.picture)[TABLE], held={shown_seat: backs} if backs else {})
    under = pictured(rule, TABLE)[:1] if verb is Verb.BEAT else ()
    assert pictured(rule, FORBIDDEN)
    for caption, outcome in [(ALLOWED, None), (FORBIDDEN, expected)]:
        for card in pictured(rule, caption):
            assert fault(deal, Move(seat, verb, (*under, card))) == outcome


def piles(rule):
    return [cards(pile.cards.replace("/", " ")) for pile in rule.picture]


def test_the_other_cukas_pictures():
    seen = set(CUKAS_MOVES)

    def of(rule):
        seen.add(rule)
        return piles(rule)

    (attack,), transfer = of(of_cukas.TRANSFER_BACK)
    deal = at_cukas(attack.code, players=2)
    deal.play(Move(2, Verb.TRANSFER, transfer))
    assert deal.bout.defender == 1
    alone = at_cukas(attack.code, players=2, held={1: 0})
    assert fault(alone, Move(2, Verb.TRANSFER, transfer)) == "transfer-to-nobody"

    (attack, cover), first, second = of(of_cukas.FIRST_TO_THROW_IN)
    deal = at_cukas(f"{attack.code}/{cover.code}")
    deal.play(Move(1, Verb.ADD, first))
    assert fault(deal, Move(3, Verb.ADD, second)) is None

    (attack,), thrown = of(of_cukas.THROW_IN_AT_A_TAKE)
    deal = at_cukas(attack.code)
    deal.play(Move(3, Verb.ADD, thrown))
    deal.play(Move(2, Verb.TAKE))
    assert deal.pack.hands[2].known == {attack, *thrown}

    attacks = [Move(1, Verb.ATTACK, pile) for pile in of(of_cukas.OPENING)]
    assert [fault(at_cukas(), move) for move in attacks] == [None, "mixed-ranks"]

    (attack,), (thrown,), covers = of(of_cukas.DRAWING)
    deal = at_cukas(attack.code)
    deal.play(Move(3, Verb.ADD, (thrown,)))
    deal.play(Move(2, Verb.BEAT, (attack, covers[0], thrown, covers[1])))
    deal.pack.stock = list(cards("2D 3D 4D 5D"))  # The top card is the last.
    drawn = {seat: hand.known for seat, hand in deal.settled().pack.hands.items()}
    assert drawn == {1: {Card("5D")}, 3: {Card("4D")}, 2: set(cards("3D 2D"))}

    seen.add(of_cukas.NEXT_ATTACK)
    beaten, taken = (at_cukas(pile.cards) for pile in of_cukas.NEXT_ATTACK.picture)
    taken.play(Move(2, Verb.TAKE))
    assert (beaten.settled().bout.opener, taken.bout.opener) == (2, 3)

    last, cover = of(of_cukas.LOSER)
    deal = at_cukas(players=2, held={1: 1, 2: 1})
    deal.pack.stock = []
    deal.play(Move(1, Verb.ATTACK, last))
    deal.play(Move(2, Verb.BEAT, last + cover))
    assert deal.outcome() == (1, 2)
    assert seen == set(of_cukas.QUESTIONS)


def suit(letter):
    return [card for card in DECK if card.suit == letter]


def dealt(*hands, number=4):
    deal = CorsDeal(NAMES[:4], number)
    for seat, hand in enumerate(hands, 1):
        deal.play(Move(seat, Verb.HAND, tuple(hand)))
    return deal


def lopsided(leader_has_hearts=False):
    """Seat 2 holds twelve hearts, and Q♠ or else the ace that takes the first trick."""
    swapped = Card("AC" if leader_has_hearts else "QS")
    hands = [[Card("2H") if card is swapped else card for card in suit(s)] for s in "CSD"]
    return dealt(hands[0], [swapped, *suit("H")[1:]], *hands[1:])


def at_cors(hand, table, is_first_trick):
    """The player in turn holds just these cards. Returns the deal and that seat."""
    deal = CorsDeal(NAMES[:4], 4)
    if not is_first_trick:
        deal.play(Move(1, Verb.TRICK, cards("2C AC 4C 6C")))
    for card in table:
        deal.play(Move(deal.turn or 1, Verb.PLAY, (card,)))
    seat = deal.turn or 1
    for card in hand:
        deal._owners[card.place] = seat
    return deal, seat


CORS_MOVES = {
    of_cors.LEADING_HEARTS: (False, "hearts-unbroken"),
    of_cors.ONLY_HEARTS: (False, "hearts-unbroken"),
    of_cors.LEADING: (False, None),
    of_cors.FOLLOWING: (False, "revoke"),
    of_cors.RENUNCI: (False, "revoke"),
    of_cors.FIRST_LEAD: (True, "not-two-of-clubs"),
    of_cors.FIRST_TRICK: (True, "first-trick-points"),
    of_cors.ONLY_POINTS: (True, None),
}


@pytest.mark.parametrize("rule", CORS_MOVES, ids=lambda rule: rule.question)
def test_a_cors_picture_of_a_move(rule):
    is_first_trick, expected = CORS_MOVES[rule]
    allowed, forbidden = pictured(rule, ALLOWED), pictured(rule, FORBIDDEN)
    hand = pictured(rule, HAND) or allowed + forbidden
    deal, seat = at_cors(hand, pictured(rule, TABLE), is_first_trick)
    faults = [fault(deal, Move(seat, Verb.PLAY, (card,))) for card in allowed + forbidden]
    assert faults == [None] * len(allowed) + [expected] * len(forbidden) != []


def test_the_other_cors_pictures():
    trick, (winner,) = piles(of_cors.TRICK)
    deal, _seat = at_cors((), trick, is_first_trick=False)
    assert deal.leader == 2 + trick.index(winner)

    (passed,) = piles(of_cors.PASSING)
    rest = [card for card in DECK if card not in passed]
    for number, receiver in [(1, 2), (2, 4), (3, 3), (5, 2)]:
        hands = [[*passed, *rest[:10]], rest[10:23], rest[23:36], rest[36:]]
        deal = dealt(*hands, number=number)
        for seat, hand in enumerate(hands, 1):
            deal.play(Move(seat, Verb.PASS, tuple(hand[:3])))
        assert set(passed) < set(deal.hand(receiver))
    assert fault(dealt(*hands), Move(1, Verb.PASS, passed)) == "no-pass"

    deal = dealt(*map(suit, Suit))
    while moves := deal.legal_moves():
        deal.play(moves[0])
    assert {card for pile in piles(of_cors.ALL_POINTS) for card in pile} < set(deal.taken(1))
    assert deal.outcome() == (0, 26, 26, 26)
    assert CARD_GAMES["cors"].penalty == game.ALL_POINTS == 26
    others = {of_cors.TRICK, of_cors.PASSING, of_cors.ALL_POINTS}
    assert CORS_MOVES.keys() | others == set(of_cors.QUESTIONS)
