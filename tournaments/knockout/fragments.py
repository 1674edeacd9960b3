"""A table as pages show it, drawn once for all who look at it."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from tournaments.core.cache import fragment
from tournaments.core.rounding import points
from tournaments.core.stencils import Stencil

from .state import Fate, Standing, TableState


class StandingFacts(NamedTuple):
    fate: Fate
    stands_out: bool
    is_above_cut: bool
    missed: int
    # Blanks.
    earned: str  # At a cup table.
    place: str
    number: str
    name: str
    losses: str
    points: str


class SeatFacts(NamedTuple):
    number: int
    is_dealer: bool
    is_idle: bool
    # Blanks.
    player: str
    name: str


def standings(state: TableState) -> str:
    stencil = Stencil()
    blank, earnings = stencil.blank, state.earnings
    rows = tuple(
        StandingFacts(
            line.fate,
            line.stands_out,
            line.is_above_cut,
            line.missed,
            blank(points(earnings[line.entry.pk])) if line.entry.pk in earnings else "",
            *map(
                blank,
                (_place(state, line), line.entry.number, line.entry, line.losses, line.points),
            ),
        )
        for line in state.lines
    )
    return stencil.render(
        "knockout/parts/standings.html",
        slug=state.stage.event.slug,
        rows=rows,
        has_begun=state.has_begun,
        is_confirmed=state.is_confirmed,
        shows_points=state.shows_points,
        tie_break=state.tie_break.method if state.tie_break and state.settled_tie else None,
    )


def felt(state: TableState) -> SafeString:
    def render() -> str:
        stencil = Stencil()
        dealer = None if state.is_confirmed or state.is_being_settled else state.dealer
        seats = tuple(
            SeatFacts(
                number,
                entry is dealer,
                player not in state.playing,
                stencil.blank(entry.number),
                stencil.blank(entry),
            )
            for number, (player, entry) in enumerate(state.players.items(), 1)
        )
        middle = stencil.blank(state.title)
        return stencil.render("components/felt.html", seats=seats, middle=middle)

    return fragment(("felt", state.sheet_id), state.revision, render)


def card(state: TableState, with_stage: bool = False) -> SafeString:
    def render() -> str:
        stencil, table = Stencil(), state.table
        names_stage = with_stage and not state.format.is_last
        has_own_clock = table.extra_seconds and state.is_on_the_clock
        clock = has_own_clock and render_to_string(
            "knockout/parts/clock.html", {"clock": state.clock}
        )
        return stencil.render(
            "knockout/parts/table_card.html",
            slug=state.stage.event.slug,
            title=stencil.blank(f"{state.stage}, {table}" if names_stage else state.title),
            deals=len(state.deals),
            checked_deals=state.checked_deals,
            stage=state.stage.main.number,
            location=state.location and stencil.blank(state.location),
            table=stencil.blank(table.number),
            clock=clock and stencil.blank(clock),
            standings=stencil.blank(standings(state)),
        )

    return fragment(("card", state.sheet_id, with_stage), state.revision, render)


def board(state: TableState) -> SafeString:
    """For the projector."""

    def render() -> str:
        return render_to_string("knockout/parts/board.html", {"state": state})

    return fragment(("board", state.sheet_id), state.revision, render)


def marking(number: int, markup: str) -> SafeString:
    """Point out one player. No name can hold the quotes, since names are escaped."""
    return SafeString(markup.replace(f'data-player="{number}"', "data-marked"))


def _place(state: TableState, line: Standing) -> object:
    if not state.has_begun:
        return line.seat
    return "♠" if state.format.eliminates and line.fate == Fate.PLAYING else line.place or "–"
