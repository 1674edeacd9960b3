"""Importing a season's finished games, from one row for each player in each game."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.models import Role
from tournaments.core.names import listing
from tournaments.formats import season_points
from tournaments.seasons.models import Game, GameKind, Member, Season
from tournaments.seasons.services.checks import check_open
from tournaments.seasons.services.results import Finish, store_game
from tournaments.seasons.state.standings import places_taken

from . import cells
from .cells import BadCell
from .columns import DATE, GAME, MATCH, NAME, PLACE, PLAYER, SCALE, SCORE, keyword
from .importing import NAME_COLUMNS, Item, Options, Report, full_name
from .players import find_members
from .reading import Row, Worksheet, read

COLUMNS = [DATE, MATCH, GAME, *NAME_COLUMNS, SCORE, PLACE, SCALE]
NEEDS = [[DATE], [MATCH], [GAME], [PLAYER, NAME], [SCORE, PLACE]]


@dataclass(frozen=True)
class PlayerResult:
    """One player's row in a game."""

    row: Row
    kind: GameKind
    player: str
    score: int | None
    place: int | None
    scale: str | None


Games = dict[tuple[date, int], list[PlayerResult]]


@action(Role.ORGANISER)
def import_results(season: Season, actor: Actor, data: bytes, options: Options) -> Report:
    check_open(season)
    sheet = read(data, COLUMNS, NEEDS, options.encoding, season.language)
    games = _read_games(season, sheet, options)
    # A game that lacks a faulty row would be blamed for faults that it does not have.
    sheet.refuse_if_faulty()
    mentions: dict[str, Row] = {}
    for results in games.values():
        mentions |= {
            result.player: result.row for result in results if result.player not in mentions
        }
    members = find_members(season, sheet, mentions)
    sheet.refuse_if_faulty()
    report = Report([_("Date"), _("No."), _("Game"), _("Result")], notes=sheet.notes)
    stored = _stored_games(season)
    for (day, number), results in games.items():
        if not _agree(sheet, results):
            continue
        first, finishes = results[0], _finishes(sheet, results, members)
        scale = next((result.scale for result in results if result.scale), "")
        try:
            if earlier := stored.get((day, number)):
                _check_same(season, earlier, first.kind, finishes, scale)
            else:
                store_game(season, day, number, first.kind, finishes, scale)
        except Refusal as refusal:
            sheet.reject(first.row, refusal.message)
            continue
        shown = [date_format(day, "SHORT_DATE_FORMAT"), str(number), str(first.kind)]
        shown.append(_describe(first.kind, finishes, scale))
        report.items.append(Item(first.row.number, shown, is_new=earlier is None))
    sheet.refuse_if_faulty()
    if report.added:
        log(season, actor, "import.games", count=report.added)
    return report


def _read_games(season: Season, sheet: Worksheet, options: Options) -> Games:
    kinds = list(season.kinds.all())
    _fill_down(sheet)
    read_date = sheet.date_reader(DATE, season.zone, options.date_order)
    games: Games = defaultdict(list)
    for row in sheet.rows:
        when = sheet.require(row, DATE, read_date)
        number = sheet.require(row, MATCH, cells.ordinal)
        kind = sheet.require(row, GAME, lambda text: _kind(kinds, text))
        player = full_name(sheet, row)
        score, place = sheet.get(row, SCORE, cells.whole), sheet.get(row, PLACE, cells.ordinal)
        scale = sheet.get(row, SCALE, _scale)
        if cells.is_blank(row[SCORE]) and cells.is_blank(row[PLACE]):
            sheet.reject(row, _("The player has neither a score nor a place."))
        if when and number and kind and player:
            games[when.date(), number].append(PlayerResult(row, kind, player, score, place, scale))
    return games


