"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "game.abandoned": _("Abandoned a game: %(game)s."),
    "game.brought-back": _("Brought back a game: %(game)s."),
    "game.copied": _("Typed in a paper sheet: %(game)s."),
    "game.corrected": _("%(game)s, deal %(number)s: corrected to %(points)s."),
    "game.disputed": _("%(game)s, deal %(number)s: a second result, %(points)s."),
    "game.drawn": _("Drew a table: %(game)s."),
    "game.entered": _("%(game)s, deal %(number)s: %(points)s."),
    "game.opened": _("Opened a table: %(game)s."),
    "game.penalty-entered": _("%(game)s, deal %(number)s: a renunci. %(name)s takes 26 points."),
    "game.penalty-removed": _("%(game)s, deal %(number)s: withdrew a renunci."),
    "game.recorded": _("%(game)s, deal %(number)s: checked a record."),
    "game.removed": _("%(game)s, deal %(number)s: taken back."),
    "game.reseated": _("Changed the seats or the scale: %(game)s."),
    "game.restored": _("%(game)s, deal %(number)s: put back."),
    "game.result-corrected": _("Corrected a result: %(game)s."),
    "game.result-entered": _("Entered a result: %(game)s."),
    "game.resumed": _("Resumed a game: %(game)s."),
    "game.settled": _("%(game)s, deal %(number)s: settled two results."),
    "game.struck-out": _("Struck out a game: %(game)s."),
    "game.suspended": _("Suspended a game: %(game)s."),
    "member.added": _("Added to the list: %(name)s."),
    "member.changed": _("Changed the details: %(name)s."),
    "member.merged": _("Merged two people: %(double)s is now %(name)s."),
    "season.champion": _("Champion: %(name)s."),
    "season.closed": _("Closed the season."),
    "season.continued": _("Started the next season: %(name)s."),
    "season.kind-saved": _("Saved a kind of game: %(name)s."),
    "season.reopened": _("Reopened the season."),
    "season.scoring-changed": _("Changed the scoring."),
    "season.standing-changed": _("%(name)s: rank %(rank)s, points %(points)s."),
    "timba.added": _("Added a timba: %(date)s."),
    "timba.attendance": _("Ticked who came: %(date)s."),
    "timba.cancelled": _("Cancelled a timba: %(date)s."),
    "timba.changed": _("Changed a timba: %(date)s."),
}
