"""What a person has chosen in a preview: kept with the upload, and turned into `Options`.

They are kept as the form's own fields, whose names say what each is about.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from django.db.models import Q

from tournaments.core.actions import Actor
from tournaments.core.models import Club, Scope
from tournaments.core.names import tidy

from .headings import MAX_CELL_LENGTH
from .models import ColumnChoice
from .offers import offer_for
from .options import SOMEBODY_NEW, Cells, Money, Options, SheetChoices
from .worksheet import Worksheet

MOST_CHOICES = 10_000
MOST_REMEMBERED = 200

Choices = dict[str, str]

_PLAIN = {"sheet", "update", "money", "cells", "game", "day"}
# A sheet's name comes last, since it may hold anything.
_OF_A_SHEET = re.compile(r"(header|column|row|mend):(\d{1,7})?(?:\.(\d{1,4}))?:(.{0,200})")
_WHO = "who:"
_WAS = "was:"
_NEW = "new"
_KNOWN = "is:"


def chosen(earlier: Choices, posted: Mapping[str, str]) -> Choices:
    """Only what was changed counts as chosen, so that guesses follow another row or encoding."""
    choices = dict(earlier)
    for name, seen in (
        (key.removeprefix(_WAS), posted[key]) for key in posted if key.startswith(_WAS)
    ):
        value = posted.get(name, "")
        is_ours = name in _PLAIN or _OF_A_SHEET.fullmatch(name) or name.startswith(_WHO)
        if is_ours and value != seen and len(choices) < MOST_CHOICES:
            choices[name[:MAX_CELL_LENGTH]] = tidy(value[:MAX_CELL_LENGTH])
    # A row's own button names that row.
    if (row := _OF_A_SHEET.fullmatch(posted.get("look", ""))) and len(choices) < MOST_CHOICES:
        choices |= {row[0]: "leave"} if row[1] == "row" else {}
    return choices


def options_of(choices: Choices, options: Options) -> Options:
    """What cannot be read is left out, and so is asked again."""
    headers, parts = dict[str, int](), defaultdict[tuple[str, str], dict[Any, Any]](dict)
    people = {}
    for name, value in choices.items():
        if name.startswith(_WHO):
            people[name.removeprefix(_WHO)] = (
                SOMEBODY_NEW if value == _NEW else value.removeprefix(_KNOWN)
            )
        elif found := _OF_A_SHEET.fullmatch(name):
            what, first, second, sheet = found[1], int(found[2] or 0), int(found[3] or 0), found[4]
            if what == "header" and value.isascii() and value.isdigit():
                headers[sheet] = int(value)
            elif what == "mend":
                parts[sheet, what][first, second] = value
            else:
                parts[sheet, what][first] = value == "read" if what == "row" else value
    sheets = {
        sheet: SheetChoices(
            headers.get(sheet), *(parts[sheet, w] for w in ("column", "row", "mend"))
        )
        for sheet in {*headers, *(sheet for sheet, _what in parts)}
    }
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(choices.get("day", ""))
    money, cells = choices.get("money"), choices.get("cells")
    return replace(
        options,
        sheet=choices.get("sheet", ""),
        sheets=sheets,
        people=people,
        update=bool(choices.get("update")),
        money=Money(money) if money in Money.values else None,
        cells=Cells(cells) if cells in Cells.values else None,
        game=choices.get("game", ""),
        day=day,
    )


def remembered(scope: Scope, actor: Actor) -> dict[str, dict[int, str]]:
    """By the digest of the headings. The latest choice of the club or of the account holds."""
    prefix, theirs = f"{offer_for(scope).key}:", Q(club=_club_of(scope))
    rows = ColumnChoice.objects.filter(theirs | Q(user=actor.user) if actor.user else theirs)
    rows = rows.filter(headings__startswith=prefix).order_by("pk")
    return {row.headings.removeprefix(prefix): dict(row.columns) for row in rows}


def remember(scope: Scope, actor: Actor, sheets: Sequence[Worksheet], options: Options) -> None:
    own = ColumnChoice.objects.filter(club=_club_of(scope))
    for sheet in sheets:
        mark, columns = sheet.table.mark, options.sheets.get(sheet.name, SheetChoices()).columns
        columns = {**options.remembered.get(mark, {}), **columns}
        if mark and columns != options.remembered.get(mark, {}):
            headings = f"{offer_for(scope).key}:{mark}"
            own.filter(headings=headings).delete()
            own.create(
                club=_club_of(scope), user=actor.user, headings=headings, columns=[*columns.items()]
            )
    own.filter(
        pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MOST_REMEMBERED:])
    ).delete()


def _club_of(scope: Scope) -> Club:
    return scope if isinstance(scope, Club) else scope.club
