"""A very large season: its standings page, and its members' open pages, after a result.

python -m benchmarks.standings [--games N] [--runs N]
"""

from benchmarks.site import Figures, Visitors, report, server  # isort: skip

import argparse
from datetime import date, timedelta
from functools import cache, partial
from random import Random
from time import perf_counter

from tournaments.core.actions import locked, touch
from tournaments.seasons.models import Season
from tournaments.seasons.services.members import enrol
from tournaments.seasons.services.results import Finish, store_game
from tournaments.seasons.services.seasons import create_season

MEMBERS, TIMBES, OPEN_PAGES = 50, 100, 30
RESULTS = Random(2)


@cache
def a_season(games: int) -> Season:
    rng, season = Random(1), create_season("club")
    with locked(season):
        members = [enrol(season, f"Member {number}") for number in range(MEMBERS)]
        kinds = list(season.kinds.all())
        for game in range(games):
            day = date(2026, 1, 1) + timedelta(days=game % TIMBES)
            players = rng.sample(members, rng.randint(4, 7))
            finishes = [Finish(player, score=rng.randint(0, 40)) for player in players]
            store_game(season, day, None, rng.choice(kinds), finishes)
        touch(season)
    return season


async def measure(games: int, run: int) -> Figures:
    season = a_season(games)
    members = list(season.members.values_list("pk", flat=True))
    root, timba, kind = season.get_absolute_url(), season.timbes.latest("date"), season.kinds.last()
    with server() as site:
        club = Visitors(season, site)

        async def enter() -> None:
            # Other players each time, since the page would ask about a repeated game.
            players = enumerate(RESULTS.sample(members, 6), 1)
            seats = "".join(f"&seat_{n}={pk}&result_{n}={100 + n}" for n, pk in players)
            await club.post(
                f"{root}nights/{timba.pk}/result/", f"kind={kind.pk}&given=score{seats}"
            )

        await club.get(root)
        began = perf_counter()
        await enter()
        page = await club.get(root)
        standings = perf_counter() - began
        club.check_fresh(page)
        phones = await club.open_pages([f"{root}players/{pk}/" for pk in members[:OPEN_PAGES]])
        pages = max(await club.delays(phones, enter))
        for phone in phones:
            phone.close()
    return {
        "From a result to the standings page, ms": 1000 * standings,
        f"From a result to the last of {OPEN_PAGES} open member pages, ms": 1000 * pages,
        "  ÷ the standings page (2 at most)": pages / standings,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    report(partial(measure, options.games), options.runs)
