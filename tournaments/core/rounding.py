"""A season's and a cup's points as they are shown. They are added up as exact fractions."""

from fractions import Fraction

from django.utils.formats import number_format


def points(value: Fraction | float) -> str:
    """18, 6.5 or 7.33."""
    hundredths = int(Fraction(value) * 100 + (Fraction(1, 2) if value > 0 else Fraction(-1, 2)))
    return number_format(f"{hundredths / 100:.2f}".rstrip("0").rstrip("."))
