"""Reading one cell: a number, an amount of money, a yes or a no."""

import re
from decimal import Decimal

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from games.text import normalise

from .columns import NO, NONE, YES, index, keyword

MAX_NUMBER = 999_999

_ANSWERS = index(YES, NO)
_NONE = index(NONE)
_TICKS = {"+", "✓", "✔", "☑", "✅"}
_DASHES = str.maketrans("−–—", "---")
_SIGNS = {"€": "EUR", "EURO": "EUR", "EUROS": "EUR", "EIRO": "EUR", "£": "GBP", "$": "USD"}
_SIGNS |= {"LS": "LVL", "LATI": "LVL", "LATS": "LVL", "LATOS": "LVL"}
_FIGURES = re.compile(r"[-−–+(€£$]? ?\d[\d .,]*([eE][-+]?\d+)?[-)]? ?([€£$%]|[A-Za-z]{1,3}\.?)?")
_UNIT = r"([A-Z]+|[€£$])\.?"


class BadCell(Exception):
    """A value that cannot be used. The message says why, and how to mend it."""


def number(text: str) -> Decimal:
    """A number with a decimal point or comma, however its sign and its thousands are written."""
    # Babel's parser needs the file's locale, which nobody states: in Catalan it reads 2.50 as 250.
    text = normalise(text, "NFKC").translate(_DASHES)
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", text):
        raise BadCell(_("This could be thousands or decimals. Write it without the separator."))
    if grouped := re.fullmatch(r"[-+]?[1-9]\d{0,2}([ .,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", text):
        text = text.replace(grouped[1], "")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", text):
        raise BadCell(_("This is not a number."))
    value = Decimal(text.replace(",", "."))
    if abs(value) > MAX_NUMBER:
        raise BadCell(_("The largest number allowed is %(limit)s.") % {"limit": MAX_NUMBER})
    return value


def whole(text: str) -> int:
    value = number(text)
    if value != int(value):
        raise BadCell(_("This must be a whole number."))
    return int(value)


def ordinal(text: str) -> int:
    """A place or a running number: `2`, `2.`, `2nd`, `2n`, or `=2` for a shared one."""
    dressed = re.fullmatch(r"[=#]?(\d+)(=|st|nd|rd|th|[rntèéaº]\.?)?", text.lower())
    value = whole(dressed[1] if dressed else text)
    if value < 1:
        raise BadCell(_("This must be 1 or more."))
    return value


def check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise BadCell(_("This is longer than %(limit)s characters.") % {"limit": limit})


def is_number(text: str) -> bool:
    """Roughly, and with any unit: enough to tell a column of figures from one of words."""
    return bool(_FIGURES.fullmatch(text))


def is_blank(text: str) -> bool:
    """People also write a dash, or `n/a`, where they have nothing to say."""
    return text.translate(_DASHES).lower() in {"", "-", "--", "n/a"}


def says_none(text: str) -> bool:
    """What people write where they have no email, phone or desk."""
    return keyword(text) in _NONE


def unit_in(heading: str) -> str:
    """The currency that a heading names, as in `Paid (EUR)`."""
    words = re.findall(r"[€£$]|[^\W\d_]+", heading)
    units = (w for w in words if w.upper() in _SIGNS or (w.isupper() and is_currency(w)))
    return next(units, "")


def answer(text: str) -> bool | None:
    """True for a yes, False for a no, None for anything else."""
    if text.rstrip("\N{VARIATION SELECTOR-16}") in _TICKS:
        return True
    term = _ANSWERS.get(keyword(text))
    return None if term is None or "?" in text else term == YES


def amount(text: str, currency: str, heading: str = "") -> Decimal:
    """Money such as `2,00 Ls` or `2,-`. A currency in it or its heading must be this one."""
    parts = re.fullmatch(
        rf"(?:{_UNIT} ?)?([-+(]?[\d ,.]*\d\)?)(?:[.,]-)?(?: ?{_UNIT})?", text.upper()
    )
    if not parts:
        raise BadCell(_("Write yes, no or an amount."))
    if unit := parts[1] or parts[3] or unit_in(heading):
        check_currency(unit, currency)
    value = number(parts[2].strip())
    if value < 0 or value != round(value, 2):
        raise BadCell(_("An amount cannot be negative or have more than two decimals."))
    return round(value, 2)


def check_currency(text: str, currency: str) -> None:
    code = _SIGNS.get(text.upper(), text.upper())
    if code == currency:
        return
    if not is_currency(code):
        raise BadCell(_("This currency is not known."))
    message = _("The event’s currency is %(currency)s. Change it in the settings, or in the file.")
    raise BadCell(message % {"currency": currency})
