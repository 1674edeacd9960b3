"""What the tap recorder is told after each tap. The phone itself knows no rules."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

import games
from games import DECK, Card, CorsDeal, CukasDeal, IllegalMove, Verb

from .describe import summary
from .frames import card_by_card, picture


def advise(text: str, leader: int | None, trick: Sequence[Card]) -> dict[str, object]:
    """The verdict on the record so far, with the cards of an unfinished trick, and what is next."""
    verdict = games.check(text)
    advice: dict[str, object] = {"status": verdict.status, "message": summary(verdict)}
    if verdict.record is None or verdict.fault:
        return advice
    deal = verdict.record.replay()
    if isinstance(deal, CukasDeal):
        advice |= _cukas_hints(deal)
    elif isinstance(deal, CorsDeal):
        leader = leader or deal.leader
        try:
            _lay(deal, leader, trick)
        except IllegalMove as fault:
            advice |= {"status": games.Status.ILLEGAL, "message": fault.message(_)}
        gone = [card for seat in deal.playing for card in deal.taken(seat)] + list(deal.table)
        advice |= {"leader": deal.leader, "gone": [card.code for card in gone]}
    return advice | {"frame": picture(deal)}


def _lay(deal: CorsDeal, leader: int | None, trick: Sequence[Card]) -> None:
    if leader and leader in deal.seats:
        for move in card_by_card(deal, leader, trick):
            deal.play(move)


def _cukas_hints(deal: CukasDeal) -> dict[str, object]:
    """Each seat's likeliest move, the cards to cover, and the cards that are out of play."""
    bout, coming = deal.bout, deal.settled()
    verbs = dict.fromkeys(deal.seats, Verb.ADD if bout.table else Verb.ATTACK)
    if bout.uncovered:
        verbs[bout.defender] = Verb.BEAT
    elif bout.table and coming.bout.opener == bout.defender:
        verbs[bout.defender] = Verb.ATTACK
    playable = {card for seat in deal.seats for card in coming.pack.possible(seat)}
    return {
        "verbs": verbs,
        "uncovered": [card.code for card in bout.uncovered],
        "gone": [card.code for card in DECK if card not in playable],
    }
