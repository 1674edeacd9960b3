"""The rules engine beside OpenSpiel, on the same deals in one run.

pip install open_spiel
python -m benchmarks.engine [--deals N] [--rounds N]
"""

import argparse
import platform
import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import median

import pyspiel

import games
from games import CorsRecord, Record, Suit, Verb, bots
from games.cors.game import Pass, pass_direction

RUNS = 3
PLAYERS = ("Anna", "Biel", "Carla", "Dídac")
SPIEL_PASS = {Pass.NONE: 0, Pass.LEFT: 1, Pass.ACROSS: 2, Pass.RIGHT: 3}
SPIEL_CARD = {card: (card.rank - 2) * 4 + list(Suit).index(card.suit) for card in games.DECK}
HEARTS = pyspiel.load_game("hearts")


def spiel_actions(record: CorsRecord) -> list[int]:
    """The deal as OpenSpiel plays it: the direction, the cards dealt, the passes, the tricks."""
    hands = [move.cards for move in record.moves if move.verb is Verb.HAND]
    passes = sorted((move for move in record.moves if move.verb is Verb.PASS), key=lambda m: m.seat)
    tricks = [move for move in record.moves if move.verb is Verb.TRICK]
    dealt = [card for round_ in zip(*hands, strict=True) for card in round_]
    played = [card for move in passes + tricks for card in move.cards]
    return [SPIEL_PASS[pass_direction(record.deal)], *(SPIEL_CARD[card] for card in dealt + played)]


def spiel_replay(deals: Sequence[list[int]]) -> list[tuple[int, ...]]:
    results = []
    for actions in deals:
        state = HEARTS.new_initial_state()
        for action in actions:
            state.apply_action_with_legality_check(action)
        results.append(tuple(26 - int(reward) for reward in state.returns()))
    return results


def replay(records: Sequence[Record]) -> list[tuple[int, ...] | None]:
    return [record.replay().outcome() for record in records]


def score(text: str) -> list[tuple[int, ...] | None]:
    return [verdict.outcome for verdict in games.check_all(text)]


def best_seconds(jobs: dict[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The jobs take turns, so that a busy moment cannot favour one of them."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            best[name] = min(best[name], time.process_time() - start)
    return best


def spread(figures: Sequence[float], form: str) -> str:
    """The median, then the lowest and the highest."""
    return f"{median(figures):{form}} ({min(figures):{form}}–{max(figures):{form}})"


def as_text(records: Sequence[Record]) -> str:
    return "\n".join(map(str, records))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    rng, count = Random(1), options.deals
    print(f"Python {platform.python_version()} on {platform.machine()}, {count} deals")
    print(f"The median of {RUNS} runs (lowest–highest), each the best of {options.rounds} rounds")

    full = [bots.play_cors(PLAYERS, number % 4 + 1, rng) for number in range(count)]
    seen = [record.as_seen() for record in full]
    cors: dict[str, Callable[[], object]] = {
        "OpenSpiel, checked actions": partial(spiel_replay, [spiel_actions(r) for r in full]),
        "replay, hands and passes": partial(replay, full),
        "replay, tricks alone": partial(replay, seen),
        "text to verdict, hands and passes": partial(score, as_text(full)),
        "text to verdict, tricks alone": partial(score, as_text(seen)),
    }
    reference, *ours = (job() for job in cors.values())
    if any(points != reference for points in ours):
        raise SystemExit("The engine and OpenSpiel disagree on the points.")
    runs = [best_seconds(cors, options.rounds) for _ in range(RUNS)]
    for name in cors:
        speed = spread([count / run[name] for run in runs], "6,.0f")
        ratio = spread([run["OpenSpiel, checked actions"] / run[name] for run in runs], ".2f")
        print(f"Cors   {name:<35}{speed} deals/s, {ratio} × OpenSpiel")

    deals = [bots.play_cukas(PLAYERS, 1, rng).as_seen() for _ in range(count // 4)]
    moves = sum(len(record.moves) for record in deals)
    cukas: dict[str, Callable[[], object]] = {
        "replay, turned card alone": partial(replay, deals),
        "text to verdict": partial(score, as_text(deals)),
    }
    runs = [best_seconds(cukas, options.rounds) for _ in range(RUNS)]
    for name in cukas:
        print(f"Cūkas  {name:<35}{spread([moves / run[name] for run in runs], '6,.0f')} moves/s")


if __name__ == "__main__":
    main()
