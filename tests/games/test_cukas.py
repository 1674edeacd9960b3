"""Each rule and ruling of Cūkas. Spades are trumps and seat 1 opens, unless a test differs."""

import copy

import pytest

from games import DECK, Card, CukasDeal, IllegalMove, Move, Verb
from games.cards import cards
from games.cukas.hands import Hand, Pack

NAMES = ("Anna", "Jānis", "Līga", "Pēteris", "Ģirts", "Ieva", "Kārlis")


def position(*hands, stock=""):
    """A deal with these open hands, and a stock given top first."""
    deal = CukasDeal(NAMES[: len(hands)], dealer=len(hands), known=Card("2S"))
    held = {seat: Hand(set(cards(hand))) for seat, hand in enumerate(hands, 1)}
    deal.pack = Pack(held, list(reversed(cards(stock))), set(), Card("2S"), deck_known=True)
    return deal


def watched(players=2):
    """A deal of which only the turned card is known."""
    return CukasDeal(NAMES[:players], dealer=players, known=Card("2S"))


def play(deal, moves):
    for line in moves.split(";"):
        seat, verb, *laid = line.split()
        deal.play(Move(int(seat), Verb(verb), cards(" ".join(laid))))
    return deal


def refusal(deal, moves):
    """The rule that the last of these moves breaks. It must leave the deal as it was."""
    *legal, last = moves.split(";")
    for move in legal:
        play(deal, move)
    before = copy.deepcopy(vars(deal))
    with pytest.raises(IllegalMove) as caught:
        play(deal, last)
    assert vars(deal) == before
    assert "%" not in str(caught.value)
    return caught.value.rule


def held(deal, seat):
    return deal.settled().pack.hands[seat].known


class TestDealing:
    def test_cards_go_two_at_a_time_from_the_dealers_left(self):
        deal = CukasDeal(NAMES[:3], dealer=1, known=DECK)
        assert held(deal, 2) == set(cards("2C 3C 8C 9C AC 2D"))
        assert held(deal, 1) == set(cards("6C 7C QC KC 5D 6D"))

    def test_the_next_card_is_turned_and_lies_under_the_stock(self):
        pack = CukasDeal(NAMES[:3], dealer=1, known=DECK).pack
        assert pack.turned is pack.stock[0] is Card("7D")
        assert (pack.stock[-1], len(pack.stock)) == (Card("8D"), 34)

    @pytest.mark.parametrize("count", [1, 8])
    def test_two_to_seven_play(self, count):
        with pytest.raises(ValueError, match="2 to 7"):
            CukasDeal(["Anna"] * count, 1, Card("2S"))

    def test_the_player_left_of_the_dealer_opens(self):
        assert refusal(watched(3), "2 attack 7H") == "attack-out-of-turn"


class TestAttackAndDefence:
    def test_an_attack_has_one_rank(self):
        assert refusal(watched(), "1 attack 7H 8H") == "mixed-ranks"

    def test_a_card_listed_twice_in_a_move_is_illegal(self):
        assert refusal(watched(), "1 attack 7H 7H") == "card-repeated"
        assert refusal(watched(), "1 attack 7H 7C; 2 beat 7H 3S 7C 3S") == "card-repeated"

    def test_nothing_comes_before_the_attack(self):
        assert {refusal(watched(), move) for move in ("2 take", "1 add 7H")} == {"no-attack"}

    def test_no_attack_starts_while_a_card_is_uncovered(self):
        assert refusal(watched(), "1 attack 7H; 2 attack 9C") == "attack-on-open-table"

    @pytest.mark.parametrize("pair", ["7H 8H", "KH AH", "AH 3S", "3S 4S"])
    def test_a_higher_card_of_the_suit_or_a_trump_covers(self, pair):
        assert play(watched(), f"1 attack {pair[:2]}; 2 beat {pair}").bout.is_covered

    @pytest.mark.parametrize("pair", ["7H 6H", "7H AC", "3S AH", "4S 3S"])
    def test_a_lower_card_or_another_suit_does_not(self, pair):
        assert refusal(watched(), f"1 attack {pair[:2]}; 2 beat {pair}") == "cover-too-weak"

    def test_cards_are_covered_in_any_order(self):
        assert play(watched(), "1 attack 7H 7C; 2 beat 7C 8C 7H 8H").bout.is_covered

    def test_only_an_uncovered_card_on_the_table_can_be_covered(self):
        assert refusal(watched(), "1 attack 7H; 2 beat 8H 9H") == "card-not-on-table"

    def test_a_cover_stays_on_the_table(self):
        moves = "1 attack 7H 7C; 2 beat 7H 8H; 2 beat 7H 9H"
        assert refusal(watched(), moves) == "card-not-on-table"

    @pytest.mark.parametrize("move", ["beat 7H 8H", "take", "transfer 7C"])
    def test_only_the_defender_defends(self, move):
        assert refusal(watched(3), f"1 attack 7H; 3 {move}") == "not-defender"

    def test_the_defender_takes_everything_on_the_table(self):
        deal = play(watched(), "1 attack 7H 7C; 2 beat 7H 8H; 2 take")
        assert held(deal, 2) == set(cards("7H 7C 8H"))

    def test_taking_needs_an_uncovered_card(self):
        assert refusal(watched(), "1 attack 7H; 2 beat 7H 8H; 2 take") == "take-nothing"


