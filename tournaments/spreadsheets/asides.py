"""Rows that are no part of a list: totals, signatures and remarks."""

import re
from collections.abc import Sequence

from .cells import is_number
from .columns import SIGNED, TOTAL, index, keyword, words_in

_TOTALS, _SIGNED = index(TOTAL), tuple(index(SIGNED))
_ALSO_NAMES = {"sum", "suma", "summa"}  # They make a total only on their own.
MOST_WORDS = 5


def is_total(texts: Sequence[str]) -> bool:
    """Such as `Kopā`, `Total: 12` or `Upe kopā`, with figures and at most one more label."""
    labels = [text for text in texts if text and not is_number(text)]
    return len(labels) <= 2 and any(map(_names_a_total, labels))


def _names_a_total(text: str) -> bool:
    words = [word for word in words_in(text) if not word.isdigit()]
    ends = {*words[:1], *words[-1:]} - _ALSO_NAMES if len(words) <= MOST_WORDS else set()
    return "".join(words) in _TOTALS or not ends.isdisjoint(_TOTALS)


def is_remark(texts: Sequence[str]) -> bool:
    """Such as `Sagatavoja: Ilze`, a line to sign on, or a message's greeting."""
    first = next(filter(None, texts), "")
    is_labelled = re.match(r"[^\W\d][^:@]*:", first) or first.endswith(("?", "!"))
    return bool(is_labelled or "___" in "".join(texts) or _is_signed(first))


def _is_signed(text: str) -> bool:
    words = words_in(text)
    return keyword(text).startswith(_SIGNED) and any(
        "".join(words[:count]) in _SIGNED for count in (1, 2)
    )
