"""What a frozen site goes on doing, and an arriving file must not undo."""

from tournaments.core.models import Staff
from tournaments.registration.models import Invitee, LastMail, Message

from .contents import Rows
from .ids import Pairs


def keep_revoked_links(rows: Rows, competition_id: int) -> None:
    revoked = Staff.objects.filter(competition=competition_id).exclude(revoked_at=None)
    when = dict(revoked.values_list("token", "revoked_at"))
    for row in rows["core.staff"]:
        row["revoked_at"] = row["revoked_at"] or when.get(row["token"])


def keep_declined_invitations(rows: Rows, competition_id: int, known: Pairs) -> None:
    staying = Invitee.objects.filter(entry__event=competition_id).values_list("pk", flat=True)
    gone = set(known.get("registration.invitee", {}).values()) - set(staying)
    rows["registration.invitee"] = [r for r in rows["registration.invitee"] if r["id"] not in gone]


def keep_sent_mail(rows: Rows, competition_id: int, *, they_send_mail: bool) -> list[LastMail]:
    """Mail is sent by the site that queued it. Returns what to store once the rows are in."""
    sent = dict(Message.objects.filter(event=competition_id).values_list("pk", "sent"))
    for row in rows["registration.message"]:
        row["sent"] = max(row["sent"], sent.get(row["id"], 0))
    theirs = rows["registration.lastmail"]
    told_there = {row["entry_id"] for row in theirs if they_send_mail and row["status"]}
    entries = {row["id"] for row in rows["registration.entry"]} - told_there
    ours = LastMail.objects.filter(entry__event=competition_id).exclude(status="")
    kept = {told.entry_id: told for told in ours if told.entry_id in entries}
    rows["registration.lastmail"] = [row for row in theirs if row["entry_id"] not in kept]
    return [
        LastMail(entry_id=entry_id, status=told.status, appointment=told.appointment)
        for entry_id, told in kept.items()
    ]
