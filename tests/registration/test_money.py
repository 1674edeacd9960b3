from decimal import Decimal

import pytest
from django.db import IntegrityError

from tests.people import ORGANISER, REFEREE, client_as, refused
from tests.registration.samples import make_event
from tests.registration.steps import at_desk, disqualify, fresh, log_of, online, url, waiter
from tournaments.core.actions import locked
from tournaments.registration.models import Payment
from tournaments.registration.services import cash, door, events, ledger

pytestmark = pytest.mark.django_db


def till(event, desk="Upe"):
    return cash.tills(event)[desk and event.desks.get(name=desk).pk]


def test_receipts_are_numbered_across_desks_and_say_who_and_where(event):
    at_desk(event, "Anna", "Upe")
    at_desk(event, "Juris", "Libava")
    door.check_in(event, REFEREE, online(event, "Ilze").pk, pays=True)
    assert [(p.number, p.amount, p.place, p.taken_by) for p in event.payments.all()] == [
        (1, 2, "Upe", "Vilis"),
        (2, 2, "Libava", "Vilis"),
        (3, 2, "At the door", "Rihards"),
    ]
    assert "Took 2.00\xa0Ls, receipt 1: Anna." in log_of(event)


def test_registered_paid_and_checked_in_are_separate_facts(event):
    paid, present = at_desk(event, "Anna"), online(event, "Juris")
    door.check_in(event, REFEREE, present.pk)
    assert (fresh(paid).is_paid, list(event.entries.present())) == (True, [present])
    assert list(event.entries.owing()) == [present]


def test_a_fee_is_taken_once(event):
    anna = at_desk(event, "Anna")
    with refused("paid"):
        ledger.take_fee(event, waiter(event), anna.pk)
    door.check_in(event, REFEREE, anna.pk, pays=True)
    with refused("checked-in"):
        door.check_in(event, REFEREE, anna.pk, pays=True)
    assert event.payments.count() == 1


def test_a_free_event_makes_no_receipts():
    event = make_event(fee=0)
    assert at_desk(event, "Anna").is_paid
    assert not event.payments.exists()


def test_amounts_stay_exact():
    event = make_event(fee=Decimal("0.10"))
    anna = at_desk(event, "Anna")
    events.edit(event, ORGANISER, fee=Decimal("0.80"))
    assert ledger.take_fee(event, waiter(event), anna.pk).amount == Decimal("0.70")
    assert not event.entries.owing()  # As floating-point numbers, 0.1 + 0.7 < 0.8.
    assert str(till(event).expected) == "0.80"


def test_a_reversal_is_a_new_line_and_happens_once(event):
    anna = at_desk(event, "Anna")
    reversal = ledger.reverse(event, waiter(event), event.payments.get().pk)
    assert [line.amount for line in event.payments.all()] == [2, -2]
    assert (fresh(anna).owed, till(event).expected) == (2, 0)
    for line in (reversal, reversal.reverses):
        with refused("reversed"):
            ledger.reverse(event, ORGANISER, line.pk)


def test_a_waiver_settles_the_fee_without_cash_until_it_is_reversed(event):
    anna = online(event, "Anna")
    waiver = ledger.waive(event, ORGANISER, anna.pk, "Last year's champion")
    assert (fresh(anna).is_paid, till(event, None).expected) == (True, 0)
    with refused("bad-refund"):
        ledger.refund(event, ORGANISER, anna.pk, Decimal(2))
    ledger.reverse(event, ORGANISER, waiver.pk)
    assert fresh(anna).owed == 2


def test_nobody_gets_back_more_than_was_paid(event):
    anna = at_desk(event, "Anna")
    ledger.refund(event, ORGANISER, anna.pk, Decimal("1.50"), anna.desk_id)
    for amount in ("0.51", "0", "-1"):
        with refused("bad-refund"):
            ledger.refund(event, ORGANISER, anna.pk, Decimal(amount))
    with refused("refunded"):
        ledger.reverse(event, ORGANISER, event.payments.first().pk)
    assert till(event).expected == Decimal("0.50")


