"""What a restore would do to each competition."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from tournaments.core.models import Competition

from .archive import Backup, damaged


class Comparison(NamedTuple):
    name: str
    slug: str
    is_here: bool = True
    is_in_backup: bool = True
    lost: int = 0  # Lines of its log.


class Preview(NamedTuple):
    competitions: list[Comparison]
    accounts: list[str]
    thawed: list[str]


def of(backup: Backup) -> Preview:
    try:
        return _compare(backup)
    except (KeyError, TypeError, ValueError):
        raise damaged() from None


def thawed(backup: Backup) -> list[str]:
    """Those that are being run elsewhere, and could then be changed here too."""
    try:
        theirs = backup.tables["core.competition"].by_column()
        writable = {row["slug"] for row in theirs if not row.get("frozen_at")}
    except (KeyError, TypeError, ValueError):
        raise damaged() from None
    frozen = Competition.objects.exclude(frozen_at=None).order_by("-pk")
    return [f"{each} ({each.slug})" for each in frozen if each.slug in writable]


def lost_changes(competition: Competition, other_log: Iterable[dict[str, Any]]) -> int:
    """How many lines of its log the other lacks. That one may be longer, and still lack some."""
    theirs = Counter(datetime.fromisoformat(str(row["at"])) for row in other_log)
    return (Counter(competition.audit_entries.values_list("at", flat=True)) - theirs).total()


def _compare(backup: Backup) -> Preview:
    logs = defaultdict(list)
    for line in backup.tables["core.auditentry"].by_column():
        logs[line["competition_id"]].append(line)
    theirs = {row["slug"]: row for row in backup.tables["core.competition"].by_column()}
    compared = []
    for ours in Competition.objects.order_by("-pk"):
        same = theirs.pop(ours.slug, None)
        lost = lost_changes(ours, logs[same["id"]]) if same else 0
        compared.append(Comparison(ours.name, ours.slug, is_in_backup=bool(same), lost=lost))
    compared += [Comparison(row["name"], slug, is_here=False) for slug, row in theirs.items()]
    return Preview(
        compared,
        sorted(row["username"] for row in backup.tables["core.user"].by_column()),
        thawed(backup),
    )
