"""Showing an amount of money in the reader's language."""

from decimal import Decimal

from babel.numbers import format_currency
from django.utils.translation import get_language


def money(amount: Decimal, currency: str) -> str:
    """`2,00 Ls` in Latvian, `2.00 Ls` in English; other currencies as the language writes them."""
    # Only Latvian knows the sign of the lats, which players expect in every language.
    pattern = "#,##0.00\N{NO-BREAK SPACE}'Ls'" if currency == "LVL" else None
    return format_currency(amount, currency, format=pattern, locale=get_language() or "en")
