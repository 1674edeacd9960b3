"""What a Cūkas table cannot take is kept for a ruling, and the day waits for it."""

import pytest
from django.urls import reverse

from tests.knockout.samples import confirm, finish_stage, open_stage, seated_event, seats, table
from tests.people import ORGANISER, client_as, go_ahead, refused, visitor
from tests.scoring.phones import Phone, Table, at_cukas
from tournaments.core.consent import Consent, ConsentNeeded
from tournaments.knockout.services import departures, seating, stages, tables
from tournaments.knockout.state import load_day
from tournaments.scoring.revoked import MAX_FROM_REVOKED

pytestmark = pytest.mark.django_db


@pytest.fixture
def at():
    return at_cukas()


@pytest.fixture
def event(at):
    return at.competition


def control(event):
    return client_as(event, "organiser").get(reverse("knockout:control", args=["cup"])).text


def by_code(at):
    return Phone(at, visitor(), at.pad.state.table.pass_url())


def test_deals_that_reach_a_confirmed_table_hold_up_the_draw_until_they_count(at, event):
    a, b = at.phone("Rihards"), at.phone("Sanita")
    b.enter("a", minutes_ago=20)
    a.look()
    late = [a.save("c", minutes) for minutes in (15, 10, 5)]
    finish_stage_as_it_is(event)
    assert (a.send(*late), at.sheet) == ("conflict conflict conflict", "a/ccc")
    assert "It arrived after the table was confirmed" in control(event)
    with refused("disputed"):
        stages.draw(event, ORGANISER)
    a.rule("both")
    loser = table(event).players[seats(table(event), 1)[0]]
    assert str(loser) in a.preview
    assert (at.sheet, loser in load_day(event).field) == ("accc", False)
    assert stages.draw(event, ORGANISER).number == 2


def finish_stage_as_it_is(event):
    confirm(event, table(event))
    finish_stage(event)


def test_a_kept_deal_that_is_sent_again_after_reopening_still_counts_once(at, event):
    phone = at.phone()
    phone.enter("a")
    confirm(event, table(event))
    item = phone.save("b")
    phone.send(item)
    tables.reopen(event, ORGANISER, at.table_id)
    assert (phone.send(item), at.sheet) == ("conflict", "a/b")


def test_after_the_next_draw_only_the_organiser_rules(at, event):
    phone = at.phone()
    phone.enter("a", minutes_ago=5)
    finish_stage_as_it_is(event)
    open_stage(event)
    assert phone.send(phone.save("a")) == "conflict"
    assert "only the organiser" in phone.look()
    assert 'name="keep"' not in phone.page
    url = reverse(
        "knockout:resolve-dispute", args=["cup", at.table_id, at.pad.state.disputes[0].pk]
    )
    phone.client.post(url, {"keep": "both"})
    assert at.sheet == "a/a"
    at.phone("Olga", "organiser").rule("both")
    assert at.sheet == "aa"


def test_a_deal_with_a_player_who_has_left_waits_for_a_ruling(at, event):
    phone = at.phone()
    departures.withdraw(event, ORGANISER, next(iter(table(event).players.values())).number)
    assert (phone.send(phone.save("a")), at.sheet) == ("conflict", "/a")
    phone.rule("both")
    assert at.sheet == "a"


def test_a_revoked_codes_deals_are_kept_and_block_nothing(at, event):
    old = by_code(at)
    tables.renew_pass(event, ORGANISER, at.table_id)
    assert old.send(old.save("a"), old.save("b")) == "conflict conflict"
    assert "no longer works" in old.answer["message"]
    assert (by_code(at).enter("c"), at.sheet) == ("saved", "c/ab")
    assert "link that has been revoked" in control(event)


def test_rejecting_a_revoked_codes_deal_does_not_count_its_next(at, event):
    old, referee = by_code(at), at.phone()
    tables.renew_pass(event, ORGANISER, at.table_id)
    referee.enter("c", minutes_ago=10)
    old.send(old.save("a", minutes_ago=10), old.save("b"))
    referee.rule("first")
    assert at.sheet == "c/b"


def test_a_dead_code_needs_its_proof_and_has_a_limit(at, event):
    old = by_code(at)
    tables.renew_pass(event, ORGANISER, at.table_id)
    key, fields, _ = old.save("a")
    assert (old.send((key, {**fields, "proof": "1 QR:x"}, 0)), at.sheet) == ("refused", "")
    outcomes = old.send(*(old.save("a") for _ in range(MAX_FROM_REVOKED + 1))).split()
    assert outcomes == ["conflict"] * MAX_FROM_REVOKED + ["refused"]


def test_a_dead_code_cannot_remove_what_counts(at, event):
    old = by_code(at)
    item = old.save("a")
    old.send(item)
    tables.renew_pass(event, ORGANISER, at.table_id)
    assert (old.send(old.changed(item)), at.sheet) == ("refused", "a")
    assert (old.send(old.changed(item, "b")), at.sheet) == ("conflict", "a/b")


def test_a_table_answers_its_own_repeat_but_no_dispute(at):
    one, other = by_code(at), by_code(at)
    one.enter("a")
    other.enter("a")
    other.rule("first")
    assert at.sheet == "a"
    other.hidden["after"] = "start"
    other.send(other.save("b"))
    fields = {"deal_id": at.pad.state.disputes[0].pk, "keep": "both"}
    assert "Call a referee" in other.look()
    other.client.post(other.url, fields)
    assert at.sheet == "a/b"


