"""Cūkas events: their stages, tables, deals and standings."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from tournaments.knockout import state
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal

from .common import CompetitionOut, Paging
from .records import RecordOut, public_records

router = Router(tags=["Events"])

TABLE = "/{slug:slug}/stages/{int:stage}/tables/{int:table}"


class EventOut(CompetitionOut):
    starts_at: datetime
    venue: str
    fee: Decimal
    currency: str
    scoring: Event.Scoring
    stage_minutes: int
    break_minutes: int
    announcement: str


class PlacingOut(Schema):
    rank: int | None = Field(description="Null for a disqualified player.")
    player: str


class CupPlacingOut(PlacingOut):
    points: float


class StageOut(Schema):
    number: int
    is_final: bool
    advance: int = Field(description="How many go on from each table.")
    tables: list[int] = Field(description="How many sit at each table.")
    seed: str = Field(description="The draw can be made again from it.")
    started_at: datetime | None
    finished_at: datetime | None


class LineOut(Schema):
    seat: int
    player: str
    place: int | None = Field(
        description="Null for a player who has left the table, or is disqualified."
    )
    points: int
    losses: int
    missed: int = Field(description="Deals missed. `points` and `losses` count each as lost.")
    fate: state.Fate


class TableOut(Schema):
    number: int
    is_confirmed: bool = Field(description="Until then, its places are provisional.")
    deals: int
    players: list[LineOut] = Field(description="The best first.")


class DealOut(Schema):
    number: int
    order: list[str] = Field(
        description="Who went out, the loser last. Just the loser where nothing else counts."
    )
    record: int | None = Field(description="The id of its record, if it was recorded.")


@router.get("", response=list[EventOut], url_name="events")
@paginate(Paging)
def list_events(request: HttpRequest) -> Iterable[Event]:
    """Every event, the latest first."""
    return Event.objects.select_related("club").order_by("-starts_at", "slug")


@router.get("/{slug:slug}", response=EventOut, url_name="event")
def get_event(request: HttpRequest, slug: str) -> Event:
    """One event."""
    return _event(slug)


@router.get("/{slug:slug}/standings", response=list[PlacingOut], url_name="event-standings")
def get_event_standings(request: HttpRequest, slug: str) -> list[dict[str, object]]:
    """The places of the whole field, the best first. Provisional until the event has finished."""
    event = _event(slug)
    return event.descriptor.standings(event)


@router.get("/{slug:slug}/consolation", response=list[CupPlacingOut], url_name="consolation")
def get_consolation(request: HttpRequest, slug: str) -> list[CupPlacingOut]:
    """The consolation cup, the best first, from its confirmed tables. Empty if there is none."""
    return [
        CupPlacingOut(rank=each.rank, player=str(each.entry), points=float(each.points))
        for each in state.current_day(_event(slug)).cup.standings
    ]


@router.get("/{slug:slug}/stages", response=list[StageOut], url_name="stages")
@paginate(Paging)
def list_stages(request: HttpRequest, slug: str) -> list[StageOut]:
    """The published stages."""
    return [
        StageOut(
            number=each.stage.number,
            is_final=each.stage.format.is_last,
            advance=each.stage.advance,
            tables=[len(table.players) for table in each.tables],
            seed=each.stage.seed,
            started_at=each.stage.started_at,
            finished_at=each.finished_at,
        )
        for each in state.current_day(_event(slug)).stages
    ]


@router.get("/{slug:slug}/stages/{int:stage}/tables", response=list[TableOut], url_name="tables")
@paginate(Paging)
def list_tables(request: HttpRequest, slug: str, stage: int) -> list[TableOut]:
    """A stage's tables, each with its standings."""
    return [_table_out(table) for table in _tables(slug, stage)]


@router.get(TABLE, response=TableOut, url_name="table")
def get_table(request: HttpRequest, slug: str, stage: int, table: int) -> TableOut:
    """One table."""
    return _table_out(_table(slug, stage, table))


@router.get(f"{TABLE}/deals", response=list[DealOut], url_name="table-deals")
@paginate(Paging)
def list_table_deals(request: HttpRequest, slug: str, stage: int, table: int) -> list[DealOut]:
    """The deals that count at a table."""
    found = _table(slug, stage, table)
    return [
        DealOut(
            number=deal.number,
            order=[str(entry) for entry in found.names(deal.result["order"])],
            record=deal.record_id,
        )
        for deal in found.deals
    ]


@router.get("/{slug:slug}/records", response=list[RecordOut], url_name="event-records")
@paginate(Paging)
def list_event_records(request: HttpRequest, slug: str) -> list[RecordOut]:
    """The records of the deals that count."""
    deals = Deal.objects.filter(sheet__competition=_event(slug), state=Deal.State.COUNTS)
    return public_records(deals.values("record"))


def _event(slug: str) -> Event:
    return get_object_or_404(Event, slug=slug)


def _tables(slug: str, stage: int) -> list[state.TableState]:
    if found := state.current_day(_event(slug)).stage(stage):
        return found.tables
    raise Http404


def _table(slug: str, stage: int, number: int) -> state.TableState:
    for table in _tables(slug, stage):
        if table.table.number == number:
            return table
    raise Http404


def _table_out(table: state.TableState) -> TableOut:
    lines = [
        LineOut(
            seat=line.seat,
            player=str(line.entry),
            place=line.place,
            points=line.points,
            losses=line.losses,
            missed=line.missed,
            fate=line.fate,
        )
        for line in table.lines
    ]
    return TableOut(
        number=table.table.number,
        is_confirmed=table.is_confirmed,
        deals=len(table.deals),
        players=lines,
    )