class TestTransfer:
    def test_a_card_of_the_rank_even_a_trump_makes_the_next_player_defend(self):
        bout = play(watched(3), "1 attack 7H; 2 transfer 7S").bout
        assert (bout.defender, bout.uncovered) == (3, list(cards("7H 7S")))

    def test_several_cards_may_go_at_once_and_back_to_the_opener(self):
        assert play(watched(), "1 attack 7H; 2 transfer 7C 7D").bout.defender == 1

    def test_not_with_another_rank(self):
        assert refusal(watched(), "1 attack 7H; 2 transfer 8H") == "transfer-other-rank"

    def test_not_after_covering(self):
        moves = "1 attack 7H 7C; 2 beat 7H 8H; 2 transfer 7D"
        assert refusal(watched(), moves) == "transfer-after-beat"

    def test_not_when_nobody_else_holds_cards(self):
        deal = position("7H", "7C 9D")
        assert refusal(deal, "1 attack 7H; 2 transfer 7C") == "transfer-to-nobody"

    def test_it_skips_a_player_without_cards(self):
        deal = position("7H", "7C 3C", "7D 4C 5C", "9C 9D 9H", "3D 4D 5D 6D")
        play(deal, "1 attack 7H; 2 transfer 7C; 3 transfer 7D; 4 take; 5 attack 3D")
        assert deal.bout.defender == 2


class TestThrowIn:
    def test_the_rank_of_an_attack_card_or_of_a_cover_will_do(self):
        deal = play(watched(3), "1 attack 7H; 2 beat 7H 9H; 3 add 9C 7C")
        assert deal.bout.uncovered == list(cards("9C 7C"))

    def test_it_may_come_before_any_cover_and_from_anyone_in_any_order(self):
        assert len(play(watched(4), "1 attack 7H; 4 add 7C; 3 add 7D; 1 add 7S").bout.table) == 4

    def test_not_with_another_rank(self):
        assert refusal(watched(), "1 attack 7H; 1 add 8H") == "add-other-rank"

    def test_not_by_the_defender(self):
        assert refusal(watched(), "1 attack 7H; 2 add 7C") == "add-by-defender"

    def test_not_after_the_take(self):
        assert refusal(watched(3), "1 attack 7H; 2 take; 1 add 7C") == "no-attack"


class TestLimits:
    def test_a_bout_has_six_attack_cards_at_most(self):
        deal = position("7H 7C 7D 7S 8C 8D 8S", "8H 3C 4C 5C 6C 3D 4D 5D")
        moves = "1 attack 7H 7C 7D 7S; 2 beat 7H 8H; 1 add 8C 8D; 1 add 8S"
        assert refusal(deal, moves) == "more-than-six"

    @pytest.mark.parametrize("moves", ["1 attack 7H 7C", "1 attack 7H; 1 add 7C"])
    def test_the_defender_gets_no_more_than_the_hand_can_cover(self, moves):
        assert refusal(position("7H 7C", "9H"), moves) == "more-than-hand"

    def test_after_a_transfer_the_new_defenders_hand_counts(self):
        deal = position("7H 3C", "7C 4C 5C", "9H")
        assert refusal(deal, "1 attack 7H; 2 transfer 7C") == "more-than-hand"


class TestBetweenBouts:
    FIVE = ("3C 4C 5C 6C 8C 7H", "3D 4D 5D 6D 7D 9H", "3H 4H 5H 6H 7C 9D")

    def test_drawing_goes_clockwise_from_the_opener_with_the_defender_last(self):
        deal = position(*self.FIVE, stock="AS KS QS JS")
        play(deal, "1 attack 7H; 2 beat 7H 9H; 3 add 7C; 2 take")
        assert Card("AS") in held(deal, 1)
        assert Card("KS") in held(deal, 3)
        deal = play(position(*self.FIVE, stock="AS KS"), "1 attack 7H; 2 beat 7H 9H")
        assert Card("KS") in held(deal, 2)

    def test_an_opener_who_ends_up_defending_draws_last(self):
        deal = position("7H 8H 8D 3C 4C 5C", "7D 3D 4D 5D 6D 9D", stock="AS KS")
        play(deal, "1 attack 7H; 2 transfer 7D; 1 beat 7H 8H 7D 8D")
        assert Card("AS") in held(deal, 2)
        assert Card("KS") in held(deal, 1)

    def test_a_defender_who_covered_everything_opens_and_the_table_is_discarded(self):
        moves = "1 attack 7H; 2 beat 7H 8H"
        assert refusal(watched(3), f"{moves}; 3 attack 4C") == "attack-out-of-turn"
        assert refusal(watched(3), f"{moves}; 2 attack 8H") == "card-seen-elsewhere"

    def test_after_a_take_the_next_player_opens(self):
        assert refusal(watched(3), "1 attack 7H; 2 take; 2 attack 4C") == "attack-out-of-turn"

    def test_the_lead_passes_over_a_player_who_is_out(self):
        deal = play(position("7H 3C", "8H", "4C 5C"), "1 attack 7H; 2 beat 7H 8H; 3 attack 4C")
        assert (deal.out, deal.bout.defender) == ([2], 1)

    def test_an_empty_hand_that_draws_again_is_not_out(self):
        deal = play(position("7H", "3C 4C", "5C", stock="2S"), "1 attack 7H; 2 take")
        assert (deal.out, held(deal, 1)) == ([], {Card("2S")})


