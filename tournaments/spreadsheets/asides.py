"""Rows that are no part of a list: totals, signatures and remarks."""

import re
from collections.abc import Sequence

from .cells import is_number
from .columns import FIGURE, SIGNED, TOTAL, index, keyword, words_in

_TOTALS, _SUMMARIES, _SIGNED = index(TOTAL), index(TOTAL, FIGURE), tuple(index(SIGNED))
_ALSO_NAMES = {"sum", "suma", "summa", "tot"}  # They make a total only on their own.
MOST_WORDS = 5


def is_aside(texts: Sequence[str], name: str) -> bool:
    """Beside a name, a comment such as `kopā ar Annu` or `vai būs?` proves nothing."""
    first = next(filter(None, texts), "")
    if not name or is_number(name):
        labels = [text for text in texts if text and not is_number(text)]
        is_total = len(labels) <= 2 and any(map(names_a_total, labels))
        return is_total or _is_remark(first) or "___" in "".join(texts)
    is_labelled = first.endswith(":") or is_a_summary(first) or _is_signed(first)
    return is_labelled or names_a_total(name) or is_a_summary(name) or _is_remark(name)


def is_a_summary(text: str) -> bool:
    """Just a word such as `Total` or `Mitjana`."""
    return keyword(text) in _SUMMARIES and keyword(text) != "no"


def names_a_total(text: str) -> bool:
    """Such as `Kopā`, `Total: 12` or `Upe kopā`."""
    words = [word for word in words_in(text) if not word.isdigit()]
    ends = {*words[:1], *words[-1:]} - _ALSO_NAMES if len(words) <= MOST_WORDS else set()
    return "".join(words) in _TOTALS or not ends.isdisjoint(_TOTALS)


def _is_remark(text: str) -> bool:
    """Such as `Sagatavoja: Ilze`, a line to sign on, or a message's greeting."""
    is_labelled = re.match(r"[^\W\d][^:@]*:", text) or text.endswith(("?", "!"))
    return bool(is_labelled or "___" in text or _is_signed(text))


def _is_signed(text: str) -> bool:
    words = words_in(text)
    return keyword(text).startswith(_SIGNED) and any(
        "".join(words[:count]) in _SIGNED for count in (1, 2)
    )
