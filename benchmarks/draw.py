"""Drawing a stage and a round of the cup for a large field, through the services and into SQLite.

python -m benchmarks.draw [--players N] [--runs N]
"""

from benchmarks.site import Figures, report  # isort: skip

import argparse
from collections.abc import Callable
from functools import partial
from random import Random
from time import perf_counter

from asgiref.sync import sync_to_async
from django.utils import timezone

from tournaments.core.actions import COMMAND_LINE
from tournaments.knockout.rehearsal import Rehearsal, enrol_players
from tournaments.knockout.services import cup, stages
from tournaments.knockout.state import load_day
from tournaments.registration.services.events import create_event


def seconds(step: Callable[[], object]) -> float:
    began = perf_counter()
    step()
    return perf_counter() - began


@sync_to_async
def measure(players: int, run: int) -> Figures:
    """Twice the field plays a stage first, so the later draws must keep old tables apart."""
    event = create_event(None, f"draw-{run}", timezone.localdate(), has_cup=True)
    enrol_players(event, COMMAND_LINE, 2 * players, Random(run), arrived=True)
    draw, figures = partial(stages.draw, event, COMMAND_LINE), {}
    for stage in (1, 2):
        figures[f"Stage {stage}, {len(load_day(event).field)} players, s"] = seconds(draw)
        Rehearsal(event, Random(run), cup_rng=Random(run)).play_stage()
    last, *others = (entry.number for entry in load_day(event).cup.candidates)
    cup.join(event, COMMAND_LINE, *others)
    publish = partial(stages.publish, event, COMMAND_LINE, draw().pk)
    figures["Publishing stage 3, which draws the cup's round, s"] = seconds(publish)
    join = partial(cup.join, event, COMMAND_LINE, last)
    figures["Seating one more in that round, s"] = seconds(join)
    again = partial(cup.draw_again, event, COMMAND_LINE)
    figures[f"The round drawn again, {len(load_day(event).cup.field)} players, s"] = seconds(again)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="in the second stage")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    report(partial(measure, options.players), options.runs)
