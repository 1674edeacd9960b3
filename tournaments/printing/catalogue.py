"""The papers that an event and a season offer, and who may print each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.registry import PLAIN, WRITTEN_GAMES
from tournaments.core.actions import Actor
from tournaments.core.models import Role

from .document import Side
from .papers import club, cukas, diplomas, entries, posters, sheets, yearbook


@dataclass(frozen=True)
class Paper:
    compose: Callable[..., list[Side]]
    title: StrOrPromise
    about: StrOrPromise
    role: Role = Role.ORGANISER
    # Whether it belongs to the prize-giving, and waits for a champion.
    needs_champion: bool = False


DIPLOMAS = {
    "diplomas": Paper(
        diplomas.for_the_best,
        _("Diplomas"),
        _("For the best, with their names and places."),
        needs_champion=True,
    ),
    "diplomas-for-all": Paper(
        diplomas.for_everybody,
        _("Diplomas for everybody"),
        _("The best get their place, and the others are thanked for taking part."),
        needs_champion=True,
    ),
    "blank-diplomas": Paper(
        diplomas.blank, _("Blank diplomas"), _("The first three places, to fill in by hand.")
    ),
}

BEFORE_AN_EVENT = {
    "poster": Paper(
        posters.poster, _("Poster, A4"), _("With a QR code for registering."), Role.DESK
    ),
    "poster-a3": Paper(
        posters.large_poster, _("Poster, A3"), _("The same, twice as large."), Role.DESK
    ),
    "table-tents": Paper(
        posters.table_tents,
        _("Table tents"),
        _("One for each restaurant, to fold and stand on its tables."),
        Role.DESK,
    ),
    "sign-up": Paper(
        entries.sign_up,
        _("Sign-up sheets"),
        _("For the restaurants, with the fee and the deadline."),
        Role.DESK,
    ),
    "blank-receipts": Paper(
        entries.blank_receipts,
        _("Blank receipts"),
        _("With a stub that the desk keeps."),
        Role.DESK,
    ),
    "door-list": Paper(
        entries.door_list,
        _("Door list"),
        _("Everybody by name, with what they owe, and the waiting list."),
        Role.REFEREE,
    ),
    "power-cut": Paper(
        cukas.power_cut,
        _("If the power fails"),
        _("How to go on by hand, and blank score sheets for the rest of the day."),
        Role.REFEREE,
    ),
}

AFTER_AN_EVENT = {
    "results": Paper(cukas.results, _("Results"), _("Every player’s place."), Role.REFEREE),
    "cash": Paper(
        entries.cash_report,
        _("Cash report"),
        _("Expected against counted for each desk, and every receipt."),
    ),
    **DIPLOMAS,
}

FOR_THE_CUP = {
    "cup-results": Paper(
        cukas.cup_results, _("Results"), _("Every player’s points, round by round."), Role.REFEREE
    ),
    "cup-diplomas": Paper(diplomas.for_the_cup, _("Diplomas"), _("For the first three places.")),
}

FOR_A_SEASON = {
    "cors-sheets": Paper(
        club.blank_cors_sheets,
        _("Cors score sheets"),
        _("For four to seven players, with the resting seats and the passes filled in."),
        Role.SCORER,
    ),
    **{
        f"{key}-sheets": Paper(
            partial(sheets.blank_sheets, key),
            format_lazy(_("Score sheets: {game}"), game=rules.name),
            _("Blank, with the game's rules at the foot."),
            Role.SCORER,
        )
        for key, rules in WRITTEN_GAMES.items()
    },
    "plain-sheet": Paper(
        partial(sheets.blank_sheets, PLAIN.key),
        _("A score sheet for any game"),
        _("Blank, for up to eight players."),
        Role.SCORER,
    ),
    "standings": Paper(
        club.standings, _("Standings"), _("The season’s table, for the wall."), Role.SCORER
    ),
    "yearbook": Paper(
        yearbook.yearbook,
        _("Yearbook"),
        _("The champion, the standings, the records and every night's games."),
        Role.SCORER,
    ),
    **DIPLOMAS,
}

FOR_A_SUMMER_TOURNAMENT = {
    "summer-table": Paper(
        club.summer_table,
        _("Game by game"),
        _("A row for each player, a column for each game, the total and the rank."),
        Role.SCORER,
    ),
}

# For each kind of competition, by the part of the page on which they are offered.
PAPERS = {
    "event": {"before": BEFORE_AN_EVENT, "after": AFTER_AN_EVENT, "cup": FOR_THE_CUP},
    "season": {"before": FOR_A_SEASON, "summer": FOR_A_SUMMER_TOURNAMENT},
}


def allowed(papers: dict[str, Paper], actor: Actor) -> dict[str, Paper]:
    return {name: paper for name, paper in papers.items() if actor.may(paper.role)}