@pytest.mark.parametrize("is_by_code", [False, True])
def test_deals_for_a_stage_that_was_taken_back_return_with_it(at, event, is_by_code):
    phone, stage = by_code(at) if is_by_code else at.phone(), at.pad.state.stage
    names = at.pad.state.names(seats(at.pad.state, 4))
    stages.take_back(event, ORGANISER, 1)
    assert phone.send(phone.save("a"), phone.save("b")) == "conflict conflict"
    assert f"{names[0]} lost" in control(event)
    with refused("disputed"):
        stages.draw(event, ORGANISER)
    stages.publish(event, ORGANISER, stage.pk)
    organiser = at.phone("Olga", "organiser")
    kept = event.unplaced_deals.first()
    organiser.client.post(reverse("scoring:place-again", args=["cup", kept.pk]))
    organiser.rule("both")
    assert (at.sheet, event.unplaced_deals.count()) == ("ab", 0)


def test_a_finalist_whom_two_phones_put_out_is_out_once_and_nobody_else_is():
    event = seated_event(4)
    state = table(event)
    results = {"a": {"order": seats(state, 1)[0]}, "b": {"order": seats(state, 2)[0]}}
    at = Table(event, state.pk, "referee", results, {"a": "4 – – –", "b": "– 4 – –"})
    a, b, c = at.phone(), at.phone(), at.phone()
    a.enter("a")
    assert (b.send(b.save("a")), at.sheet) == ("saved", "a")
    assert (c.send(c.save("b")), at.sheet) == ("conflict", "a/b")
    assert table(event).playing == seats(state, 2, 3, 4)


def test_a_deal_that_leaves_a_player_out_can_count_as_lost_for_them(at, event):
    phone = at.phone()
    key, fields, _ = phone.save("a")
    order = ",".join(map(str, seats(table(event), 2, 3, 4)))
    assert phone.send((key, {**fields, "order": order}, 0)) == "conflict"
    assert "would count as lost" in phone.look()
    phone.rule("both")
    assert [table(event).ranking.points[each] for each in table(event).players] == [2, 0, 1, 2]


@pytest.mark.parametrize("obstacle", ["A player in it has left", "link that has been revoked"])
def test_a_refused_deal_behind_a_question_gets_its_own(at, event, obstacle):
    code = by_code(at)
    code.enter("a")
    code.look()
    repeat, behind = code.save("a"), code.save("b")
    code.send(repeat)
    if "left" in obstacle:
        departures.withdraw(event, ORGANISER, next(iter(table(event).players.values())).number)
    else:
        tables.renew_pass(event, ORGANISER, at.table_id)
    code.send(behind)
    assert obstacle in at.phone().rule("first")
    assert at.sheet == "a/b"


def test_a_change_that_leaves_a_player_out_waits_for_a_ruling(at, event):
    code = by_code(at)
    item = code.save("a")
    code.send(item)
    key, fields, _ = code.changed(item, "b")
    order = ",".join(map(str, seats(table(event), 2, 3, 4)))
    assert code.send((key, {**fields, "order": order}, 0)) == "conflict"
    assert [table(event).ranking.points[each] for each in table(event).players] == [0, 1, 2, 3]


def test_taking_back_a_deal_whose_change_was_kept_says_that_it_counts(at, event):
    phone = at.phone()
    item = phone.save("a")
    phone.send(item)
    confirm(event, table(event))
    assert phone.send(phone.changed(item, "b"), phone.changed(item)) == "conflict refused"
    assert "counts" in phone.answer["message"]


def test_a_dead_codes_take_backs_store_nothing(at, event):
    old = by_code(at)
    tables.renew_pass(event, ORGANISER, at.table_id)
    old.send(old.changed(old.save("a")))
    assert not table(event).table.sheet.deals.exists()


def test_a_waiting_deal_stays_with_the_seats_in_a_swap(at, event):
    old = by_code(at)
    tables.renew_pass(event, ORGANISER, at.table_id)
    old.send(old.save("a"))
    loser, other = (list(table(event, n).players.values())[3] for n in (1, 2))
    with pytest.raises(ConsentNeeded) as needed:
        seating.swap(event, ORGANISER, loser.number, other.number)
    seating.swap(event, ORGANISER, loser.number, other.number, Consent(needed.value.signature))
    assert f"{other} lost" in at.phone().look()


def test_one_table_cannot_fill_the_list_of_unplaced_deals_and_one_ruling_clears_it(at, event):
    code = by_code(at)
    outcomes = code.send(*((f"empty-{n}", {}, 0) for n in range(100))).split()
    assert outcomes == ["conflict"] * 99 + ["refused"]
    organiser = client_as(event, "organiser")
    url = reverse("scoring:set-aside", args=["cup", event.unplaced_deals.first().pk])
    preview = organiser.post(url)
    assert "This will not count" in preview.text
    go_ahead(organiser, preview)
    assert "found no place" not in control(event)


def test_a_table_that_can_never_have_existed_is_not_found(at):
    url = reverse("knockout:pad", args=["cup", 10**30])
    assert at.phone().client.post(url, headers={"X-Queue-Key": "a"}).status_code == 404
