from datetime import date

import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.formats import date_format


def test_a_catalan_date_has_its_preposition():
    with translation.override("ca"):
        days = [date_format(date(2026, month, 5)) for month in (3, 4)]
    assert days == ["5 de març de 2026", "5 d’abril de 2026"]


def test_a_short_password_is_refused_in_catalan():
    with translation.override("ca"), pytest.raises(ValidationError, match="massa curta"):
        validate_password("x7!")
