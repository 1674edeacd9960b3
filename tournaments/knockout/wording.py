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
    "fate.placed": _("%(name)s: Out, place %(place)s."),
    "fate.unseated": format_lazy("%(name)s: {}.", _("No seat yet")),
    "final.started": _("Started the final."),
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
    "stage.drawn": _("Drew stage %(stage)s, with the seed %(seed)s."),
    "stage.published": _("Published stage %(stage)s."),
    "stage.redrawn": _("Drew stage %(stage)s again, with the seed %(seed)s."),
    "stage.repaired": _("Repaired the draft of stage %(stage)s."),
    "stage.taken-back": _("Took back stage %(stage)s."),
}

AT_A_TABLE = {
    "table.confirmed": _("confirmed. Deals: %(deals)s."),
    "table.corrected": _("corrected deal %(deal)s; %(loser)s lost."),
    "table.disputed": _("a second result for deal %(deal)s; %(loser)s lost."),
    "table.entered": _("entered deal %(deal)s; %(loser)s lost."),
    "table.extended": _("gave %(minutes)s min more."),
    "table.illegal": _("deal %(deal)s breaks a rule."),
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

LOG_WORDING |= {
    "stage.discarded/final": _("Discarded the draft of the final."),
    "stage.drawn/final": _("Drew the final, with the seed %(seed)s."),
    "stage.published/final": _("Published the final."),
    "stage.redrawn/final": _("Drew the final again, with the seed %(seed)s."),
    "stage.repaired/final": _("Repaired the draft of the final."),
    "stage.taken-back/final": _("Took back the final."),
}
