"""The sortable all-time table."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.core.names import alphabetical
from tournaments.seasons.models import Person
from tournaments.seasons.tables import RankingTable, figure_column, sign_for

from .state.all_time import Row

PEOPLE_ON_A_PAGE = 200


class AllTimeTable(RankingTable):
    titles = figure_column(sign_for("♛", _("Titles")), default="")

    def __init__(self, request: HttpRequest, table: Sequence[Row]) -> None:
        rows = [
            vars(row.tally)
            | {"rank": row.rank, "member": row.person, "titles": row.titles}
            | {"position": at, "alphabet": alphabetical(row.person)}
            for at, row in enumerate(table)
        ]
        super().__init__(rows, request, PEOPLE_ON_A_PAGE)

    def render_member(self, value: Person) -> str:
        return format_html('<a href="{}">{}</a>', value.get_absolute_url(), value)

    def render_titles(self, value: int) -> str:
        return str(value or "")
