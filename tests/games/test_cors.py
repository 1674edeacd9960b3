"""Each rule and ruling of a Cors deal."""

import pytest

from games import Card, CorsDeal, IllegalMove, Move, Verb, check
from games.cards import RANKS, cards

HEAD = "game: cors\nplayers: Anna, Biel, Carla, Dídac\ndeal: {}\n"


def suit(letter, without=""):
    return " ".join(rank + letter for rank in RANKS if rank not in without)


# Each player holds one whole suit, so Anna leads clubs and takes everything.
BY_SUIT = [f"{seat} hand {suit(letter)}" for seat, letter in enumerate("CDHS", 1)]
SWEEP = [f"1 trick {rank}C {rank}D {rank}H {rank}S" for rank in RANKS]
PASSES = ["1 pass 2C 3C 4C", "2 pass 2D 3D 4D", "3 pass 2H 3H 4H", "4 pass 2S 3S 4S"]
CLUBS = "1 trick 2C 3C 4C 5C"


def verdict(*lines, deal=4):
    return check(HEAD.format(deal) + "\n".join(lines))


def fault(*lines, deal=4):
    """The rule broken, and which of these lines breaks it."""
    found = verdict(*lines, deal=deal)
    assert found.status == "illegal"
    assert "%" not in str(found.fault)
    return found.fault.rule, found.fault.line - 3


class TestTricks:
    def test_the_two_of_clubs_is_led(self):
        assert fault("1 trick 3C 2C 4C 5C") == ("not-two-of-clubs", 1)

    def test_the_highest_card_of_the_suit_led_wins_and_leads(self):
        first = "1 trick 2C AC KC AD"
        assert verdict(first, "2 trick 2D 3D 4D 5D").status == "incomplete"
        assert fault(first, "4 trick 2D 3D 4D 5D") == ("wrong-leader", 2)

    def test_a_revoke_is_reported_where_it_happened_with_its_proof(self):
        found = verdict(CLUBS, "4 trick 2D 3D 9S 5D", "3 trick 6C 7C 8C 9C", "2 trick 4D 6D 7D 8D")
        assert (found.fault.rule, found.fault.line) == ("revoke", 5)
        assert str(found.fault) == (
            "Trick 2: Biel played 9♠ on a diamond lead but held 4♦, which appears in trick 4."
        )
        assert (found.fault.facts["seat"], found.fault.facts["held"]) == (2, Card("4D"))

    def test_the_first_revoke_is_reported_even_if_another_is_proved_sooner(self):
        tricks = ["1 trick 2C 2S 4C 5C", "4 trick 2D 3S 4D 5D", "3 trick 6D 7D 8D 9D"]
        assert fault(*tricks) == ("revoke", 2)
        assert fault(*tricks, "2 trick 6C 7C 8C 9C") == ("revoke", 1)

    @pytest.mark.parametrize(
        ("slip", "rule"),
        [("4 trick 6C 7C 8C 5C", "card-repeated"), ("1 trick 6C 7C 8C 9C", "wrong-leader")],
    )
    def test_a_slip_of_the_pen_proves_nothing_about_earlier_tricks(self, slip, rule):
        assert fault("1 trick 2C 2S 4C 5C", slip, "2 trick TC JC QC KC") == (rule, 2)

    def test_a_card_twice_in_one_trick_is_illegal(self):
        assert fault("1 trick 2C 3C 3C 4C") == fault("1 trick 2C 3C 4C 2C") == ("card-repeated", 1)

    @pytest.mark.parametrize("card", ["5H", "QS"])
    def test_no_points_fall_on_the_first_trick(self, card):
        tricks = [f"1 trick 2C {card} 4C 5C", "4 trick 2D 3D 4D 5D"]
        assert fault(*tricks) == ("first-trick-points", 1)

    def test_unless_the_hand_holds_nothing_else(self):
        assert verdict(*BY_SUIT, SWEEP[0]).status == "incomplete"

    def test_no_heart_is_led_before_hearts_are_broken(self):
        assert fault(CLUBS, "4 trick 9H 2H 3H 4H", "4 trick 2D 3D 4D 5D") == ("hearts-unbroken", 2)

    @pytest.mark.parametrize("breaker", ["4 trick AS QS 2S 3S", "4 trick AS 5H 2S 3S"])
    def test_a_heart_or_the_queen_breaks_them(self, breaker):
        tricks = [CLUBS, breaker, "4 trick 9H 2H 3H 4H", "4 trick 2D 3D 4D 5D"]
        assert verdict(*tricks).status == "incomplete"

    def test_a_hand_of_hearts_alone_may_lead_one_but_with_the_queen_it_leads_her(self):
        def hands(eleventh):
            fourth = "QS" if eleventh == "2H" else "2H"
            return [
                f"1 hand {suit('C', 'A')} 2D",
                f"2 hand AC {suit('H', '2')[3:]} {eleventh}",
                f"3 hand {suit('D', '2')} 3H",
                f"4 hand {suit('S', 'Q')} {fourth}",
                "1 trick 2C AC 3D 2S",
                "2 trick AH 3H " + ("3S" if eleventh == "2H" else "2H") + " 2D",
            ]

        assert verdict(*hands("2H")).status == "incomplete"
        assert fault(*hands("QS")) == ("hearts-unbroken", 6)

    def test_whoever_takes_all_26_scores_nothing(self):
        assert verdict(*SWEEP).outcome == verdict(*BY_SUIT, *SWEEP).outcome == (0, 26, 26, 26)

    def test_there_is_no_fourteenth_trick(self):
        assert fault(*SWEEP, SWEEP[0]) == ("deal-over", 14)

    def test_a_resting_seat_does_not_play(self):
        text = (
            "game: cors\nplayers: A, B, C, D, E\ndeal: 2\n{} trick 2C 9C KC AC\n4 trick 2D 3D 4D 5D"
        )
        assert check(text.format(2)).fault.rule == "seat-resting"
        assert check(text.format(5)).status == "incomplete"


