"""Drawing a stage for a large field, through the service and into SQLite.

python -m benchmarks.draw [--players N]
"""

import argparse
import os
import tempfile
import time
from random import Random

import django


def measure(players: int) -> None:
    from django.core.management import call_command
    from django.utils import timezone

    from tournaments.core.actions import COMMAND_LINE
    from tournaments.knockout.rehearsal import Rehearsal, enrol_players
    from tournaments.knockout.services import stages
    from tournaments.registration.services.events import create_event

    call_command("migrate", verbosity=0)
    event = create_event(None, "benchmark", timezone.localdate())
    # Twice the field plays a stage first, so the second draw must keep old tables apart.
    enrol_players(event, COMMAND_LINE, 2 * players, Random(1), arrived=True)
    for stage in (1, 2):
        times = []
        for _ in range(5):
            began = time.perf_counter()
            drawn = stages.draw(event, COMMAND_LINE)
            times.append(time.perf_counter() - began)
        print(
            f"Stage {stage}, {drawn.seats.count()} players: slowest of 5 draws {max(times):.3f} s"
        )
        if stage == 1:
            Rehearsal(event, Random(1)).play_stage()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000, help="in the second stage")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CCCJ_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="cccj.settings")
        django.setup()
        measure(parser.parse_args().players)
