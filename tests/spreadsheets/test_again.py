"""Importing an entry list again, and undoing an import."""

from decimal import Decimal

import pytest

from tests.people import ORGANISER, refused
from tests.registration.samples import make_event
from tests.spreadsheets.files import load, undo
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, entries, ledger, people
from tournaments.spreadsheets import entrants, exports, importing
from tournaments.spreadsheets.options import Money
from tournaments.spreadsheets.writing import write

pytestmark = pytest.mark.django_db

HEAD = "name,email,phone,desk,paid,status\n"
FIRST = HEAD + "Anna Ozola,a@example.org,,Upe,yes,\nJānis Bērziņš,,,,no,\nIlze,,,,,waiting"
EDITED = HEAD + "Anna Ozola,a@example.org,20000001,Krogs,no,atcelts\nJānis Bērziņš,,,,yes,"


def facts(event):
    listed = event.entries.order_by("number")
    return [(e.name, e.email, e.phone, e.source, e.state, e.cash) for e in listed]


def test_differences_are_shown_and_applied_only_if_asked():
    event = make_event(capacity=2)
    load(event, FIRST)
    before, report = facts(event), load(event, EDITED)
    assert [item.differences for item in report.items] == [
        [
            "Phone: – → 20000001",
            "Desk: Upe → Krogs",
            "Status: Registered → Cancelled",
            "Paid: 2.00\xa0Ls → 0.00\xa0Ls",
        ],
        ["Paid: 0.00\xa0Ls → 2.00\xa0Ls"],
    ]
    assert (facts(event), event.desks.count()) == (before, 3)
    assert load(event, EDITED, update=True).changed == 2
    assert facts(event) == [
        ("Anna Ozola", "a@example.org", "20000001", "Krogs", "cancelled", 0),
        ("Jānis Bērziņš", "", "", "Organiser", "registered", 2),
        ("Ilze", "", "", "Organiser", "registered", 0),
    ]
    assert not load(event, EDITED, update=True).differing


def test_a_file_never_takes_back_what_a_till_has_taken():
    event = make_event()
    load(event, "name,paid\nAnna,no")
    ledger.take_fee(event, ORGANISER, event.entries.get().pk)
    report = load(event, "name,paid\nAnna,no", update=True)
    assert "a till has taken it" in report.items[0].differences[0]
    assert (report.changed, event.entries.get().cash) == (0, 2)


def test_an_edited_export_changes_an_email_and_asks_about_a_new_spelling():
    event = make_event()
    for name in ("Anna Ozola", "Janis Berzns"):
        entries.register_as_organiser(event, ORGANISER, Entry(name=name, email=f"{name[0]}@x.org"))
    event.entries.update(registered_at="2026-11-23T10:01:02Z")
    text = write(exports.entrants(event), "csv").decode().replace("A@x", "anna@x")
    text = text.replace("Janis Berzns", "Jānis Bērziņš")
    with refused("unanswered"):
        load(event, text, update=True)
    load(event, text, update=True, people={"Jānis Bērziņš": "Janis Berzns"})
    assert [each[:2] for each in facts(event)] == [
        ("Anna Ozola", "anna@x.org"),
        ("Jānis Bērziņš", "J@x.org"),
    ]


@pytest.mark.parametrize(
    "name", ["Ana Ozola", "Ozola Anan", "A. Ozola", "Anna Marija Ozola", "Anna"]
)
def test_a_near_name_is_asked_about_and_a_program_is_told(name):
    event = make_event()
    load(event, "name\nAnna Ozola")
    with refused("unanswered"):
        load(event, f"name\n{name}", asks=True)
    assert load(event, f"name\n{name}", asks=True, people={name: "Anna Ozola #1"}).added == 0
    assert "may be: Anna Ozola #1" in load(event, f"name\n{name}").notes[-1]


def test_another_events_export_brings_its_money_only_if_a_person_says_so():
    old, new = make_event("old"), make_event("next")
    load(old, "name,paid,checked in\nAnna,yes,yes")
    data = write(exports.entrants(old), "xlsx")
    with refused("unanswered"):
        load(new, data, asks=True)
    assert "--without-money" in load(new, data, dry_run=True).notes[0]
    load(new, data, asks=True, money=Money.LEAVE)
    assert (new.entries.get().checked_in_at, new.payments.count()) == (None, 0)


def test_a_thousand_namesakes_are_each_found_again():
    event = make_event(capacity=1000)
    rows = [f"Jānis Bērziņš,j{n}@example.org" for n in range(1000)]
    load(event, "\n".join(["name,email", *rows]))
    report = load(event, "\n".join(["name,email", *rows[::-1]]))
    assert (report.added, report.differing, event.entries.count()) == (0, [], 1000)


def test_imports_are_undone_one_after_another():
    event = make_event()
    load(event, FIRST.rpartition("\n")[0])
    before = facts(event)
    load(event, EDITED + "\nZane,,,Krogs,yes,", update=True)
    undo(event)
    assert (facts(event), event.desks.count(), event.payments.count()) == (before, 3, 1)
    undo(event)
    assert (facts(event), importing.last_import(event)) == ([], None)


