from random import Random

from tests.people import SCORER, consenting, visitor
from tests.seasons.samples import a_table, play, seating_of, taken
from tournaments.scoring.services import deals


def test_deals_after_a_corrected_ending_are_left_out_with_their_records(season):
    def listed(path):
        return visitor().get(f"/api/v1/seasons/club/{path}").json()["items"]

    game = a_table(season)
    first = play(game, "0 12q 1 0")
    play(game, *["12q 1 0 0"] * 3)
    deals.enter_record(season, SCORER, game.pk, 5, seating_of(game, 5).play(Random(1)))
    assert (len(listed(f"games/{game.pk}/deals")), len(listed("records"))) == (5, 1)
    consenting(deals.correct_deal, season, SCORER, game.pk, first.pk, taken(game, "12q 1 0 0"))
    assert [deal["points"] for deal in listed(f"games/{game.pk}/deals")] == [[25, 1, 0, 0]] * 4
    assert listed("records") == []