def _fill_down(sheet: Worksheet) -> None:
    """People write a date once for an evening and a game once for its players, or merge cells.

    In a column that repeats its values from row to row, an empty cell is a slip, and stays one.
    """
    pairs = list(pairwise(sheet.rows))
    for column in (DATE, MATCH, GAME):
        if not any(row[column] and row[column] == above[column] for above, row in pairs):
            for above, row in pairs:
                if not row[column] and (column == DATE or row[DATE] == above[DATE]):
                    row.cells[column] = above[column]


def _kind(kinds: list[GameKind], text: str) -> GameKind:
    exact = [kind for kind in kinds if kind.name == text]
    found = exact or [kind for kind in kinds if keyword(kind.name) == keyword(text)]
    if len(found) != 1:
        message = _("Add this game to the season first, or write one of these: %(games)s.")
        raise BadCell(message % {"games": listing(kinds)})
    return found[0]


def _scale(text: str) -> str:
    try:
        return season_points.tidy_scale(text)
    except ValueError:
        raise BadCell(_("Write the points from first place to last, such as 10/7/5/2.")) from None


def _agree(sheet: Worksheet, results: list[PlayerResult]) -> bool:
    """Whether the rows of one game name the same game and the same scale."""
    before = len(sheet.faults)
    scaled = next((result for result in results if result.scale), results[0])
    for result in results:
        if result.kind != results[0].kind:
            cause = _("Row %(row)s has the same date and number, but another game.")
            sheet.reject(result.row, cause % {"row": results[0].row.number})
        elif result.scale not in {None, scaled.scale}:
            cause = _("Row %(row)s gives this game another scale.")
            sheet.reject(result.row, cause % {"row": scaled.row.number})
    return len(sheet.faults) == before


def _finishes(
    sheet: Worksheet, results: list[PlayerResult], members: dict[str, Member]
) -> list[Finish]:
    """Scores say more than places, so they are kept unless the places contradict them."""
    by_score = [Finish(members[result.player], score=result.score) for result in results]
    by_place = [Finish(members[result.player], place=result.place) for result in results]
    if any(result.place is None for result in results):
        return by_score
    if any(result.score is None for result in results):
        return by_place
    if _places(results[0].kind, by_score) == _places(results[0].kind, by_place):
        return by_score
    note = _("Row %(row)s: the scores and the places disagree, and the places were used.")
    sheet.notes.append(note % {"row": results[0].row.number})
    return by_place


def _places(kind: GameKind, finishes: list[Finish]) -> list[int]:
    scores, places = [each.score for each in finishes], [each.place for each in finishes]
    return places_taken(scores, places, high_wins=kind.high_wins)


def _stored_games(season: Season) -> dict[tuple[date, int], Game]:
    games = Game.objects.filter(timba__season=season).exclude(state=Game.State.VOID)
    games = games.select_related("timba").prefetch_related("seats")
    return {(game.timba.date, game.number): game for game in games}


def _check_same(
    season: Season, game: Game, kind: GameKind, finishes: list[Finish], scale: str
) -> None:
    written = {each.member.pk: (each.score, each.place) for each in finishes}
    stored = {seat.member_id: (seat.score, seat.place) for seat in game.seats.all()}
    if all(None not in both for both in stored.values()):  # From the pad: either will do.
        by_score = finishes[0].score is not None
        stored = {pk: (s, None) if by_score else (None, p) for pk, (s, p) in stored.items()}
    usual = season.scales.get(str(len(finishes)))
    ours = (game.state, game.kind_id, game.scale or usual, len(stored), stored)
    if ours != (Game.State.FINISHED, kind.pk, scale or usual, len(finishes), written):
        message = _(
            "That day has a different game %(number)s already. "
            "Give this one another number, or correct that one on its page."
        )
        raise Refusal("game-differs", message % {"number": game.number})


def _describe(kind: GameKind, finishes: list[Finish], scale: str) -> str:
    placed = sorted(zip(_places(kind, finishes), finishes, strict=True), key=lambda pair: pair[0])
    parts = [
        f"{place}. {each.member}" + ("" if each.score is None else f" ({each.score})")
        for place, each in placed
    ]
    return " · ".join(filter(None, [", ".join(parts), scale]))
