"""A large season's standings, from SQLite. The goal is under 200 ms.

python -m benchmarks.standings
"""

import os
import tempfile
from datetime import date, timedelta
from random import Random
from statistics import median
from timeit import repeat

import django

MEMBERS, GAMES, TIMBES = 50, 2000, 100


def measure() -> None:
    from django.core.management import call_command
    from django.db import connection, transaction
    from django.test.utils import CaptureQueriesContext

    from tournaments.seasons.services.members import enrol
    from tournaments.seasons.services.results import Finish, store_game
    from tournaments.seasons.services.seasons import create_season
    from tournaments.seasons.state.standings import standings

    call_command("migrate", verbosity=0)
    rng, season = Random(1), create_season("benchmark")
    with transaction.atomic():
        members = [enrol(season, f"Member {number}") for number in range(MEMBERS)]
        kinds = list(season.kinds.all())
        for game in range(GAMES):
            day = date(2026, 1, 1) + timedelta(days=game % TIMBES)
            players = rng.sample(members, rng.randint(4, 7))
            finishes = [Finish(player, score=rng.randint(0, 40)) for player in players]
            store_game(season, day, None, rng.choice(kinds), finishes)
    with CaptureQueriesContext(connection) as queries:
        standings(season)
    seconds = median(repeat(lambda: standings(season), number=1, repeat=9))
    print(f"{MEMBERS} members, {GAMES} games: {seconds * 1000:.0f} ms, {len(queries)} queries")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"CCCJ_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "cccj.settings"}
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        measure()
