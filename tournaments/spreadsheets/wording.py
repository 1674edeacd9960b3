"""What the log says for each of this app's codes. Codes are stored, so they never change."""

from django.utils.translation import gettext_lazy as _

from tournaments.core.models import LOG_WORDING

LOG_WORDING |= {
    "import.entries": _("Imported entries: %(count)s. Their fees: %(amount)s."),
    "import.changes": _("Changed by an import: %(count)s."),
    "import.history": _("Imported past seasons: %(count)s."),
    "import.undone": _("Undid an import. It had added: %(added)s, and changed: %(changed)s."),
    "import.games": _("Imported games: %(count)s."),
}
