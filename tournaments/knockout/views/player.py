"""A player's one page, which follows their day. Their private link adds what is private."""

from collections.abc import Hashable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.core.context import reads_only
from tournaments.core.money import money
from tournaments.core.pages import for_phones
from tournaments.core.public import public_page, stale_after
from tournaments.core.rounding import points
from tournaments.core.stencils import Stencil
from tournaments.registration.models import Entry, Event
from tournaments.registration.state import Ticket, tickets

from .. import fragments
from ..state import Day, TableState, current_day
from ..state.cup import CUP_DIPLOMAS, Cup
from ..state.whereabouts import Whereabouts, whereabouts

Facts = dict[str, Hashable]


@public_page(Event)
def player_page(request: HttpRequest, event: Event, number: int) -> str:
    day = current_day(event)
    entry = day.by_number.get(number)
    if entry is None or not day.is_listed(entry):
        raise Http404
    return _render(request, day, entry, Stencil(), {})


@public_page(Event, is_secret=True)
def ticket_page(request: HttpRequest, event: Event, token: str) -> HttpResponse | str:
    ticket = tickets(event).get(token)
    if ticket is None:
        return render(request, "core/dead_link.html", status=404)
    if ticket.heir:
        return redirect("knockout:ticket", event.slug, ticket.heir)
    day, stencil = current_day(event), Stencil()
    if ticket.number not in day.by_number:  # It was registered between the two readings.
        event.refresh_from_db(fields=["revision", "table_revisions"])
        day = current_day(event)
    entry = day.by_number[ticket.number]
    facts = _private_facts(ticket, event.currency, stencil)
    facts |= {"token": stencil.blank(token), "state": entry.state, "is_live": entry.is_live}
    return _render(request, day, entry, stencil, facts)


def _private_facts(ticket: Ticket, currency: str, stencil: Stencil) -> Facts:
    shown = {
        "position": ticket.position,
        "email": ticket.email,
        "phone": ticket.phone,
        "cash": ticket.cash and money(ticket.cash, currency),
        "owed": ticket.owed and money(ticket.owed, currency),
    }
    blanks: Facts = {name: stencil.blank(value) for name, value in shown.items() if value}
    return blanks | {"is_invitee": ticket.is_invitee}


def _seat_facts(me: Whereabouts, table: TableState, stencil: Stencil) -> Facts:
    scored = table.ranking.points[me.entry.pk]
    figures = {"table": table.table.number, "seat": me.seat, "points": scored}
    return {
        **{name: stencil.blank(figure) for name, figure in figures.items()},
        "location": table.location and stencil.blank(table.location),
        "stage": table.stage,
        "clock": table.is_on_the_clock and table.clock,
        "is_superseded": table.is_superseded,
    }


def _cup_facts(cup: Cup, entry: Entry, stencil: Stencil) -> Facts:
    """The rank shows only while no cup table is open, so no other table's deal changes the page."""
    has_played = any(table.is_confirmed for table in cup.tables_of(entry.pk))
    rank = cup.ranks.get(entry.pk)
    return {
        "is_guest": not entry.has_place,
        "may_choose": cup.has_round_to_come and cup.admits(entry),
        "has_joined": cup.has_joined(entry),
        "cup_is_being_seated": cup.is_being_seated,
        "cup_points": has_played and stencil.blank(points(cup.points_of(entry.pk))),
        "cup_rank": rank and stencil.blank(rank),
        "has_cup_diploma": bool(rank and rank <= CUP_DIPLOMAS and cup.is_over),
    }


def _render(request: HttpRequest, day: Day, entry: Entry, stencil: Stencil, facts: Facts) -> str:
    event, me = day.event, whereabouts(day, entry)
    tables = [*me.tables, *day.cup.tables_of(entry.pk)]
    tables.sort(key=lambda table: -table.stage.main.number)
    reads_only(request, *(table.sheet_id for table in tables))
    if not day.stages:
        stale_after(request, event.online_closes_at, event.door_closes_at)
        facts |= {"is_open": event.is_registration_open, "is_door_open": event.is_door_open}
    if me.rank or "token" in facts:
        site = for_phones("/", request).rstrip("/")
        facts["site"] = site and stencil.blank(site)
    drawn = [fragments.card(table, with_stage=True) for table in tables]
    facts |= {"fate": me.fate, "is_checked_in": bool(entry.checked_in_at)}
    if tied_at := me.tie_to_settle:
        facts["tie_at"] = stencil.blank(f"{tied_at.stage}, {tied_at.table}")
    if me.table:
        facts["is_confirmed"] = me.table.is_confirmed
    if table := me.seated_at:
        drawn.insert(0, fragments.felt(table))
        facts |= _seat_facts(me, table, stencil)
    if day.cup.exists:
        facts |= _cup_facts(day.cup, entry, stencil)
    return stencil.page(
        request,
        "knockout/player.html",
        {"day": day},
        name=stencil.blank(entry),
        number=stencil.blank(entry.number),
        rank=me.rank and stencil.blank(me.rank),
        played=stencil.blank(fragments.marking(entry.number, "".join(drawn))),
        **facts,
    )
