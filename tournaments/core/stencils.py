"""Rendering a template once for thousands of pages that differ only in names and numbers.

Django takes a millisecond for a table, and a hall has hundreds. So the template is rendered with
a mark in the place of each name, once for each set of facts, and the names are filled in.
"""

import re
import secrets
from collections.abc import Callable, Hashable
from html import escape

from cachetools.keys import hashkey
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .cache import in_pieces
from .context import CONTEXT, live_facts

# All digits, so that a mark can stand for a number in an address.
_PREFIX = str(10**20 + secrets.randbelow(10**20))
_MARK = re.compile(rf"({_PREFIX}\d\d)")
_INDENT = re.compile(r"\n\s+")
_MARKS = [f"{_PREFIX}{number:02}" for number in range(100)]


class Stencil:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}

    def blank(self, value: object) -> str:
        """A mark for a value that the template only prints: no condition or filter may read it."""
        mark = _MARKS[len(self._values)]
        self._values[mark] = str(value) if type(value) in (int, SafeString) else escape(str(value))
        return mark

    def render(self, template: str, **facts: Hashable) -> SafeString:
        """The facts are all that the template gets."""
        key = hashkey(template, *facts.items())
        return self._fill(key, 0, lambda: render_to_string(template, facts))

    def page(
        self, request: HttpRequest, template: str, shared: dict[str, object], **facts: Hashable
    ) -> str:
        """For a `public_page`. `shared` is more context, which is read once a general revision."""
        competition = request.META[CONTEXT]["competition"]
        facts |= {name: self.blank(value) for name, value in live_facts(request).items()}
        key = hashkey(template, competition.pk, *facts.items())
        return self._fill(
            key, competition.revision, lambda: render_to_string(template, shared | facts, request)
        )

    def _fill(self, key: Hashable, revision: int, render: Callable[[], str]) -> SafeString:
        # Indentation would be a third of the bytes.
        pieces = list(in_pieces(key, revision, lambda: _MARK.split(_INDENT.sub("\n", render()))))
        pieces[1::2] = map(self._values.__getitem__, pieces[1::2])
        return SafeString("".join(pieces))