def test_a_disqualified_players_fee_is_neither_refunded_nor_reversed(event):
    anna = at_desk(event, "Anna")
    sanction = disqualify(anna)
    with refused("disqualified"):
        ledger.refund(event, ORGANISER, anna.pk, Decimal(2))
    with refused("disqualified"):
        ledger.reverse(event, ORGANISER, event.payments.get().pk)
    sanction.undone_at = sanction.at
    sanction.save()
    assert ledger.refund(event, ORGANISER, anna.pk, Decimal(2)).amount == -2


def test_the_database_refuses_a_payment_that_takes_money_out(event):
    with pytest.raises(IntegrityError), locked(event):
        ledger.book(event, ORGANISER, [Payment(entry=online(event, "Anna"), amount=-2)])


def test_a_desk_takes_any_fee_into_its_own_till_and_cannot_touch_another(event):
    unpaid = at_desk(event, "Anna", "Libava", pays=False)
    juris = at_desk(event, "Juris", "Libava")
    line = ledger.take_fee(event, waiter(event, "Upe"), unpaid.pk, unpaid.desk_id)
    assert line.desk.name == "Upe"
    with refused("not-allowed"):
        ledger.reverse(event, waiter(event, "Upe"), juris.payments.get().pk)


def test_a_desk_lists_its_own_entries_and_cash_only(event):
    at_desk(event, "Anna", "Upe")
    juris = at_desk(event, "Juris", "Libava")
    online(event, "Ilze")
    client = client_as(event, "desk", event.desks.get(name="Upe"))
    for address in (f"{url('desk')}?desk={juris.desk_id}", url("cash")):
        text = client.get(address).text
        assert [word for word in ("Anna", "Juris", "Ilze", "Libava") if word in text] == ["Anna"]
    text = client.get(url("desk"), {"done": juris.pk}).text
    assert (juris.token in text, "/receipts/" in text) == (False, False)


def test_a_hand_over_records_expected_against_counted_and_empties_the_till(event):
    anna, _ = at_desk(event, "Anna"), at_desk(event, "Juris")
    client = client_as(event, "organiser")
    client.post(url("hand-over", anna.desk_id), {"expected": "4.00", "counted": "3,50"})
    at_desk(event, "Ilze")
    upe = till(event)
    assert (upe.taken, upe.counted, upe.difference, upe.expected) == (6, 3.5, -0.5, 2)
    assert "3.50\xa0Ls counted, 4.00\xa0Ls expected" in client.get(url("cash")).text
    client.post(url("void-handover", upe.handovers[0].pk))
    assert till(event).expected == 6


def test_a_till_that_changed_during_the_count_is_counted_again(event):
    anna = at_desk(event, "Anna")
    with refused("till-changed"):
        cash.hand_over(event, ORGANISER, anna.desk_id, Decimal(0), Decimal(0))


def test_after_a_hand_over_only_the_organiser_reverses_its_payments(event):
    anna = at_desk(event, "Anna")
    cash.hand_over(event, ORGANISER, anna.desk_id, Decimal(2), Decimal(2))
    with refused("not-allowed"):
        ledger.reverse(event, waiter(event), event.payments.get().pk)
    ledger.reverse(event, ORGANISER, event.payments.get().pk)
    assert till(event).expected == -2


def test_the_organiser_refunds_and_waives_from_the_entrys_page(event):
    anna, client = at_desk(event, "Anna"), client_as(event, "organiser")
    client.post(url("refund", anna.pk), {"amount": "2", "desk_id": "0", "note": "Ill"})
    client.post(url("waive", anna.pk), {"note": "Helps at the door"})
    assert [(p.kind, p.place, p.note) for p in event.payments.all()[1:]] == [
        ("refund", "At the door", "Ill"),
        ("waiver", "At the door", "Helps at the door"),
    ]
