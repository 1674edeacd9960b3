from tests.access import ACCOUNTS, EVERYONE, ORGANISERS
from tests.clubs.samples import a_logo
from tests.people import ORGANISER
from tests.seasons.samples import a_game, a_season, member
from tests.spreadsheets.files import workbook
from tournaments.clubs.services import appoint, set_logo
from tournaments.seasons.models import Merger, PastTitle
from tournaments.seasons.services.members import merge_members
from tournaments.seasons.services.seasons import close_season
from tournaments.seasons.services.titles import add_title
from tournaments.spreadsheets.jobs import keep_upload

PUBLIC = "home honours all-time records ratings career embed logo paper-logo"
# The organiser of a club's only season. tests/clubs/test_access.py has those of one among several.
FOR_ORGANISERS = """
    manage settings upload-logo remove-logo join organisers invitation revoke log titles
    remove-title people person merge split erase undo-merge
"""
WHO = {
    "clubs:create": ACCOUNTS,
    **{f"clubs:{name}": EVERYONE for name in PUBLIC.split()},
    **{f"clubs:{name}": ORGANISERS for name in FOR_ORGANISERS.split()},
    **{f"spreadsheets:{name}-history": ORGANISERS for name in ("import", "preview", "undo")},
}


def build():
    season = a_season()
    a_game(season, {"Anna": 3, "Biel": 8})
    anna, club = member(season, "Anna"), season.club
    merge_members(season, ORGANISER, member(season, "Ana").pk, anna.pk)
    close_season(season, ORGANISER)
    add_title(club, ORGANISER, 2003, "Anna", "Lliga", {"Anna": anna.person_id})
    set_logo(club, ORGANISER, a_logo())
    return season, {
        "person_id": anna.person_id,
        "digest": club.logo_digest,
        "staff_id": appoint(club, ORGANISER, "Montse").pk,
        "title_id": PastTitle.objects.get().pk,
        "merger_id": Merger.objects.get().pk,
        "token": keep_upload(
            club, "club.xlsx", workbook(**{"2001": [[None, 1], ["A", 1], ["B", 2]]})
        ).token,
        "import_id": 1,
    }
