"""Each deal played counts once, whatever two phones do. Asked of Cūkas and of Cors alike."""

import pytest
from django.urls import reverse

from tests.people import ORGANISER, go_ahead
from tests.scoring.phones import Table, at_cors, at_cukas
from tests.seasons.samples import a_season, a_table
from tournaments.core.services import staff
from tournaments.scoring.services import deals
from tournaments.seasons.services import striking

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[at_cukas, at_cors])
def at(request):
    return request.param()


@pytest.fixture
def a(at):
    return at.phone("Rihards")


@pytest.fixture
def b(at):
    return at.phone("Sanita")


@pytest.mark.parametrize(("keep", "sheet"), [("first", "a"), ("both", "aa")])
def test_the_same_result_just_after_another_phones_is_asked_about(at, a, b, keep, sheet):
    assert (a.enter("a"), b.enter("a"), at.sheet) == ("saved", "conflict", "a/a")
    assert "Is this a new deal?" in b.look()
    b.rule(keep)
    assert at.sheet == sheet


def test_a_deal_just_after_another_with_others_resting_says_why_it_is_asked_about():
    season = a_season()
    game = a_table(season, 5)
    first, second, *others = game.seats.values_list("pk", flat=True)
    rest = {f"hearts_{seat}": 0 for seat in others} | {"queen": others[0]}
    results = {"a": {f"hearts_{second}": 13, **rest}, "b": {f"hearts_{first}": 13, **rest}}
    at = Table(season, game.pk, "scorer", results, {})
    a, b = at.phone("Anna"), at.phone("Biel")
    assert (a.enter("a"), b.enter("b")) == ("saved", "conflict")
    assert "It came within two minutes of the last one" in b.look()


def test_the_same_result_minutes_later_is_a_new_deal(at, a, b):
    assert (a.enter("a", minutes_ago=3), b.enter("a"), at.sheet) == ("saved", "saved", "aa")


def test_the_same_result_from_a_stale_page_is_not_taken_for_a_copy(at, a, b):
    a.enter("a", minutes_ago=9)
    assert (b.send(b.save("a")), at.sheet) == ("conflict", "a/a")


def test_late_deals_go_in_as_they_were_played(at, a, b):
    a.enter("a", minutes_ago=9)
    late = b.save("b", minutes_ago=6), b.save("c", minutes_ago=3)
    assert (b.send(*late, *late), at.sheet) == ("conflict conflict conflict conflict", "a/bc")
    a.rule("both")
    assert at.sheet == "abc"
    assert [deal.entered_by for deal in at.pad.state.deals] == ["Rihards", "Sanita", "Sanita"]
    assert (b.send(*late), at.sheet) == ("saved saved", "abc")


def test_a_late_deal_goes_in_before_one_that_was_played_after_it(at, a, b):
    a.enter("a", minutes_ago=9)
    a.enter("c", minutes_ago=3)
    b.send(b.save("b", minutes_ago=6))
    assert "the second is deal 2" in a.look()
    a.rule("both")
    assert at.sheet == "abc"


@pytest.mark.parametrize(("keep", "sheet"), [("first", "ac"), ("second", "bc")])
def test_what_waits_behind_a_dispute_follows_its_ruling(at, a, b, keep, sheet):
    a.enter("a")
    b.send(b.save("b"), b.save("c"))
    a.rule(keep)
    assert at.sheet == sheet


@pytest.mark.parametrize(("names", "sheet"), [("ab", "ab"), ("abc", "abc"), ("ac", "ab/c")])
def test_a_whole_sheet_entered_on_two_phones_takes_one_answer(at, a, b, names, sheet):
    a.enter("a")
    a.enter("b")
    b.send(*map(b.save, names))
    a.rule("first")
    assert at.sheet == sheet


# Where the two phones disagree on the order of play, the next deal is asked about as well.
@pytest.mark.parametrize(("keep", "sheet"), [("first", "ba/c"), ("both", "babc")])
def test_what_waits_behind_a_new_deal_may_still_be_a_copy(at, a, b, keep, sheet):
    a.enter("b", minutes_ago=12)
    b.send(b.save("a", minutes_ago=9), b.save("b", minutes_ago=6), b.save("c", minutes_ago=3))
    a.rule("both")
    assert at.sheet == "ba/bc"
    assert "Is this a new deal?" in a.look()
    a.rule(keep)
    assert at.sheet == sheet


def test_what_waits_behind_a_discarded_deal_may_be_a_copy_of_the_kept_one(at, a, b):
    a.enter("b", minutes_ago=3)
    b.send(b.save("a", minutes_ago=6), b.save("b", minutes_ago=3))
    a.rule("first")
    assert at.sheet == "b/b"
    a.rule("first")
    assert at.sheet == "b"


