"""What a frozen site goes on doing, and an arriving file must not undo."""

from datetime import datetime

from tournaments.core.models import Staff
from tournaments.registration.models import Invitee, LastMail, Message

from .contents import Rows
from .ids import Pairs


def keep_revoked_links(rows: Rows, competition_id: int) -> None:
    revoked = Staff.objects.filter(competition=competition_id).exclude(revoked_at=None)
    when = dict(revoked.values_list("token", "revoked_at"))
    for row in rows["core.staff"]:
        row["revoked_at"] = row["revoked_at"] or when.get(row["token"])


def keep_declined_invitations(rows: Rows, competition_id: int, known: Pairs) -> set[str]:
    """Returns the addresses that have been declined or erased at the other site."""
    here = dict(Invitee.objects.filter(entry__event=competition_id).values_list("pk", "email"))
    gone = set(known.get("registration.invitee", {}).values()) - here.keys()
    rows["registration.invitee"] = [r for r in rows["registration.invitee"] if r["id"] not in gone]
    return set(here.values()) - {row["email"] for row in rows["registration.invitee"]}


def keep_sent_mail(rows: Rows, competition_id: int) -> list[LastMail]:
    """Mail is sent by the site that queued it. Returns what to store once the rows are in."""
    sent = dict(Message.objects.filter(event=competition_id).values_list("pk", "sent"))
    for message in rows["registration.message"]:
        message["sent"] = max(message["sent"], sent.get(message["id"], 0))
    theirs = {row["entry_id"]: row for row in rows["registration.lastmail"]}
    entries = {row["id"] for row in rows["registration.entry"]}
    kept = []
    for told in LastMail.objects.filter(entry__event=competition_id).exclude(status=""):
        row = theirs.get(told.entry_id)
        # Writing to a player leaves that moment in `busy_until`.
        is_outdated = (
            row
            and row["status"]
            and datetime.fromisoformat(str(row["busy_until"])) > told.busy_until
        )
        if told.entry_id in entries and not is_outdated:
            theirs.pop(told.entry_id, None)
            told.pk = None
            kept.append(told)
    rows["registration.lastmail"] = list(theirs.values())
    return kept
