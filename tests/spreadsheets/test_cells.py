from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from tournaments.spreadsheets import cells, dates
from tournaments.spreadsheets.cells import BadCell
from tournaments.spreadsheets.dates import AmbiguousDate, DateOrder

RIGA = ZoneInfo("Europe/Riga")


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (-7, ["-7", "−7", "–7", "(7)", "7-", "-7.0", "-7,00"]),
        (42, ["42", "+42", "４２", "4.2E+01", "42."]),
        (1200, ["1200", "1 200", "1.200,00", "1,200.00"]),
    ],
)
def test_a_whole_number_is_read_however_it_is_written(value, spellings):
    assert {cells.whole(text) for text in spellings} == {value}


@pytest.mark.parametrize("text", ["1.000", "1,234", "2.5", "NaN", "inf", "1e99", "about 4", "1_0"])
def test_a_doubtful_number_is_refused(text):
    with pytest.raises(BadCell):
        cells.whole(text)


def test_places_may_be_written_as_ordinals():
    written = ["1.", "2nd", "3r", "4t", "=5", "#6"]
    assert [cells.ordinal(text) for text in written] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("text", ["2", "2,00 Ls", "Ls 2.00", "2,-", "2 LVL", "2.0", "2,00Ls."])
def test_an_amount_is_read_with_or_without_its_currency(text):
    assert cells.amount(text, "LVL") == Decimal("2.00")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2,00 €", "currency is LVL"),
        ("2 beers", "not known"),
        ("-2", "negative"),
        ("0.125", "two decimals"),
        ("2.000", "thousands or decimals"),
        ("soon", "yes, no or an amount"),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadCell, match=cause):
        cells.amount(text, "LVL")


def test_yes_and_no_are_known_in_three_languages():
    assert all(cells.answer(text) is True for text in ["Yes", "JĀ", "ja", "Sí", "x", "✓", "TRUE"])
    assert all(cells.answer(text) is False for text in ["no", "Nē", "nav", "FALSE", "pendent"])
    assert all(cells.answer(text) is None for text in ["yes?", "later", "2"])


@pytest.mark.parametrize(
    "text",
    [
        *("2026-11-23", "2026/11/23", "2026.11.23.", "20261123", "46349"),
        *("23.11.2026.", "23. 11. 2026", "23.11.26", "23/11/2026", "11/23/2026", "23-11-26"),
        *("23 Nov 2026", "23-Nov-26", "November 23rd, 2026", "2026. gada 23. novembrī"),
    ],
)
def test_a_date_is_read_however_it_is_written(text):
    assert dates.moment(text, RIGA) == datetime(2026, 11, 23, tzinfo=RIGA)


@pytest.mark.parametrize(
    ("text", "month"),
    [("3 d’ag. 2026", 8), ("3 de març de 2026", 3), ("2026. g. 3. jūnijā", 6), ("3 Sept 2026", 9)],
)
def test_a_month_may_be_shortened_or_inflected(text, month):
    assert dates.moment(text, RIGA).date() == date(2026, month, 3)


@pytest.mark.parametrize("language", ["en", "en_GB", "lv", "ca"])
def test_every_month_is_known_by_name(language):
    for day in (date(2026, month, 3) for month in range(1, 13)):
        for length in ("medium", "long", "full"):
            assert dates.moment(format_date(day, length, language), RIGA).date() == day


@pytest.mark.parametrize(
    "text",
    [
        *("2026-11-23 14:30", "2026-11-23T12:30:00Z", "2026-11-23T13:30:00.000+01:00"),
        *("23.11.2026. plkst. 14:30", "2026/11/23 2:30:00 PM GMT+2", "46349,6041667"),
    ],
)
def test_a_time_is_in_the_competitions_zone_unless_it_names_one(text):
    assert dates.moment(text, RIGA) == datetime(2026, 11, 23, 14, 30, tzinfo=RIGA)


@pytest.mark.parametrize(
    "text",
    ["31.02.2026", "23.11.", "soon", "2026", "0001-01-01", "13/13/2026", "2026-11-23 25:00"],
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(BadCell, match="not a date"):
        dates.moment(text, RIGA)


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousDate):
        dates.moment("01/02/2026", RIGA)
    assert dates.moment("01/02/2026", RIGA, DateOrder.DAY_FIRST).month == 2
    assert dates.moment("01/02/2026", RIGA, DateOrder.MONTH_FIRST).month == 1


def test_a_column_proves_its_order_unless_it_contradicts_itself():
    assert dates.order_of(["01/02/2026", "13/02/2026"]) == DateOrder.DAY_FIRST
    assert dates.order_of(["01/02/2026", "2/13/2026 10:00"]) == DateOrder.MONTH_FIRST
    assert dates.order_of(["13/02/2026", "02/13/2026"]) is None


PIECES = ["0", "1", "12", "31", "2026", "99999", "٣", "dec", "e", "pm", "t", *" .,:/+-()€"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_cell_gives_a_value_within_the_limits_or_a_message(text):
    with suppress(BadCell):
        assert 0 <= cells.amount(text, "EUR") <= 999_999
    with suppress(BadCell):
        assert 1 <= cells.ordinal(text) <= 999_999
    with suppress(BadCell):
        assert 1899 <= dates.moment(text, RIGA).year <= 2200
