"""Simple players of legal deals. The same seed gives the same deal."""

from collections.abc import Sequence
from random import Random

from games.cards import DECK
from games.cors.deal import CorsDeal
from games.cors.game import Game
from games.cukas.deal import CukasDeal
from games.moves import Move, Verb
from games.records import CorsRecord, CukasRecord

# How keen a bot is on each kind of move. One that took as readily as it covered would never finish.
_KEENNESS = {Verb.BEAT: 30, Verb.TRANSFER: 40, Verb.ADD: 20, Verb.ATTACK: 10, Verb.TAKE: 1}


def play_cukas(players: Sequence[str], dealer: int, rng: Random) -> CukasRecord:
    """A whole deal, with its deck. `as_seen()` gives it as a referee would write it."""
    deck = tuple(rng.sample(DECK, len(DECK)))
    deal = CukasDeal(players, dealer, deck)
    while deal.outcome() is None:
        deal.play(_cukas_move(deal, rng))
    return CukasRecord(players=deal.players, dealer=dealer, known=deck, moves=tuple(deal.moves))


def play_cors(players: Sequence[str], number: int, rng: Random) -> CorsRecord:
    """A whole deal, with its hands and passes. `as_seen()` leaves the tricks alone."""
    deck = rng.sample(DECK, len(DECK))
    deal = CorsDeal(players, number)
    for position, seat in enumerate(deal.playing):
        deal.play(Move(seat, Verb.HAND, tuple(sorted(deck[position::4]))))
    while moves := deal.legal_moves():
        deal.play(rng.choice(moves))
    return CorsRecord(players=deal.players, deal=number, moves=tuple(deal.moves))


def play_cors_game(players: Sequence[str], rng: Random) -> list[CorsRecord]:
    """Deal after deal, until somebody reaches the limit."""
    game, records = Game(len(players)), []
    while not game.is_over:
        records.append(play_cors(players, game.next_deal, rng))
        game.add(records[-1].replay().outcome() or ())
    return records


def _cukas_move(deal: CukasDeal, rng: Random) -> Move:
    """Choose a kind of move by lot, then make it with the cheapest cards."""
    moves = deal.legal_moves()
    verbs = sorted({move.verb for move in moves})
    (verb,) = rng.choices(verbs, [_KEENNESS[verb] for verb in verbs])
    trumps = deal.pack.turned.suit

    def cost(move: Move) -> tuple[list[tuple[bool, int]], int]:
        spent = move.cards[-1:]
        return [(card.suit is trumps, card.rank) for card in spent], -len(move.cards)

    return min((move for move in moves if move.verb is verb), key=cost)
