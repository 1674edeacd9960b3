"""What is exported: the standings, and an entry list and games that can be imported again."""

from fractions import Fraction

from tournaments.core.models import Competition
from tournaments.registration.models import Entry, Event
from tournaments.seasons.models import Game, Season
from tournaments.seasons.state.standings import finished, rank, results_in

from . import columns as c
from .entry_rows import DETAILS, STATES
from .game_rows import OWN_COLUMNS
from .writing import Export

_STATE_WORDS = {state: word for word, state in STATES.items()}


def entrants(event: Event) -> Export:
    """Those who have a place or wait for one, and anybody else whose money the event holds."""
    listed = event.entries.listed().with_ledger().prefetch_related("payments__desk")
    entries = [entry for entry in listed.order_by("number") if entry.is_live or entry.cash]
    columns = [c.NAME, *DETAILS]
    rows = [[cells[column] for column in columns] for cells in map(_entry_cells, entries)]
    return Export(columns, rows, [_entry_record(entry) for entry in entries])


def standings(competition: Competition) -> Export:
    kind = competition.descriptor
    columns = [each for each in (c.RANK, c.PLAYER, c.POINTS) if each.key in kind.standings_keys]
    records = kind.standings(competition.specific())
    rows = [[record[column.key] for column in columns] for record in records]
    return Export(columns, rows, records)


def results(season: Season) -> Export:
    """A row for each player in each finished game, with the scale that it was scored by."""
    members = season.members.in_bulk()
    records = [
        {
            "date": game.day,
            "match": game.number,
            "game": game.kind,
            "player": members[member].full_name,
            "score": score,
            "place": place,
            "scale": season.scale_for(len(game.players), game.scale),
            "guest": members[member].is_guest,
        }
        for game in finished(Game.objects.filter(timba__season=season))
        for member, score, place in zip(game.players, game.scores, game.places, strict=True)
    ]
    rows = [[*(each | {"guest": str(c.YES) if each["guest"] else ""}).values()] for each in records]
    return Export(OWN_COLUMNS, rows, [each | {"date": str(each["date"])} for each in records])


def results_table(season: Season) -> Export:
    """The club's own form: a row for each player, and each game's season points in a column."""
    games = finished(Game.objects.filter(timba__season=season))
    earned = results_in(season, games)
    headings = [f"{game.day} #{game.number} {game.kind}" for game in games]
    rows = []
    for each in rank(season, earned):
        own = {result.game: _figure(result.points) for result in earned[each.member.pk]}
        total = _figure(sum((result.points for result in earned[each.member.pk]), Fraction()))
        rows.append(
            [each.member.full_name, *(own.get(g.pk) for g in games), total, each.rank or "–"]
        )
    keys = ["player", *headings, "total", "rank"]
    records = [dict(zip(keys, row, strict=True)) for row in rows]
    return Export([c.PLAYER, *headings, c.TOTAL, c.RANK], rows, records)


def _figure(points: Fraction) -> float:
    return int(points) if points.denominator == 1 else round(float(points), 2)


def _till(entry: Entry) -> str:
    tills = [line.desk or c.DOOR for line in entry.payments.all() if line.amount > 0]
    return str(tills[-1]) if entry.cash else ""


def _entry_cells(entry: Entry) -> dict[c.Term, object]:
    return {
        c.NAME: entry.name,
        c.EMAIL: entry.email,
        c.PHONE: entry.phone,
        c.DESK: str(entry.desk or ""),
        c.PAID: entry.cash or str(c.NO),
        c.WAIVED: entry.waived or None,
        c.CURRENCY: entry.event.currency if entry.cash else "",
        c.PAID_AT: _till(entry),
        c.REGISTERED: entry.registered_at.astimezone(entry.event.zone),
        c.STATUS: str(_STATE_WORDS[entry.state]),
        c.CHECKED_IN: str(c.YES if entry.checked_in_at else c.NO),
        c.LANGUAGE: entry.language,
    }


def _entry_record(entry: Entry) -> dict[str, object]:
    return {
        "name": entry.name,
        "email": entry.email,
        "phone": entry.phone,
        "desk": str(entry.desk or ""),
        "paid": entry.is_paid,
        "amount": f"{entry.cash:.2f}",
        "status": entry.state,
        "registered": entry.registered_at.astimezone(entry.event.zone).isoformat(),
        "checked_in": entry.checked_in_at is not None,
        "waived": f"{entry.waived:.2f}",
        "currency": entry.event.currency if entry.cash else "",
        "paid_at": _till(entry),
        "language": entry.language,
    }