class TestHandsAndPasses:
    def test_a_card_must_be_in_the_hand(self):
        assert fault(*BY_SUIT, "1 trick 2C 2H 2D 2S") == ("card-not-held", 5)

    def test_a_revoke_needs_no_later_proof(self):
        found = verdict(*BY_SUIT, *PASSES, "2 trick 2C 2D 5S 2S", deal=1)
        assert str(found.fault) == "Trick 1: Anna played 2♠ on a club lead but held 5♣."

    @pytest.mark.parametrize(("deal", "holder"), [(1, 2), (2, 4), (3, 3)])
    def test_whoever_holds_the_two_of_clubs_after_the_pass_leads(self, deal, holder):
        assert verdict(*BY_SUIT, *PASSES, deal=deal).record.replay().leader == holder
        assert fault(*BY_SUIT, *PASSES, SWEEP[0], deal=deal) == ("wrong-leader", 9)

    def test_a_card_that_was_received_cannot_be_passed_on(self):
        assert fault(*BY_SUIT, PASSES[0], "2 pass 2C 2D 3D", deal=1) == ("card-not-held", 6)

    @pytest.mark.parametrize(
        ("lines", "deal", "rule"),
        [
            ([BY_SUIT[0], BY_SUIT[0]], 1, "hand-repeated"),
            ([BY_SUIT[0], f"2 hand {suit('D', '2')} 2C"], 1, "card-repeated"),
            ([f"1 hand {suit('C', '2')} 3C"], 1, "card-repeated"),
            ([CLUBS, BY_SUIT[1]], 4, "hand-too-late"),
            ([*BY_SUIT[:3], SWEEP[0]], 4, "hands-missing"),
            ([*BY_SUIT[:3], PASSES[0]], 1, "hands-missing"),
            ([PASSES[0]], 1, "hands-missing"),
            ([*BY_SUIT, PASSES[0]], 4, "no-pass"),
            ([*BY_SUIT, PASSES[0], "1 pass 5C 6C 7C"], 1, "pass-repeated"),
            ([*BY_SUIT, "1 pass 2C 2C 3C"], 1, "card-repeated"),
            ([*BY_SUIT, *PASSES[:3], SWEEP[0]], 1, "passes-missing"),
        ],
    )
    def test_a_faulty_hand_or_pass_is_illegal_at_its_own_line(self, lines, deal, rule):
        assert fault(*lines, deal=deal) == (rule, len(lines))


class TestCardByCard:
    def test_four_cards_make_a_trick_in_the_record(self):
        deal = verdict(*BY_SUIT).record.replay()
        assert deal.legal_moves() == [Move(1, Verb.PLAY, cards("2C"))]
        for seat, card in enumerate(cards("2C 2D 2H 2S"), 1):
            deal.play(Move(seat, Verb.PLAY, (card,)))
        assert str(deal.moves[-1]) == SWEEP[0]
        assert (deal.turn, deal.taken(1)) == (1, list(cards("2C 2D 2H 2S")))

    def test_a_card_out_of_turn_is_refused(self):
        deal = CorsDeal("ABCD")
        deal.play(Move(1, Verb.PLAY, cards("2C")))
        with pytest.raises(IllegalMove, match="C played out of turn"):
            deal.play(Move(3, Verb.PLAY, cards("3C")))
        assert (deal.turn, deal.table) == (2, cards("2C"))
