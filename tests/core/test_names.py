from decimal import Decimal

import pytest
from django.utils import translation

from tournaments.core.money import money
from tournaments.core.names import alphabetical, matches, tidy


@pytest.mark.parametrize(
    ("query", "name"),
    [("berzins", "Jānis Bērziņš"), ("BĒR jan", "Jānis Bērziņš"), ("marcelli", "Marcel·lí")],
)
def test_a_search_needs_no_diacritics(query, name):
    assert matches(query, name)
    assert not matches(f"{query} x", name)


def test_names_sort_by_the_alphabet():
    names = ["Ādams", "Anna", "Cukurs", "Čakste", "Dace", "Èlia", "Eva", "Zane", "Žanete"]
    assert sorted(set(names), key=alphabetical) == names


def test_a_name_becomes_one_line_of_composed_letters():
    assert tidy(" Ja\N{COMBINING MACRON}nis\r\n\tOzols\0 ") == "Jānis Ozols"


@pytest.mark.parametrize(
    ("language", "currency", "shown"),
    [
        ("lv", "LVL", "2,00 Ls"),
        ("en", "LVL", "2.00 Ls"),
        ("ca", "EUR", "2,00 €"),
        ("en", "EUR", "€2.00"),
    ],
)
def test_money_is_written_as_the_language_writes_it(language, currency, shown):
    with translation.override(language):
        assert money(Decimal(2), currency).replace("\N{NO-BREAK SPACE}", " ") == shown