def test_a_result_that_recurs_after_a_copy_needs_no_second_answer(at, a, b):
    a.enter("a", minutes_ago=9)
    a.enter("b", minutes_ago=6)
    b.send(b.save("a", minutes_ago=9), b.save("b", minutes_ago=6), b.save("b", minutes_ago=3))
    a.rule("first")
    assert at.sheet == "abb"


def test_a_deal_that_arrives_after_the_ruling_on_the_one_before_it_counts(at, a, b):
    a.enter("a", minutes_ago=5)
    first, second = b.save("a", minutes_ago=5), b.save("b")
    b.send(first)
    a.rule("first")
    assert (b.send(second), at.sheet) == ("saved", "ab")


def test_another_result_just_after_somebody_elses_may_be_of_the_same_deal(at, a, b):
    assert (a.enter("a", minutes_ago=1), b.enter("b"), at.sheet) == ("saved", "conflict", "a/b")
    assert "Deal 1 has two results" in b.look()


def test_a_deal_behind_a_ruling_is_not_dropped_as_a_copy_of_the_kept_one(at, a, b):
    a.enter("a")
    b.send(b.save("b"), b.save("a"), b.save("c"))
    b.rule("first")
    assert at.sheet == "a/ac"
    b.rule("both")
    assert at.sheet == "aac"


def test_a_revoked_links_earlier_deals_are_kept_and_its_later_ones_are_not(at, a, b):
    link = at.competition.staff.get(name="Rihards")
    staff.revoke(at.competition, ORGANISER, link.pk)
    assert a.send(a.save("a", minutes_ago=5), a.save("b")) == "conflict refused"
    assert "Your link has been revoked" in a.answer["message"]
    assert at.sheet == "/a"
    b.rule("both")
    assert at.sheet == "a"


def test_an_entry_that_others_overtook_is_compared_with_the_latest_of_them(at, a, b):
    key, fields, _ = b.save("c")
    a.enter("a", minutes_ago=5)
    a.enter("b")
    b.send((key, {**fields, "deals_shown": 2}, 0))
    assert "Deal 2 has two results" in b.look()
    b.rule("both")
    assert at.sheet == "abc"


def test_a_sheet_with_as_many_deals_but_another_last_one_has_moved_on(at, a, b):
    a.enter("a")
    b.look()
    deals.remove_deal(at.competition, ORGANISER, at.table_id, at.pad.state.deals[0].pk)
    a.enter("b")
    assert (b.send(b.save("b")), at.sheet) == ("conflict", "b/b")


def test_a_late_deal_takes_its_turn_though_the_one_before_it_was_removed(at, a, b):
    a.enter("a", minutes_ago=15)
    b.look()
    late = b.save("b", minutes_ago=10)
    deals.remove_deal(at.competition, ORGANISER, at.table_id, at.pad.state.deals[0].pk)
    a.enter("c")
    assert (b.send(late), at.sheet) == ("conflict", "c/b")
    b.rule("both")
    assert at.sheet == "bc"


def test_a_ruling_from_a_stale_page_is_refused(at, a, b):
    a.enter("a")
    b.send(b.save("b"))
    stale = a.look()
    b.send(b.save("c"))
    assert "changed after you opened the page" in a.rule("second", stale)
    assert at.sheet == "a/bc"


def test_two_versions_are_side_by_side_with_the_difference_marked(at, a, b):
    a.enter("a")
    b.send(b.save("b"))
    # At Cūkas every place differs, and at Cors the points of two seats.
    assert a.look().count("≠") == {"referee": 4, "scorer": 2}[at.role]
    a.rule("first")
    assert "≠" not in a.look()


def test_a_discarded_deal_can_be_put_back(at, a):
    key, fields, _ = a.save("a")
    a.send((key, {**fields, "after": "#0"}, 0))
    a.rule("first")
    assert at.sheet == ""
    deals.restore_deal(at.competition, ORGANISER, at.table_id, at.pad.state.removed[0].pk)
    assert at.sheet == "a"


@pytest.mark.parametrize(("name", "sheet"), [("b", "b"), (None, "")])
@pytest.mark.parametrize("original", ["arrived", "arrives late", "is lost"])
def test_a_change_to_an_unsent_deal_holds_whatever_became_of_it(at, a, original, name, sheet):
    item = a.save("a")
    change = a.changed(item, name)
    a.send(*{"arrived": [item], "arrives late": [change, item], "is lost": []}[original], change)
    assert at.sheet == sheet


@pytest.mark.parametrize(
    ("name", "answer"), [("c", ("conflict", "ab/c")), (None, ("refused", "ab"))]
)
def test_a_change_to_a_deal_that_others_have_built_on_is_not_applied(at, a, b, name, answer):
    item = a.save("a", minutes_ago=5)
    a.send(item)
    b.enter("b")
    assert (a.send(a.changed(item, name)), at.sheet) == answer


