"""The import that each kind of competition offers, and the club's."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.core.models import Club, Scope

from . import entry_rows, season_plan
from .columns import (
    DATE,
    DESK,
    EMAIL,
    GAME,
    MATCH,
    NAME,
    NO,
    PAID,
    PHONE,
    PLAYER,
    REGISTERED,
    SCORE,
    TOTAL,
    YES,
)
from .entrants import import_entrants
from .headings import Layout
from .history import import_history
from .importing import Importer
from .results import import_results

ENTRY_LIST = [
    [NAME, EMAIL, PHONE, DESK, PAID, REGISTERED],
    ["Jānis Bērziņš", "janis@example.com", "+371 20000001", "Libava", YES, "23.11.2026"],
    ["Līga Kalniņa", "", "", "Upe", NO, "24.11.2026"],
]
RESULTS = [
    [DATE, MATCH, GAME, PLAYER, SCORE],
    ["16.01.2026", "1", "King", "Anna", "-7"],
    ["16.01.2026", "1", "King", "Biel", "12"],
    ["16.01.2026", "1", "King", "Carla", "-5"],
]
TABLE = [
    [PLAYER, "1", "2", "3", TOTAL],
    ["Anna", "7", "10", "5", "22"],
    ["Biel", "5", "2", "10", "17"],
    ["Carla", "10", "7", "2", "19"],
    ["Dídac", "2", "5", "7", "14"],
]


@dataclass(frozen=True)
class Offer:
    key: str
    importer: Importer
    layout: Layout
    title: StrOrPromise
    examples: Sequence[Sequence[object]]
    advice: StrOrPromise
    # Pages, by the names of their addresses.
    start_page: str
    done_page: str
    preview_page: str = "spreadsheets:preview"
    undo_page: str = "spreadsheets:undo"


OFFERS = [
    Offer(
        "event",
        import_entrants,
        entry_rows.LAYOUT,
        _("Import an entry list"),
        [ENTRY_LIST],
        _(
            "Only the name is needed, in one column or as first name and surname. The fee is a "
            "yes, a no or an amount. A list downloaded from another cccj site keeps its fees, "
            "desks and waiting list."
        ),
        "spreadsheets:import-entrants",
        "registration:entries",
    ),
    Offer(
        "season",
        import_results,
        season_plan.LAYOUT,
        _("Import results"),
        [RESULTS, TABLE],
        _(
            "Write a row for each player in each game, or a row for each player with a column "
            "for each game. Players who are not on the list become members."
        ),
        "spreadsheets:import-results",
        "seasons:manage",
    ),
    Offer(
        "club",
        import_history,
        season_plan.LAYOUT,
        _("Import past years"),
        [TABLE],
        _(
            "A workbook with a sheet for each year, named by that year. Each becomes a closed "
            "season, and a name is the same person in all of them."
        ),
        "spreadsheets:import-history",
        "clubs:manage",
        "spreadsheets:preview-history",
        "spreadsheets:undo-history",
    ),
]


def offer_for(scope: Scope) -> Offer:
    key = "club" if isinstance(scope, Club) else scope.kind
    return next(offer for offer in OFFERS if offer.key == key)
