"""What a restore would do to each competition."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.apps import apps

from tournaments.core.models import AuditEntry, Competition

from .archive import Backup, damaged

LINES_SHOWN = 8


class Comparison(NamedTuple):
    name: str
    slug: str
    is_here: bool = True
    is_in_backup: bool = True
    lost: int = 0  # Lines of its log.
    newest_lost: Sequence[str] = ()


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
    frozen = set(Competition.objects.exclude(frozen_at=None).values_list("slug", flat=True))
    # A copy that was given back and then removed has left only this trace.
    traces = apps.get_model("transfers.custody")._default_manager
    removed = traces.exclude(identity__in=Competition.objects.values("identity"))
    identities = set(removed.values_list("identity", flat=True))
    try:
        return [
            f"{row['name']} ({row['slug']})"
            for row in backup.tables["core.competition"].by_column()
            if not row.get("frozen_at")
            and (row["slug"] in frozen or row.get("identity") in identities)
        ]
    except (KeyError, TypeError, ValueError):
        raise damaged() from None


def lost_changes(competition: Competition, other_log: Iterable[dict[str, Any]]) -> list[AuditEntry]:
    """The lines of its log that the other lacks. That one may be longer, and still lack some."""
    theirs = Counter(datetime.fromisoformat(str(row["at"])) for row in other_log)
    lost = []
    for line in competition.audit_entries.order_by("pk"):
        theirs[line.at] -= 1
        if theirs[line.at] < 0:
            lost.append(line)
    return lost


def newest(lost: list[AuditEntry]) -> list[str]:
    more = ["…"] if len(lost) > LINES_SHOWN else []
    return [f"• {line}" for line in lost[::-1][:LINES_SHOWN]] + more


def _compare(backup: Backup) -> Preview:
    logs = defaultdict(list)
    for line in backup.tables["core.auditentry"].by_column():
        logs[line["competition_id"]].append(line)
    theirs = {row["slug"]: row for row in backup.tables["core.competition"].by_column()}
    compared = []
    for ours in Competition.objects.order_by("-pk"):
        same = theirs.pop(ours.slug, None)
        lost = lost_changes(ours, logs[same["id"]]) if same else []
        compared.append(
            Comparison(
                ours.name,
                ours.slug,
                is_in_backup=bool(same),
                lost=len(lost),
                newest_lost=newest(lost),
            )
        )
    compared += [Comparison(row["name"], slug, is_here=False) for slug, row in theirs.items()]
    return Preview(
        compared,
        sorted(row["username"] for row in backup.tables["core.user"].by_column()),
        thawed(backup),
    )
