"""Showing season points and names."""

from fractions import Fraction

from django import template
from django.utils.formats import number_format

from ..names import short_name

register = template.Library()
register.filter(short_name)


@register.filter
def points(value: Fraction | float) -> str:
    """An exact sum, rounded for display only: 18, 6.5 or 7.33."""
    hundredths = int(Fraction(value) * 100 + (Fraction(1, 2) if value > 0 else Fraction(-1, 2)))
    return number_format(f"{hundredths / 100:.2f}".rstrip("0").rstrip("."))
