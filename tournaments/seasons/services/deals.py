"""Entering and correcting the deals of a Cors game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from django.utils.translation import gettext as _

from games import Card, CorsDeal, CorsRecord
from games.cards import Suit
from games.cors import game as cors
from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import NO_CONSENT, Consent
from tournaments.core.models import Role
from tournaments.formats import season_sheet

from ..models import Deal, Game, Mention, Season, Seat
from ..state.game import Pad
from .checks import stale
from .results import find_game
from .settling import settle, settle_correction


@dataclass(frozen=True)
class Taken:
    """A deal as it is typed. Seats go by id, which outlasts a change of seats."""

    hearts: Mapping[int, int | None]
    queen: int


def find_pad(season: Season, game_id: int) -> Pad:
    """A sheet that is about to be changed."""
    game = find_game(season, game_id, sheet__isnull=False)
    if game.state in (Game.State.ABANDONED, Game.State.VOID):
        raise Refusal("game-stopped", _("This game has been abandoned or struck out."))
    return Pad(game)


def check_due(pad: Pad, number: int) -> None:
    """Refuse a deal that is neither on the sheet nor the next to be played."""
    if pad.deal(number):
        return
    if pad.sheet.ends_at:
        message = _("The game ended with deal %(number)s.")
        raise Refusal("game-over", message % {"number": pad.sheet.ends_at})
    if number != pad.next_deal:
        message = _("Deal %(number)s has to be entered first.")
        raise Refusal("deal-skipped", message % {"number": pad.next_deal})


def check_plays(pad: Pad, number: int, seat_id: int) -> Seat:
    """The seat, if it is one of the four in that deal."""
    seat = next((seat for seat in pad.seats if seat.pk == seat_id), None)
    if seat is None:
        raise stale()
    if seat not in pad.playing(number):
        message = _("%(name)s rests in deal %(number)s, and so takes no points.")
        raise Refusal("resting", message % {"name": seat, "number": number})
    return seat


@action(Role.SCORER)
def enter_deal(season: Season, actor: Actor, game_id: int, number: int, taken: Taken) -> Deal:
    pad = find_pad(season, game_id)
    check_due(pad, number)
    return _write_down(season, actor, pad, _scored(pad, number, taken))


@action(Role.SCORER)
def enter_record(season: Season, actor: Actor, game_id: int, number: int, text: str) -> Deal:
    """Take a deal from its record, or attach the record to the deal if their results agree."""
    pad = find_pad(season, game_id)
    check_due(pad, number)
    played = cast(CorsDeal, cast(CorsRecord, pad.seating(number).check(text).record).replay())
    won = {pad.seats[seat - 1].pk: played.taken(seat) for seat in played.playing}
    hearts = {pk: sum(card.suit is Suit.HEARTS for card in cards) for pk, cards in won.items()}
    queen = next(pk for pk, cards in won.items() if Card("QS") in cards)
    deal = _scored(pad, number, Taken(hearts, queen))
    deal.record = season.records.create(text=text)
    Mention.objects.bulk_create(
        Mention(record=deal.record, position=seat.number, member=seat.member) for seat in pad.seats
    )
    log(season, actor, "game.recorded", game=pad.game, number=number)
    return _write_down(season, actor, pad, deal)


@action(Role.SCORER)
def correct_deal(
    season: Season,
    actor: Actor,
    game_id: int,
    deal_id: int,
    taken: Taken,
    consent: Consent = NO_CONSENT,
) -> None:
    pad = find_pad(season, game_id)
    wrong = _find_deal(pad, deal_id, Deal.State.STANDING)
    right = _scored(pad, wrong.number, taken)
    if _agree(wrong, right):
        right.record = wrong.record
    _replace(season, actor, pad, right, consent)


@action(Role.SCORER)
def take_back(
    season: Season, actor: Actor, game_id: int, deal_id: int, consent: Consent = NO_CONSENT
) -> None:
    """Undo the last deal, with any renunci that was called after it."""
    pad = find_pad(season, game_id)
    number = _find_deal(pad, deal_id, Deal.State.STANDING).number
    if number != len(pad.deals):
        raise Refusal("not-the-last", _("Only the last deal can be taken back."))
    pad.game.deals.filter(number=number).update(state=Deal.State.VOID)
    pad.game.renuncis.filter(deal_number__gt=number).update(is_void=True)
    settle_correction(pad, consent)
    log(season, actor, "game.removed", game=pad.game, number=number)


@action(Role.SCORER)
def prefer_rival(
    season: Season, actor: Actor, game_id: int, deal_id: int, consent: Consent = NO_CONSENT
) -> None:
    pad = find_pad(season, game_id)
    _replace(season, actor, pad, _find_deal(pad, deal_id, Deal.State.RIVAL), consent)


@action(Role.SCORER)
def dismiss_rival(season: Season, actor: Actor, game_id: int, deal_id: int) -> None:
    pad = find_pad(season, game_id)
    rival = _find_deal(pad, deal_id, Deal.State.RIVAL)
    rival.state = Deal.State.VOID
    rival.save()
    log(season, actor, "game.settled", game=pad.game, number=rival.number)


def _scored(pad: Pad, number: int, taken: Taken) -> Deal:
    queen = check_plays(pad, number, taken.queen).number
    for seat_id, count in taken.hearts.items():
        if count:
            check_plays(pad, number, seat_id)
    hearts = season_sheet.complete({s.number: taken.hearts.get(s.pk) for s in pad.playing(number)})
    if sum(hearts.values()) != cors.HEARTS or min(hearts.values()) < 0:
        message = _("The hearts add up to %(sum)s, but there are 13.")
        raise Refusal("hearts-sum", message % {"sum": sum(hearts.values())})
    scored = enumerate(cors.deal_points(len(pad.seats), hearts, queen), 1)
    points = [each if seat in hearts else None for seat, each in scored]
    return Deal(game=pad.game, number=number, points=points, queen=queen)


def _write_down(season: Season, actor: Actor, pad: Pad, deal: Deal) -> Deal:
    """Store a result, and return it as it stands.

    A deal that has a result keeps it: the same again adds nothing, and another becomes its rival.
    """
    facts = {"game": pad.game, "number": deal.number, "points": _figures(deal)}
    for earlier in (pad.deal(deal.number), *pad.rivals):
        if earlier and _agree(earlier, deal):
            earlier.queen = deal.queen
            earlier.record = deal.record or earlier.record
            earlier.save()
            return earlier
    if pad.deal(deal.number):
        deal.state = Deal.State.RIVAL
        code = "game.disputed"
    else:
        code = "game.entered"
    deal.save()
    settle(pad)
    log(season, actor, code, **facts)
    return deal


def _replace(season: Season, actor: Actor, pad: Pad, right: Deal, consent: Consent) -> None:
    standing = pad.game.deals.filter(number=right.number, state=Deal.State.STANDING)
    standing.update(state=Deal.State.VOID)
    right.state = Deal.State.STANDING
    right.save()
    settle_correction(pad, consent)
    log(season, actor, "game.corrected", game=pad.game, number=right.number, points=_figures(right))


def _find_deal(pad: Pad, deal_id: int, state: Deal.State) -> Deal:
    deal = pad.game.deals.get(pk=deal_id)
    if deal.state != state:
        raise stale()
    return deal


def _agree(earlier: Deal, later: Deal) -> bool:
    same_queen = earlier.queen in (None, later.queen)
    return (earlier.number, earlier.points) == (later.number, later.points) and same_queen


def _figures(deal: Deal) -> str:
    """The points by seat, with no names: the log can only erase a name that stands alone."""
    return " ".join("–" if each is None else str(each) for each in deal.points)
