"""What a restore would do to each competition."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count

from tournaments.core.models import Competition

from .archive import Backup, damaged


class Comparison(NamedTuple):
    """A competition, and how many lines its log has. None where it does not exist."""

    name: str
    here: int | None
    in_backup: int | None

    @property
    def lost(self) -> int:
        return max(0, (self.here or 0) - (self.in_backup or 0))


class Preview(NamedTuple):
    competitions: list[Comparison]
    accounts: list[str]


def of(backup: Backup) -> Preview:
    try:
        lines = Counter(row["competition_id"] for row in _rows(backup, "core.auditentry"))
        theirs = {
            row["slug"]: Comparison(row["name"], None, lines[row["id"]])
            for row in _rows(backup, "core.competition")
        }
        accounts = sorted(row["username"] for row in _rows(backup, "core.user"))
    except (KeyError, TypeError, ValueError):
        raise damaged() from None
    ours = Competition.objects.annotate(lines=Count("audit_entries")).order_by("-pk")
    compared = []
    for slug, name, count in ours.values_list("slug", "name", "lines"):
        same = theirs.pop(slug, None)
        compared.append(Comparison(name, count, same.in_backup if same else None))
    return Preview([*compared, *theirs.values()], accounts)


def _rows(backup: Backup, label: str) -> list[dict[str, Any]]:
    table = backup.tables[label]
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]