def test_a_change_does_not_undo_anothers_correction(at, a, b):
    item = a.save("a")
    a.send(item)
    b.send(b.save("b"))
    b.rule("second")
    assert (a.send(a.changed(item, "c")), at.sheet) == ("conflict", "b/c")


def test_what_cannot_be_read_is_kept_once_for_the_organiser(at, a):
    key, fields, _ = a.save("a")
    item = key, {**fields, "number": "x", "deal": "x", "note": "Anna"}, 0
    assert (a.send(item, item), at.sheet) == ("conflict conflict", "")
    kept = at.competition.unplaced_deals.get()
    assert "Anna" not in str(kept.fields)
    assert "waits for the organiser" in a.look()
    organiser = at.phone("Olga", "organiser")
    url = reverse("scoring:set-aside", args=[at.competition.slug, kept.pk])
    go_ahead(organiser.client, organiser.client.post(url))
    assert "waits for the organiser" not in a.look()


def renunci(phone, seat):
    seats = phone.table.pad.state.seats
    fields = {**phone.hidden, "seat": seats[seat].pk, "seen": 0}
    return f"renunci-{id(phone)}-{seat}", fields, 0


@pytest.mark.parametrize("has_looked", [False, True])
def test_a_renunci_that_two_phones_enter_is_charged_once(has_looked):
    at = at_cors()
    a, b = at.phone("Sergi"), at.phone("Marta")
    a.send(renunci(a, 0))
    if has_looked:
        b.look()
    assert (b.send(renunci(b, 0)), at.sheet) == ("conflict", "R/R")
    b.rule("first")
    assert at.pad.state.totals.now == (26, 0, 0, 0)


def test_a_renunci_that_waits_behind_a_new_one_is_not_charged_twice():
    at = at_cors()
    a, b = at.phone("Sergi"), at.phone("Marta")
    first = renunci(b, 0)
    b.hidden = {**b.hidden, "after": first[0]}
    a.send(renunci(a, 1))
    b.send(first, renunci(b, 1))
    a.rule("both")
    assert at.sheet == "SR/S"
    a.rule("first")
    assert at.pad.state.totals.now == (26, 26, 0, 0)


def test_a_deal_that_a_renunci_has_made_void_meanwhile_is_asked_about():
    at = at_cors()
    a, b = at.phone("Sergi"), at.phone("Marta")
    a.send(renunci(a, 1))
    assert (b.send(b.save("a")), at.sheet) == ("conflict", "S/a")


def test_a_deal_after_the_end_of_a_game_is_kept():
    at = at_cors()
    phone = at.phone()
    phone.send(*(phone.save("b", minutes) for minutes in (20, 15, 10, 5)))
    assert (phone.send(phone.save("c")), at.sheet) == ("conflict", "bbbb/c")
    assert "after the game had ended" in phone.look()


def press(phone, name, deal):
    url = reverse(f"seasons:{name}", args=["club", phone.table.table_id, deal.pk])
    answer = phone.client.post(url)
    if "consent-signature" in answer.text:
        go_ahead(phone.client, answer)
    return answer.text


def test_a_disputed_renunci_that_goes_with_its_deal_is_named_and_can_be_put_back():
    at = at_cors()
    a, b = at.phone("Sergi"), at.phone("Marta")
    a.enter("a", minutes_ago=10)
    a.look()
    b.look()
    a.send(renunci(a, 0))
    b.send(renunci(b, 1))
    deal, *called = at.pad.state.entered
    preview = press(a, "remove-deal", deal)
    assert (preview.count("<strong>This is removed too"), at.sheet) == (2, "")
    for each in (deal, *called):
        press(a, "restore-deal", each)
    assert at.sheet == "aRS"


def test_a_removed_renunci_goes_back_to_its_deal_after_a_late_one_came_in():
    at = at_cors()
    a, b = at.phone("Sergi"), at.phone("Marta")
    late = b.save("c", minutes_ago=40)
    for seat, name in enumerate("ab"):
        a.enter(name)
        a.look()
        a.send(renunci(a, seat))
    removed = at.pad.state.last
    press(a, "remove-deal", removed)
    b.send(late)
    a.rule("both")
    press(a, "restore-deal", removed)
    assert at.sheet == "caRbS"


def test_a_deal_discarded_while_its_game_was_struck_out_can_be_put_back():
    at = at_cors()
    phone = at.phone()
    striking.strike_out(at.competition, ORGANISER, at.table_id)
    phone.send(phone.save("a"))
    at.phone("Olga", "organiser").rule("first")
    striking.bring_back(at.competition, ORGANISER, at.table_id)
    press(phone, "restore-deal", at.pad.state.removed[0])
    assert at.sheet == "a"