class TestTheEnd:
    def test_those_out_in_one_bout_rank_by_their_last_card(self):
        deal = position("7H 7D", "3C 4C 5C", "7C")
        assert play(deal, "1 attack 7H; 3 add 7C; 1 add 7D").outcome() == (3, 1, 2)

    def test_when_everyone_runs_out_together_the_defender_loses(self):
        deal = position("7H", "8H 8C", "7C")
        assert play(deal, "1 attack 7H; 3 add 7C; 2 beat 7H 8H 7C 8C").outcome() == (1, 3, 2)

    def test_a_defender_who_goes_out_leaves_the_last_holder_as_loser(self):
        assert play(position("7H 3C", "8H"), "1 attack 7H; 2 beat 7H 8H").outcome() == (2, 1)

    def test_the_deal_is_decided_before_the_loser_takes_in_the_last_bout(self):
        deal = play(position("7H", "3C 4C"), "1 attack 7H")
        assert deal.outcome() == play(deal, "2 take").outcome() == (1, 2)
        assert deal.legal_moves() == []

    def test_it_is_not_decided_while_there_is_a_stock(self):
        assert play(position("7H", "3C 4C", stock="2S"), "1 attack 7H").outcome() is None

    def test_the_end_of_a_record_ends_a_covered_bout_with_its_drawing(self):
        deal = position("7H", "8H", stock="2S")
        assert play(deal, "1 attack 7H; 2 beat 7H 8H").outcome() == (2, 1)

    @pytest.mark.parametrize("ending", ["2 take", "2 beat 7H 8H"])
    def test_no_move_follows_the_last_bout(self, ending):
        assert (
            refusal(position("7H", "8H 4C"), f"1 attack 7H; {ending}; 2 attack 4C") == "deal-over"
        )


class TestWhatAnOnlookerKnows:
    def test_with_the_deck_a_card_must_be_in_the_hand(self):
        assert refusal(position("7H", "8H"), "1 attack 9H") == "card-not-held"

    def test_a_card_picked_up_is_in_that_hand_and_no_other(self):
        moves = "1 attack 7H; 2 take; 1 attack"
        assert play(watched(), f"{moves} 3H; 2 beat 3H 7H").bout.is_covered
        assert refusal(watched(), f"{moves} 7H") == "card-seen-elsewhere"

    def test_a_hand_has_only_so_many_unseen_cards(self):
        moves = (
            "1 attack 3C 3D 3H; 2 beat 3C 4C 3D 4D 3H 4H; 1 add 4S; 2 beat 4S 5S; 1 add 5C 5D;"
            "2 take; 1 attack 8C 8D; 2 beat 8C 9C 8D 9D; 1 add 9H; 2 beat 9H TH"
        )
        assert refusal(watched(), moves) == "no-unseen-card"

    def test_the_turned_card_cannot_be_played_from_under_the_stock(self):
        assert refusal(watched(), "1 attack 2S") == "turned-card"

    def test_the_turned_card_belongs_to_whoever_draws_last(self):
        # Seven players leave ten cards. Six go to seat 1, and then seat 3 draws the last four.
        moves = (
            "1 attack 3C 3D 3H 3S; 2 beat 3C 4C; 1 add 4D 4H; 2 take; 3 attack 5C 5D 5H 5S; 4 take"
        )
        assert held(play(watched(7), moves), 3) == {Card("2S")}
        assert refusal(watched(7), f"{moves}; 5 attack 2S") == "card-seen-elsewhere"


def test_legal_moves_are_exactly_these():
    deal = play(position("7H 7D 3C", "7C 9H 4S 5D", "8C 8D"), "1 attack 7H")
    assert sorted(map(str, deal.legal_moves())) == [
        "1 add 7D", "2 beat 7H 4S", "2 beat 7H 9H", "2 take", "2 transfer 7C",
    ]  # fmt: skip


def test_a_move_that_could_not_be_written_is_a_programming_error():
    with pytest.raises(ValueError, match="no move at this table"):
        watched().play(Move(3, Verb.TAKE))
