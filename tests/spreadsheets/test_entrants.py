from datetime import date, datetime
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from tests.people import ORGANISER, REFEREE, refused
from tests.registration.samples import add_players, make_event
from tests.spreadsheets.files import faults_of, load, sample, workbook
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, entries, ledger
from tournaments.spreadsheets import exports
from tournaments.spreadsheets.writing import write

pytestmark = pytest.mark.django_db


def names(rows):
    return [entry.name for entry in rows]


@pytest.mark.parametrize("name", ["entrants.csv", "entrants-excel-lv.csv"])
def test_a_list_arrives_with_its_contacts_desks_fees_and_dates(name):
    event = make_event(day=date(2020, 12, 12))  # Every deadline has passed.
    assert load(event, sample(name)).summary == "New: 8. Already here: 0."
    listed = list(event.entries.order_by("number"))
    assert names(listed[2:4]) == ["Ģirts Ozoliņš", "Žanete Krūmiņa-Liepa"]
    assert [entry.is_paid for entry in listed] == [1, 1, 0, 1, 0, 1, 1, 1]
    assert (listed[0].email, listed[0].phone) == ("janis.berzins@example.com", "+371 20000001")
    assert listed[4].registered_at == datetime(2026, 12, 1, tzinfo=event.zone)
    assert [till.taken for till in cash.tills(event).values()] == [2, 4, 6, 0]


def test_the_same_list_saved_another_way_adds_nothing():
    event = make_event()
    load(event, sample("entrants.csv"))
    assert load(event, sample("entrants-excel-lv.csv")).summary == "New: 0. Already here: 8."
    assert (event.entries.count(), event.payments.count()) == (8, 6)


def test_a_preview_reports_what_the_import_will_and_changes_nothing():
    event, text = make_event(), "name,desk,paid\nAnna,Krogs,yes"
    version, preview = event.version, load(event, text, dry_run=True)
    assert (event.entries.count(), event.desks.count(), event.version) == (0, 3, version)
    assert preview == load(event, text)
    assert preview.notes == ["A new desk: Krogs.", "Into the tills: 2.00\xa0Ls."]


def test_every_fault_is_named_by_row_and_nothing_is_added():
    event = make_event()
    text = (
        "name;email;phone;paid;date\nAnna;;;;\n;a@example.com;;;\nBiel;biel at home;3,71E+10;;\n"
        f"Carla;;;2 €;01/02/2026\n{'x' * 101};;;;\nD\ufffddac;;#NAME?;;"
    )
    expected = [
        ("Row 3:", "name is missing"),
        ("Row 4: “biel at home” in the column “email”", "not an email"),
        ("Row 4:", "rounded"),
        ("Row 5:", "could come first"),
        ("Row 5:", "currency is LVL"),
        ("Row 6:", "longer than 100"),
        ("Row 7:", "damaged"),
        ("Row 7:", "shows an error"),
    ]
    for fault, (start, cause) in zip(faults_of(load, event, text), expected, strict=True):
        assert fault.startswith(start)
        assert cause in fault
    assert not event.entries.exists()


def test_a_whole_name_must_agree_with_its_parts():
    text = "participant,first name,surname\nPuig Anna,Anna,Puig\n17,Biel,Soler"
    assert faults_of(load, make_event(), text) == [
        "Row 3: Two columns give different names: “17” and “Biel Soler”."
    ]


def test_namesakes_are_two_people_once():
    event, text = make_event(), "name\nJānis Bērziņš\nJānis Bērziņš"
    assert "other people: Jānis Bērziņš (2), Jānis Bērziņš (3)" in load(event, text).notes[0]
    assert load(event, text).added == 0
    assert sorted(map(str, event.entries.all())) == ["Jānis Bērziņš #1", "Jānis Bērziņš #2"]


@pytest.mark.parametrize(
    ("row", "is_new"),
    [
        ("BERZINS Janis,,,", False),
        ("Jānis Bērziņš,new@example.com,20 000 001,Libava", False),
        ("Jānis Bērziņš,other@example.com,,", True),
        ("Jānis Bērziņš,,,Libava", True),
        ("Līga Bērziņa,janis@example.com,,Upe", True),
    ],
)
def test_contacts_and_desks_tell_a_namesake_from_the_same_person(row, is_new):
    event, head = make_event(), "name,email,phone,desk\n"
    load(event, head + "Jānis Bērziņš,janis@example.com,+371 20000001,Upe")
    assert load(event, head + row).added == is_new


