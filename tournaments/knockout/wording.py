"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

from .state import Fate

LOG_WORDING |= {f"fate.{fate}": format_lazy("%(name)s: {}.", label) for fate, label in Fate.choices}
LOG_WORDING |= {
    "clock.paused": _("Paused the clock of stage %(stage)s."),
    "clock.resumed": _("Resumed the clock of stage %(stage)s."),
    "clock.started": _("Started the clock of stage %(stage)s."),
    "cup.drawn": _("Drew consolation round %(stage)s, with the draw code %(seed)s."),
    "cup.joined": _("Joined the consolation cup: %(name)s."),
    "cup.off": _("Switched the consolation cup off."),
    "cup.on": _("Switched the consolation cup on."),
    "cup.stopped": _("Stopped playing in the consolation cup: %(name)s."),
    "fate.placed": _("%(name)s: Out, place %(place)s."),
    "fate.unseated": format_lazy("%(name)s: {}.", _("No seat yet")),
    "final.started": _("Started the final."),
    "hall.assigned": _("Gave a referee tables %(tables)s: %(name)s."),
    "hall.freed": _("Keeps no table any more: %(name)s."),
    "hall.kept": _("Keeps table %(table)s all day: %(name)s."),
    "hall.named": _("Named tables %(tables)s: %(text)s."),
    "hall.unassigned": _("Took tables %(tables)s from a referee: %(name)s."),
    "hall.unnamed": _("Removed the name of tables %(tables)s: %(text)s."),
    "note.removed": _("Removed a note at table %(table)s. Player: %(name)s."),
    "note.ruling": _("Noted a ruling at table %(table)s. Player: %(name)s."),
    "note.warning": _("Noted a warning at table %(table)s. Player: %(name)s."),
    "offer.accepted": _("%(name)s takes a vacant place."),
    "offer.answer-undone": _("Took back the answer to an offer: %(name)s."),
    "offer.declined": _("%(name)s turns down a vacant place."),
    "player.disqualified": _("Disqualified: %(name)s. %(reason)s"),
    "player.mark-lifted": _("Lifted the mark, and the place stays: %(name)s. %(reason)s"),
    "player.reinstated": _("Let back in: %(name)s."),
    "player.withdrew": _("Withdrew: %(name)s. %(reason)s"),
    "ruling.keeps-seat": _("%(name)s keeps the seat."),
    "ruling.missed": _(
        "%(name)s has missed deals, and each counts as lost. Missed: %(count)s. %(reason)s"
    ),
    "ruling.plays-again": _("Ruled that table %(table)s plays again with %(name)s: %(reason)s"),
    "ruling.seated": _(
        "After a correction, %(name)s sits at table %(table)s. Replaced: %(other)s."
    ),
    "ruling.stays-out": _("Ruled that %(name)s stays out despite the result: %(reason)s"),
    "seats.latecomer": _("Seated a latecomer at table %(table)s: %(name)s."),
    "seats.moved": _("Moved to table %(table)s: %(name)s."),
    "seats.swapped": _("Changed seats: %(one)s and %(other)s."),
    "stage.discarded": _("Discarded the draft of stage %(stage)s."),
    "stage.drawn": _("Drew stage %(stage)s, with the draw code %(seed)s."),
    "stage.published": _("Published stage %(stage)s."),
    "stage.redrawn": _("Drew stage %(stage)s again, with the draw code %(seed)s."),
    "stage.repaired": _("Repaired the draft of stage %(stage)s."),
    "stage.taken-back": _("Took back stage %(stage)s."),
}

AT_A_TABLE = {
    "cup.left": _("%(name)s left."),
    "cup.returned": _("%(name)s came back."),
    "table.confirmed": _("confirmed. Deals: %(deals)s."),
    "table.corrected": _("corrected deal %(deal)s; %(loser)s lost."),
    "table.discarded": _("discarded a result for deal %(deal)s; %(loser)s lost."),
    "table.disputed": _("a second result for deal %(deal)s; %(loser)s lost."),
    "table.entered": _("entered deal %(deal)s; %(loser)s lost."),
    "table.extended": _("gave %(minutes)s min more."),
    "table.illegal": _("deal %(deal)s breaks a rule."),
    "table.kept": _("kept deal %(deal)s for a ruling; %(loser)s lost."),
    "table.new-code": _("replaced the QR code."),
    "table.recorded": _("checked deal %(deal)s by record."),
    "table.removed": _("removed deal %(deal)s; %(loser)s lost."),
    "table.reopened": _("reopened."),
    "table.restored": _("put back deal %(deal)s."),
    "table.settled": _("settled two results for deal %(deal)s."),
    "tie.lapsed": _("a correction ended the settled tie."),
    "tie.lot": _("drew lots; %(name)s came first."),
    "tie.settled": _("settled a tie; %(name)s came first."),
    "tie.undone": _("undid the settling of a tie."),
}
for code, words in AT_A_TABLE.items():
    LOG_WORDING[code] = format_lazy("{}: {}", _("Stage %(stage)s, table %(table)s"), words)
    LOG_WORDING[f"{code}/final"] = format_lazy("{}: {}", _("Final"), words)
    LOG_WORDING[f"{code}/consolation"] = format_lazy(
        "{}: {}", _("Consolation round %(stage)s, table %(table)s"), words
    )

LOG_WORDING |= {
    "stage.discarded/final": _("Discarded the draft of the final."),
    "stage.drawn/final": _("Drew the final, with the draw code %(seed)s."),
    "stage.published/final": _("Published the final."),
    "stage.redrawn/final": _("Drew the final again, with the draw code %(seed)s."),
    "stage.repaired/final": _("Repaired the draft of the final."),
    "stage.taken-back/final": _("Took back the final."),
}
