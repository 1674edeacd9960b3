"""The sortable tables of standings and of members."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import django_tables2 as tables
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import keep_lazy
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.core.names import alphabetical
from tournaments.core.rounding import points
from tournaments.core.tables import Table

from .models import Member, Season
from .state.standings import Standing


@keep_lazy(SafeString)
def sign_for(sign: str, meaning: object) -> SafeString:
    """A heading narrow enough for a phone, which a screen reader says in full."""
    markup = '<span aria-hidden="true">{}</span><span class="unseen">{}</span>'
    return format_html(markup, sign, meaning)


def figure_column(heading: object, style: str = "", **options: Any) -> tables.Column:
    attrs = {"th": {"class": "number"}, "td": {"class": f"number {style}"}}
    return tables.Column(heading, attrs=attrs, initial_sort_descending=True, **options)


class RankingTable(Table):
    """The columns that a season's table shares with its club's."""

    rank = tables.Column(
        sign_for("#", gettext_lazy("Rank")),
        order_by="position",
        default="–",
        attrs={"td": {"class": "rank"}},
    )
    member = tables.Column(gettext_lazy("Player"), order_by="alphabet")
    points = figure_column(gettext_lazy("Points"), "total")
    games = figure_column(gettext_lazy("Games"))
    average = figure_column(gettext_lazy("Average"))
    wins = figure_column(gettext_lazy("Wins"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, attrs={"class": "standings"}, **options)

    def render_points(self, value: Fraction) -> str:
        return points(value)

    render_average = render_points


class StandingsTable(RankingTable):
    movement = figure_column(
        sign_for("±", gettext_lazy("Change of rank")), order_by="gain", default=""
    )

    def __init__(self, request: HttpRequest, season: Season, standings: Sequence[Standing]) -> None:
        self.season = season
        rows = [
            vars(each)
            | {"position": i, "alphabet": alphabetical(each.member), "gain": each.movement or 0}
            for i, each in enumerate(standings)
        ]
        self.has_movement = any(each.movement is not None for each in standings)
        super().__init__(rows, request, exclude=() if self.has_movement else ("movement",))

    def render_member(self, value: Member) -> str:
        url = reverse("seasons:member", args=[self.season.slug, value.pk])
        guest = format_html(" <small>{}</small>", _("guest")) if value.is_guest else ""
        return format_html('<a href="{}">{}</a>{}', url, value, guest)

    def render_movement(self, value: int) -> str:
        if not value:
            return "="
        style, arrow = ("up", "▲") if value > 0 else ("red", "▼")
        return format_html('<span class="{}">{}{}</span>', style, arrow, abs(value))


class MemberTable(Table):
    name = tables.TemplateColumn(
        verbose_name=gettext_lazy("Name"),
        template_name="seasons/parts/member_name.html",
        order_by="alphabet",
        attrs={"td": {"class": "name"}},
    )
    games = figure_column(gettext_lazy("Games"))
    pk = figure_column(sign_for("", gettext_lazy("Edit")), orderable=False)

    def render_pk(self, record: Member) -> str:
        url = reverse("seasons:change-member", args=[record.season.slug, record.pk])
        markup = '<a class="button" href="{0}" aria-label="{1}: {2}">{1}</a>'
        return format_html(markup, url, _("Edit"), record.full_name)
