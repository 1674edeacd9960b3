"""Reading dates as people and spreadsheets write them, without guessing."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache

from babel.dates import get_month_names
from django.conf import settings
from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.names import fold

from .cells import BadCell

YEARS = range(1900, 2200)

_EXCEL_EPOCH = datetime.combine(date(1899, 12, 30), time())
_TIME = re.compile(
    r"""
    (?:[ ,]+(?:plkst\.?\ ?|at\ |a\ les\ )?|t)
    (?P<hour>\d{1,2})[:.h](?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?
    \ ?(?:(?P<half>[ap])\.?\ ?m\.?)?
    \ ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[-+])(?P<hours>\d{1,2}):?(?P<minutes>\d\d)?)?
    \ ?(?P<zone>[cew]es?t)?$
    """,
    re.VERBOSE,
)
_ZONES = {"wet": 0, "west": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_YEAR_FIRST = re.compile(r"(\d{4})[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d{4})(\d\d)(\d\d)")
_DOTTED = re.compile(r"(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)\.?(?: ?g\.?)?")
_EITHER_WAY = re.compile(r"(\d\d?)[-/ ](\d\d?)[-/ ](\d{4}|\d\d)\b")


class DateOrder(TextChoices):
    DAY_FIRST = "dmy", gettext_lazy("The day comes first: 31/12/2026")
    MONTH_FIRST = "mdy", gettext_lazy("The month comes first: 12/31/2026")


class AmbiguousDate(BadCell):
    """A date that is one day to a European and another to an American."""


def order_of(column: Iterable[str]) -> DateOrder | None:
    """Whether a column puts the day or the month first, if its own dates prove one and only one."""
    proofs = set()
    for text in column:
        if (found := _EITHER_WAY.match(text)) and (int(found[1]) > 12) != (int(found[2]) > 12):
            proofs.add(DateOrder.DAY_FIRST if int(found[1]) > 12 else DateOrder.MONTH_FIRST)
    return proofs.pop() if len(proofs) == 1 else None


def moment(text: str, zone: tzinfo, order: DateOrder | None = None) -> datetime:
    """A date with or without a time, in `zone`. With no time, it is the start of that day."""
    text = fold(text)
    try:
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            seconds = round(float(text.replace(",", ".")) * 24 * 3600)
            found = _EXCEL_EPOCH + timedelta(seconds=seconds)
        # In `12. 11.26`, what looks like a time is the end of the date.
        elif (
            not _DOTTED.fullmatch(text)
            and not _YEAR_FIRST.fullmatch(text)
            and (clock := _TIME.search(text))
        ):
            found = datetime.combine(_day(text[: clock.start()], order), _time(clock))
        else:
            found = datetime.combine(_day(text, order), time())
        if found.year not in YEARS:
            raise ValueError(text)
    except (ValueError, OverflowError):
        raise BadCell(_("This is not a date. Write it as 31.12.2026 or 2026-12-31.")) from None
    return found.astimezone(zone) if found.tzinfo else found.replace(tzinfo=zone)


def _day(text: str, order: DateOrder | None) -> date:
    if found := _YEAR_FIRST.fullmatch(text):
        return date(*(int(part) for part in found.groups() if part))
    if found := _DOTTED.fullmatch(text):
        return date(_year(found[3]), int(found[2]), int(found[1]))
    if found := _EITHER_WAY.fullmatch(text):
        first, second = int(found[1]), int(found[2])
        if (
            order is None
            and first != second
            and 1 <= min(first, second) <= max(first, second) <= 12
        ):
            raise AmbiguousDate(
                _("The day or the month could come first. Say which, or write it as 31.12.2026.")
            )
        month_first = order == DateOrder.MONTH_FIRST if order else second > 12
        return date(_year(found[3]), *((first, second) if month_first else (second, first)))
    return _day_in_words(text)


def _day_in_words(text: str) -> date:
    """`12 Dec 2026`, `2026. gada 12. decembrī`, `dissabte, 12 de desembre de 2026`."""
    months = _months()
    (month,) = (months[word[:3]] for word in re.findall("[a-z]+", text) if word[:3] in months)
    first, second = re.findall(r"\d+", text)
    day, year = (second, first) if len(first) == 4 else (first, second)
    return date(_year(year), month, int(day))


@cache
def _months() -> dict[str, int]:
    """Three letters tell the months apart in all our languages, whatever the ending."""
    return {
        fold(name).rstrip(".")[:3]: month
        for language, _name in settings.LANGUAGES
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, "stand-alone", language).items()
    }


def _year(digits: str) -> int:
    if len(digits) != 2:
        return int(digits)
    return int(digits) + (2000 if int(digits) < 70 else 1900)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    zone = UTC if clock["utc"] else None
    if clock["zone"]:
        zone = timezone(timedelta(hours=_ZONES[clock["zone"]]))
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
