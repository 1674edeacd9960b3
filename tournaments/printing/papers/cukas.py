"""The papers of a Cūkas event's day."""

from dataclasses import dataclass
from itertools import groupby, zip_longest

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.names import alphabetical
from tournaments.formats import plan
from tournaments.formats.cup import CUP_SCALES
from tournaments.knockout.state import Day, StageState, TableState, current_day, placings
from tournaments.knockout.state.loading import scale_of
from tournaments.registration.models import Entry, Event
from tournaments.scoring.models import Deal

from ..document import Facts, Side, batches

DEALS_ON_A_SHEET = 12
NAMES_IN_A_COLUMN = 30
TABLES_ON_A_SHEET = 12
RESULT_LINES = 32
SPARE_SHEETS = 2
LOSER = "×"
MISSED = "○"


@dataclass(frozen=True)
class Seat:
    number: int
    entry: Entry | None = None
    deals_first: bool = False
    has_left: bool = False
    table: int = 0
    location: str = ""


def seating(event: Event, actor: Actor, number: int) -> list[Side]:
    """By name, for the wall by the door, and then by table."""
    day = current_day(event)
    stage = _published(day, number)
    tables = [(table, _seats(table)) for table in day.hall_tables(stage)]
    by_name = sorted(
        (seat for _table, seats in tables for seat in seats if not seat.has_left),
        key=lambda seat: alphabetical(seat.entry),
    )
    sheets = [
        Side(
            "seating_by_name",
            _("Where do I sit?"),
            {"stage": stage.stage, "columns": batches(part, max(-(-len(part) // 2), 12))},
        )
        for part in batches(by_name, 2 * NAMES_IN_A_COLUMN)
    ]
    return sheets + [
        Side("seating_by_table", _("Tables"), {"stage": played, "rows": batches(part, 3)})
        for played, own in groupby(tables, key=lambda pair: pair[0].stage)
        for part in batches(list(own), TABLES_ON_A_SHEET)
    ]


def score_sheets(event: Event, actor: Actor, number: int) -> list[Side]:
    """A sheet for each table, with the deals entered so far, so that play can go on by hand."""
    day = current_day(event)
    tables = day.hall_tables(_published(day, number))
    return [sheet for table in tables for sheet in _table_sheets(event, table)]


def power_cut(event: Event, actor: Actor) -> list[Side]:
    """How to go on by hand, and a blank sheet for every table that is still to be drawn."""
    day = current_day(event)
    if day.current:
        players = day.current.stage.advance * len(day.current.tables)
    else:
        players = event.entries.placed().count()
    stages = plan.plan(players) if players >= plan.FEWEST_PLAYERS else []
    tables = [(size, each) for each in stages if not each.format.eliminates for size in each.tables]
    sizes = [(max(size, plan.LARGEST_TABLE), each.advance_per_table) for size, each in tables]
    sizes += [(plan.LARGEST_TABLE, plan.ADVANCE)] * SPARE_SHEETS
    guide = {"stages": list(enumerate(stages, len(day.stages) + 1))}
    return [
        Side("power_cut", _("If the power fails"), guide),
        *(_blank_sheet(event, size, advance) for size, advance in sizes),
        _final_sheet([Seat(number) for number in range(1, plan.FINALISTS + 1)], [], {}),
    ]


def results(event: Event, actor: Actor) -> list[Side]:
    day = current_day(event)
    if not day.stages:
        raise Refusal("too-early", _("There are no results before the first stage is drawn."))
    stages = {stage.stage.number: stage.stage for stage in day.stages}
    rows = [(each, stages.get(each.stage_number)) for each in placings(day)]
    title = _("Final results") if day.champion else _("Provisional results")
    facts = {"champion": day.champion, "players": len(rows)}
    return [Side("results", title, {**facts, "rows": part}) for part in batches(rows, RESULT_LINES)]


def cup_results(event: Event, actor: Actor) -> list[Side]:
    day = current_day(event)
    if not (rows := day.cup.standings):
        raise Refusal("too-early", _("No table of the consolation cup is confirmed yet."))
    facts = {"cup": day.cup, "rounds": [each.stage.number for each in day.rounds]}
    return [
        Side("cup_results", _("Consolation cup"), {**facts, "rows": part})
        for part in batches(rows, RESULT_LINES)
    ]


def _published(day: Day, number: int) -> StageState:
    if stage := day.stage(number):
        return stage
    raise Refusal("too-early", _("Publish the draw first. A draft can still change."))


def _seats(table: TableState) -> list[Seat]:
    first_dealer = table.dealer_of(1) if table.players_of(1) else None
    where = table.table.number, table.location
    return [
        Seat(number, entry, entry == first_dealer, entry.pk in table.marks, *where)
        for number, entry in enumerate(table.players.values(), 1)
    ]


def _table_sheets(event: Event, table: TableState) -> list[Side]:
    seats = _seats(table)
    pass_url = None if table.is_confirmed else table.table.pass_url()
    facts: dict[str, object] = {"table": table.table, "pass_url": pass_url}
    facts["location"] = table.location
    if table.format.eliminates:
        losers = [
            (len(each.players), table.players.get(each.order[-1])) for each in table.play.results
        ]
        facts["champion"] = table.lines[0].entry if table.is_confirmed else None
        return [_final_sheet(seats, losers, facts, remaining=len(table.playing))]
    rows = [_places(table, deal) for deal in table.deals]
    if not table.is_confirmed or not rows:
        rows += [[]] * (DEALS_ON_A_SHEET - len(rows) % DEALS_ON_A_SHEET)
    facts |= _rules(event, len(seats), table.stage.advance, table.stage.minutes)
    facts["cup_scale"] = table.format.is_cup and CUP_SCALES[len(seats)]
    # Only a confirmed table's totals are printed: the others still have deals to add by hand.
    lines = sorted(table.lines, key=lambda line: line.seat) if table.is_confirmed else None
    return [
        Side("cukas", table.table, {**facts, "seats": seats, "rows": part, "lines": lines})
        for part in batches(list(enumerate(rows, 1)), DEALS_ON_A_SHEET)
    ]


def _places(table: TableState, deal: Deal) -> list[object]:
    """Each seat's place of going out, as far as it is known."""
    places = table.places_in(deal)
    absent = table.ranking.missed.keys() - deal.result["players"]

    def cell(player: int) -> object:
        if player in absent:
            return MISSED
        if table.only_loser_counts:
            return LOSER if player == deal.result["order"][-1] else ""
        return places.get(player, "–")

    return [cell(player) for player in table.players]


def _blank_sheet(event: Event, size: int, advance: int) -> Side:
    facts = {
        **_rules(event, size, advance, event.stage_minutes),
        "seats": [Seat(number) for number in range(1, size + 1)],
        "rows": [(number, []) for number in range(1, DEALS_ON_A_SHEET + 1)],
    }
    return Side("cukas", _("Score sheet"), facts)


def _rules(event: Event, size: int, advance: int, minutes: int) -> Facts:
    """Points for every smaller deal too, since players may leave."""
    scale = scale_of(event)
    points = [(n, "/".join(map(str, scale[n]))) for n in range(size, max(advance, 1), -1)]
    return {"advance": advance, "minutes": minutes, "points": points}


def _final_sheet(
    seats: list[Seat],
    losers: list[tuple[int, Entry | None]],
    facts: Facts,
    remaining: int = plan.FINALISTS,
) -> Side:
    """A row for each deal: how many play it, which is also its loser's place, and the loser."""
    rows = [*losers, *zip_longest(range(remaining, 1, -1), [])]
    return Side("cukas_final", _("Final"), {**facts, "seats": seats, "rows": rows})
