"""A record as the pictures of its table, one for each step, for `table.js` to draw."""

from collections.abc import Iterable, Iterator
from typing import TypedDict

from django.utils.translation import gettext as _

from games import Card, CorsDeal, CukasDeal, Deal, IllegalMove, Move, Record, Verb, Verdict
from games.cors.deal import TRICKS

from .describe import caption, summary


class SeatFrame(TypedDict):
    name: str
    note: str
    cards: list[str]
    unseen: int
    idle: bool


class Frame(TypedDict, total=False):
    line: int | None
    caption: str
    actor: int | None
    fault: bool
    seats: list[SeatFrame]
    # Cūkas
    pairs: list[list[str]]
    stock: int
    turned: str
    # Cors: each seat's card in the trick
    trick: list[str | None]


def frames(verdict: Verdict) -> list[Frame]:
    """The deal from its start to its end, or to the move that breaks a rule."""
    record, fault = verdict.record, verdict.fault
    if not isinstance(record, Record):
        return []
    deal = record.start()
    result = [picture(deal, _("The cards are dealt"))]
    for line, written in zip(record.lines, record.moves, strict=True):
        try:
            for move in _steps(deal, written):
                deal.play(move)
                step = picture(deal, caption(move, deal.name(move.seat)))
                result.append(step | {"line": line, "actor": move.seat})
        except IllegalMove as broken:
            stop = picture(deal, (fault or broken).message(_))
            return [*result, stop | {"line": line, "actor": broken.seat, "fault": True}]
    end = deal.settled() if isinstance(deal, CukasDeal) else deal
    return [*result, picture(end, summary(verdict))]


def picture(deal: Deal, words: str = "") -> Frame:
    """The table as it stands."""
    if isinstance(deal, CukasDeal):
        return _cukas(deal) | {"caption": words}
    assert isinstance(deal, CorsDeal)
    return _cors(deal) | {"caption": words}


def card_by_card(deal: CorsDeal, leader: int, trick: Iterable[Card]) -> Iterator[Move]:
    """A trick as single moves. Play each before asking for the next: the leader may rest."""
    seat = leader
    for card in trick:
        yield Move(seat, Verb.PLAY, (card,))
        seat = deal.left[seat]


def _steps(deal: Deal, move: Move) -> Iterable[Move]:
    if isinstance(deal, CorsDeal) and move.verb is Verb.TRICK:
        return card_by_card(deal, move.seat, move.cards)
    return [move]


def _cukas(deal: CukasDeal) -> Frame:
    bout, pack = deal.bout, deal.pack
    order = deal.outcome()
    notes = {order[-1]: _("loses")} if order else {bout.defender: _("defends")}
    if not order and not bout.table:
        notes[bout.opener] = _("attacks")
    for place, seat in enumerate(order[:-1] if order else deal.out, 1):
        notes[seat] = _("out: %(place)s") % {"place": place}
    seats: list[SeatFrame] = [
        {
            "name": deal.name(seat),
            "note": notes.get(seat, ""),
            "cards": _codes(sorted(hand.known)),
            "unseen": hand.unseen,
            "idle": seat in deal.out,
        }
        for seat, hand in pack.hands.items()
    ]
    pairs = [_codes(filter(None, pair)) for pair in bout.table.items()]
    return {"seats": seats, "pairs": pairs, "stock": len(pack.stock), "turned": pack.turned.code}


def _cors(deal: CorsDeal) -> Frame:
    # A gathered trick stays in sight until the next one is led.
    last = deal.moves[-1] if deal.moves and deal.moves[-1].verb is Verb.TRICK else None
    seat, cards = (last.seat, last.cards) if last and not deal.table else (deal.leader, deal.table)
    trick: list[str | None] = [None] * len(deal.players)
    for card in cards:
        assert seat
        trick[seat - 1], seat = card.code, deal.left[seat]
    seats = [_cors_seat(deal, seat, bool(deal.table and trick[seat - 1])) for seat in deal.seats]
    return {"seats": seats, "trick": trick}


def _cors_seat(deal: CorsDeal, seat: int, has_played: bool) -> SeatFrame:
    name = deal.name(seat)
    if seat not in deal.playing:
        return {"name": name, "note": _("rests"), "cards": [], "unseen": 0, "idle": True}
    known = deal.hand(seat)
    played = deal.trick_number - 1 + has_played
    unseen = 0 if deal.hands_given else TRICKS - played - len(known)
    note = _("points: %(points)s") % {"points": deal.points_taken(seat)}
    return {"name": name, "note": note, "cards": _codes(known), "unseen": unseen, "idle": False}


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]
