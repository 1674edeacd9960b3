"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "cash.handed-over": _("Received cash (%(desk)s): %(counted)s counted, %(expected)s expected."),
    "cash.handover-undone": _("Took back a hand-over: %(counted)s."),
    "cash.note-changed": _("Changed the note on a hand-over."),
    "contacts.erased": _("Erased the players' emails and phone numbers: %(count)s."),
    "desk.named": _("Named a desk: %(name)s."),
    "desk.removed": _("Removed a desk: %(name)s."),
    "door.admitted-late": _("Admitted after the deadline: %(name)s."),
    "door.checked-in": _("Checked in: %(name)s."),
    "door.checked-out": _("Took back a check-in: %(name)s."),
    "door.release-undone": _("Gave the no-shows their places back."),
    "door.released": _("Released the no-shows: %(released)s. Admitted: %(admitted)s."),
    "door.waiting": _("Waits at the door for a place: %(name)s."),
    "entry.cancelled": _("Cancelled an entry: %(name)s."),
    "entry.corrected": _("Corrected the details: %(name)s."),
    "entry.merged": _("Merged two entries. Stays: %(name)s. Goes: %(double)s."),
    "entry.moved-up": _("Moved up from the waiting list: %(name)s."),
    "entry.registered": _("Registered: %(name)s."),
    "entry.renamed": _("Changed a name: %(before)s is now %(name)s."),
    "entry.restored": _("Restored an entry: %(name)s."),
    "entry.waiting": _("Put on the waiting list: %(name)s."),
    "event.announced": _("Announced: %(text)s"),
    "event.announcement-removed": _("Took the announcement down."),
    "event.cancelled": _("Cancelled the tournament."),
    "event.held-again": _("Made the next tournament from this one: %(day)s."),
    "event.postponed": _("Moved the tournament to another day: %(day)s."),
    "event.reopened": _("Took back the cancellation of the tournament."),
    "invitations.declined": _("Wants no more invitations: %(name)s."),
    "invitations.sent": _("Sent the invitations: %(count)s."),
    "ledger.payment": _("Took %(amount)s, receipt %(number)s: %(name)s."),
    "ledger.refund": _("Refunded %(amount)s, receipt %(number)s: %(name)s."),
    "ledger.reversal": _("Reversed %(amount)s, receipt %(number)s: %(name)s."),
    "ledger.waiver": _("Waived %(amount)s, receipt %(number)s: %(name)s."),
    "message.removed": _("Removed a message."),
    "message.sent": _("Wrote to players: %(count)s."),
    "message.stopped": _("Stopped sending a message."),
}