def test_a_row_without_contacts_does_not_take_the_entry_of_one_with_them():
    event = make_event()
    load(event, "name,email\nAnna,a@example.com")
    report = load(event, "name,email\nAnna,\nAnna,a@example.com")
    assert [item.is_new for item in report.items] == [True, False]


def test_importing_again_neither_revives_an_entry_nor_books_a_fee():
    event = make_event()
    load(event, "name\nAnna")
    entries.cancel(event, ORGANISER, event.entries.get().token)
    report = load(event, "name,paid\nAnna,yes")
    assert report.items[0].differences == ["Paid: 0.00\xa0Ls → 2.00\xa0Ls"]
    assert (event.entries.get().state, event.payments.count()) == ("cancelled", 0)


def test_a_list_too_long_is_refused_unless_the_last_to_register_may_wait():
    event, text = make_event(capacity=2), "name,date\nA,3.12.2026\nB,1.12.2026\nC,2.12.2026"
    with refused("too-few-places"):
        load(event, text)
    assert not event.entries.exists()
    load(event, text, overflow_waits=True)
    assert names(event.entries.waiting()) == ["A"]


def test_a_workbooks_own_dates_numbers_and_ticks_are_read():
    event = make_event()
    rows = [["Nom", "Cognoms", "Pagat", "Data"], ["Anna", "Puig", True, date(2026, 2, 1)]]
    load(event, workbook([*rows, ["Biel", "Soler", 1.5], ["Carla", None, "gratis"]]))
    anna, biel, carla = event.entries.order_by("number")
    assert (anna.name, anna.cash, biel.cash, carla.waived) == ("Anna Puig", 2, Decimal("1.5"), 2)
    assert anna.registered_at == datetime(2026, 2, 1, tzinfo=event.zone)


@pytest.mark.parametrize(
    ("file_format", "language"), [("csv", "en"), ("csv", "lv"), ("xlsx", "ca")]
)
def test_an_export_moves_an_event_to_another_site_intact(file_format, language):
    hosted = make_event("hosted", capacity=5, fee=Decimal("2.50"))
    krogs = hosted.desks.create(name="Krogs")
    for name in ["=Ķirsis", "Anna", "Anna", "Marcel·lí", "Gone", "Moved up", "Zane", "Aija"]:
        entry = Entry(name=name, phone="+371 20000001", desk=krogs, language="lv")
        entries.register_at_desk(hosted, ORGANISER, entry, pays=name == "Gone", is_namesake=True)
    first, second, third, _, gone, *_ = hosted.entries.order_by("number")
    ledger.take_fee(hosted, ORGANISER, first.pk)
    ledger.take_fee(hosted, ORGANISER, second.pk, krogs.pk)
    ledger.refund(hosted, ORGANISER, second.pk, Decimal(1), krogs.pk)
    ledger.waive(hosted, ORGANISER, third.pk)
    entries.cancel(hosted, ORGANISER, gone.token)

    laptop = make_event("laptop", fee=Decimal("2.50"))
    with translation.override(language):
        data = write(exports.entrants(hosted), file_format)
    load(laptop, data)

    def facts(event):
        return [
            (str(e), e.phone, e.source, e.state, e.cash, e.waived, e.language)
            for e in event.entries.order_by("number")
        ]

    assert facts(laptop) == facts(hosted)
    assert names(laptop.entries.waiting()) == ["Zane", "Aija"]
    tills = {str(till): till.taken for till in cash.tills(laptop).values() if till.taken}
    assert tills == {"Krogs": 4, "At the door": Decimal("2.50")}
    assert load(laptop, data).added == load(hosted, data).added == 0


def test_only_an_organiser_imports():
    with refused("not-allowed"):
        load(make_event(), "name\nAnna", actor=REFEREE)


def test_queries_do_not_grow_with_the_list():
    def queries(count):
        event = make_event(f"cup-{count}")
        add_players(event, count)
        text = "name,desk,paid\n" + "".join(f"New {n},Upe,yes\n" for n in range(count))
        with CaptureQueriesContext(connection) as captured:
            load(event, text)
            exports.entrants(event)
        return len(captured)

    assert queries(3) == queries(30)
