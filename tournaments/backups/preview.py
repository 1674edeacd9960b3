"""What a restore would do to each competition."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import Count, Q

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
    thawed: list[str]  # Those that are being run elsewhere, and could then be changed here too.


def of(backup: Backup) -> Preview:
    try:
        lines = Counter(row["competition_id"] for row in _rows(backup, "core.auditentry"))
        rows = _rows(backup, "core.competition")
        theirs = {row["slug"]: Comparison(row["name"], None, lines[row["id"]]) for row in rows}
        # A backup from before competitions had identities knows them by their slugs.
        writable = [row.get("identity", row["slug"]) for row in rows if not row.get("frozen_at")]
        accounts = sorted(row["username"] for row in _rows(backup, "core.user"))
    except (KeyError, TypeError, ValueError):
        raise damaged() from None
    ours = Competition.objects.annotate(lines=Count("audit_entries")).order_by("-pk")
    compared = []
    for slug, name, count in ours.values_list("slug", "name", "lines"):
        same = theirs.pop(slug, None)
        compared.append(Comparison(name, count, same.in_backup if same else None))
    thawed = ours.filter(Q(identity__in=writable) | Q(slug__in=writable)).exclude(frozen_at=None)
    return Preview([*compared, *theirs.values()], accounts, [each.name for each in thawed])


def _rows(backup: Backup, label: str) -> list[dict[str, Any]]:
    table = backup.tables[label]
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]
