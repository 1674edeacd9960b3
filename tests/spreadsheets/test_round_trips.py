"""Whatever the forms accept is exported and imported again unchanged, in every format."""

from datetime import date
from decimal import Decimal
from itertools import count
from random import Random

import pytest
from django.db import transaction
from django.test import RequestFactory
from django.utils import translation
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.people import ORGANISER
from tests.registration.samples import make_event
from tests.seasons.samples import a_season
from tests.spreadsheets.files import load, points
from tournaments.core.actions import locked
from tournaments.core.names import tidy
from tournaments.registration.forms.entries import DetailsForm
from tournaments.registration.services import entries, ledger
from tournaments.seasons.services.members import enrol
from tournaments.seasons.services.results import Finish, store_game
from tournaments.spreadsheets import exports
from tournaments.spreadsheets.writing import write

pytestmark = pytest.mark.django_db

ODD = [
    *("n/a", "Kopā", "Total: 3", "nav", "name", "Vārds", "#N/A", "=A1", "'Anna", "1. Anna", "door"),
    *("Anna_x000D_", 'O"Neil; Jr,', "Sagatavoja: X", "TRUE", "1e5", "Anna?", "A\ufffd", "online"),
    *("Anna Puig", "Puig Anna", "anna puig", "Ana Puig", "sep=;", "```a", "[{a", "-a", "a\\"),
]
NAME = st.sampled_from(ODD) | st.text(max_size=12).map(lambda text: f"{text}a")
PHONE = st.sampled_from(["", "+371 20000001", "20000001", "12345.0", "(00) 123-45", "-12345"])
EMAIL = st.sampled_from(["", "a@example.org", "=a@example.org", '"a<b"@example.org', "nav@x.lv"])
FORMATS = [("csv", "en"), ("csv", "lv"), ("xlsx", "ca"), ("json", "en")]
slugs = (f"s{n}" for n in count())


def form_for(name, email="", phone=""):
    return DetailsForm(RequestFactory().post("/", {"name": name, "email": email, "phone": phone}))


def test_a_name_of_blank_letters_is_refused():
    assert [form_for(name).is_valid() for name in ("\u3164", "\uffa0 \u115f", "n/a")] == [0, 0, 1]


@settings(max_examples=6)
@given(st.lists(st.tuples(NAME, EMAIL, PHONE, st.integers(0, 3)), min_size=1, max_size=6), NAME)
@example([(name, "", "", n % 4) for n, name in enumerate(ODD)], "nav")
def test_an_entry_list(people, desk):
    def facts(event):
        return [
            (str(e), e.email, e.phone, str(e.desk), e.state, e.cash, e.waived, e.language)
            for e in event.entries.order_by("number")
        ]

    with transaction.atomic():
        event = make_event(next(slugs), fee=Decimal("2.50"))
        desk = event.desks.create(name=tidy(desk))
        for *details, how in people:
            entry = (form := form_for(*details)).is_valid() and form.entry()
            entry.desk = desk if how else None
            entries.register_as_organiser(event, ORGANISER, entry, pays=how == 1, is_namesake=True)
            if how == 2:
                ledger.take_fee(event, ORGANISER, entry.pk, desk.pk)
                ledger.refund(event, ORGANISER, entry.pk, Decimal("1.50"), desk.pk)
            if how == 3:
                ledger.waive(event, ORGANISER, entry.pk)
        for file_format, language in FORMATS:
            with translation.override(language):
                data = write(exports.entrants(event), file_format)
            other = make_event(next(slugs), fee=Decimal("2.50"))
            load(other, data)
            assert facts(other) == facts(event), file_format
            again = load(event, data)
            assert (again.added, again.differing) == (0, []), file_format
        transaction.set_rollback(True)


@settings(max_examples=4)
@given(st.lists(NAME, min_size=2, max_size=8), NAME, st.randoms(use_true_random=False))
@example(ODD, "n/a", Random(1))
def test_a_seasons_games(names, own_kind, rng):
    with transaction.atomic():
        season = a_season(next(slugs))
        season.scales["2"] = "3/0.5"
        season.save()
        season.kinds.create(name=tidy(own_kind), high_wins=True)
        with locked(season):
            members = [enrol(season, tidy(name), is_guest=not n) for n, name in enumerate(names)]
            for number in range(len(names)):
                players = rng.sample(members, rng.randint(2, min(len(members), 5)))
                field = rng.choice(["score", "place"])
                finishes = [Finish(m, **{field: rng.randint(1, len(players))}) for m in players]
                kind = rng.choice([*season.kinds.all()][-3:])
                store_game(season, date(2026, 1, 1 + number % 3), None, kind, finishes)
        for file_format, language in FORMATS:
            with translation.override(language):
                rows = write(exports.results(season), file_format)
                columns = write(exports.results_table(season), file_format)
            by_rows, by_columns = a_season(next(slugs)), a_season(next(slugs))
            load(by_rows, rows)
            load(by_columns, columns)
            assert by_rows.descriptor.standings(by_rows) == season.descriptor.standings(season)
            assert points(by_columns) == pytest.approx(points(season), abs=0.02)
            assert [load(season, data).summary[:7] for data in (rows, columns)] == ["New: 0."] * 2
        transaction.set_rollback(True)