@pytest.mark.parametrize(
    "build",
    [
        lambda event, anna, janis: ledger.take_fee(event, ORGANISER, janis.pk),
        lambda event, anna, janis: entries.cancel(event, ORGANISER, anna.token),
        lambda event, anna, janis: cash.hand_over(
            event, ORGANISER, anna.desk_id, *[Decimal(2)] * 2
        ),
    ],
    ids=["a fee", "a cancellation", "a counted till"],
)
def test_an_import_that_has_been_built_on_stays(build):
    event = make_event()
    load(event, FIRST)
    build(event, *event.entries.order_by("number")[:2])
    with refused("built-on"):
        undo(event)
    assert event.entries.count() == 3


def test_erasing_somebody_forgets_what_an_import_overwrote():
    event = make_event()
    load(event, FIRST)
    load(event, EDITED, update=True)
    people.erase(event, ORGANISER, event.entries.get(number=1).pk)
    assert importing.last_import(event) is None


def test_somebody_who_registers_while_a_file_is_planned_is_not_added_twice(monkeypatch):
    event, prepare = make_event(), entrants.EntryPlan.prepare

    def meanwhile(plan, actor):
        prepare(plan, actor)
        if not event.entries.exists():
            entries.register_as_organiser(event, ORGANISER, Entry(name="Anna"))

    monkeypatch.setattr(entrants.EntryPlan, "prepare", meanwhile)
    assert load(event, "name\nAnna\nBiel").summary == "New: 1. Already here: 1."
    assert dict(event.entries.values_list("number", "name")) == {1: "Anna", 2: "Biel"}


def test_another_events_export_does_not_pay_for_somebody_who_is_here_already():
    event = make_event()
    load(event, "name\nAnna")
    theirs = "name,paid,checked in\nAnna,yes,yes"
    with refused("unanswered"):
        load(event, theirs, update=True, asks=True)
    load(event, theirs, update=True, asks=True, money=Money.LEAVE)
    assert [(e.cash, e.checked_in_at) for e in event.entries.all()] == [(0, None)]


def test_a_file_never_books_again_what_a_till_has_reversed():
    event = make_event()
    load(event, "name,paid\nAnna,yes")
    ledger.reverse(event, ORGANISER, event.payments.get().pk)
    report = load(event, "name,paid\nAnna,yes", update=True)
    assert "a till has reversed or refunded it" in report.items[0].differences[0]
    assert event.entries.get().cash == 0


@pytest.mark.parametrize(
    ("first", "second", "cash", "waived"),
    [
        (None, "waived", 2, 0),
        ("waived", "2", 2, 0),
        ("waived", "0.50", 0.5, 1.5),
        ("2", "waived", 0, 2),
    ],
)
def test_cash_and_a_waiver_never_come_to_more_than_the_fee(first, second, cash, waived):
    event = make_event()
    load(event, f"name,paid\nAnna,{first or 'no'}")
    if not first:
        ledger.take_fee(event, ORGANISER, event.entries.get().pk)
    load(event, f"name,paid\nAnna,{second}", update=True)
    entry = event.entries.get()
    assert (entry.cash, entry.waived) == (cash, waived)


def test_a_later_fee_goes_to_the_entrys_own_till_and_an_odd_one_is_noted():
    event = make_event()
    load(event, "name,desk\nAnna,Upe\nIlze,")
    notes = load(event, "name,paid\nAnna,200", update=True).notes
    assert event.payments.get().desk.name == "Upe"
    assert notes == [
        "Into the tills: 200.00\xa0Ls.",
        "The fee is 2.00\xa0Ls, but these have paid another amount: Anna (200.00\xa0Ls).",
        "Not in the file, and they stay: Ilze.",
    ]


def test_which_of_two_namesakes_has_paid_is_asked():
    event = make_event()
    load(event, "name,email\nIlze,a@example.org\nIlze,b@example.org")
    with refused("unanswered"):
        load(event, "name,paid\nIlze,yes", update=True)
    load(event, "name,paid\nIlze,yes", update=True, people={"Ilze": "Ilze #2"})
    assert [each[-1] for each in facts(event)] == [0, 2]


def test_an_import_stays_once_the_desk_that_it_moved_somebody_from_is_gone():
    event = make_event()
    load(event, "name,email,desk\nAnna,a@example.org,Old")
    load(event, "name,email,desk\nAnna,a@example.org,Upe", update=True)
    event.desks.get(name="Old").delete()
    with refused("built-on"):
        undo(event)


def test_money_does_not_move_between_namesakes_whom_nothing_tells_apart():
    event = make_event()
    load(event, "name,paid\nRita,yes\nRita,no")
    report = load(event, "name,paid\nRita,no\nRita,yes", update=True)
    assert "nothing tells these namesakes apart" in report.items[0].differences[-1]
    assert [each[-1] for each in facts(event)] == [2, 0]
