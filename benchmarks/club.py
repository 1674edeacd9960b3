"""A club of 25 seasons: its history pages after a result, a deal, and how good the rating is.

python -m benchmarks.club [--games N] [--people N] [--runs N]
"""

from benchmarks.site import Figures, Visitors, report, server  # isort: skip

import argparse
import asyncio
from datetime import date, timedelta
from functools import cache, partial
from itertools import combinations
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from django.utils import timezone

from games.rules import Typed
from tournaments.backups import snapshots
from tournaments.clubs.jobs import catch_up
from tournaments.clubs.models import Summary
from tournaments.core.actions import COMMAND_LINE, locked, touch
from tournaments.core.services.clubs import create_club
from tournaments.formats.ratings import rate
from tournaments.scoring.models import Deal, Sheet
from tournaments.seasons.models import Game, Member, Person, Season, Seat
from tournaments.seasons.services import seasons, tables, timbes
from tournaments.seasons.services.members import enrol
from tournaments.seasons.services.results import Finish, store_game

SEASONS, TIMBES, DEALS = 25, 40, 5
PAGES = ["", "honours/", "all-time/", "records/", "ratings/", "players/{}/", "embed/"]
RNG = Random(1)


@cache
def a_club(games: int, people: int) -> Season:
    """Its last season, which is open, and whose Cors games have their deals."""
    club = create_club("club")
    everybody = Person.objects.bulk_create(Person(club=club, name=f"P {n}") for n in range(people))
    this_year = timezone.localdate().year
    for year in range(this_year - SEASONS, this_year):
        season = seasons.create_season(f"year-{year}", club=club)
        members = Member.objects.bulk_create(
            Member(season=season, person=each, name=each.name) for each in everybody
        )
        _fill(season, date(year, 1, 1), members, games // SEASONS, year == this_year - 1)
        if year < this_year - 1:
            seasons.close_season(season, COMMAND_LINE)
    snapshots.take_daily_if_due()  # Or the server would, while it is measured.
    return season


def _fill(season: Season, first: date, members: list[Member], games: int, deals: bool) -> None:
    nights = [season.timbes.create(date=first + timedelta(weeks=n)) for n in range(TIMBES)]
    kinds = list(season.kinds.all())
    played = Game.objects.bulk_create(
        Game(timba=nights[n % TIMBES], number=1 + n // TIMBES, kind=kind, state="finished")
        for n, kind in enumerate(RNG.choices(kinds, [5, 1, 1, 1, 1, 1], k=games))
    )
    seats = []
    for game in played:
        players = RNG.sample(members, 4 if game.kind.is_fixed else RNG.randint(4, 7))
        scores = [RNG.randint(0, 120) for _ in players]
        if deals and game.kind.is_fixed:
            scores = _play(season, game)
        seats += [
            Seat(game=game, number=at, member=player, score=score)
            for at, (player, score) in enumerate(zip(players, scores, strict=True), 1)
        ]
    Seat.objects.bulk_create(seats)


def _play(season: Season, game: Game) -> list[int]:
    game.sheet, game.rules_key = Sheet.objects.create(competition=season), game.kind.rules_key
    game.save()
    rules, totals, deals = game.kind.rules, [0] * 4, []
    while max(totals) < rules.limit(4):
        takers = RNG.choices(range(1, 5), [RNG.random() ** 2 for _ in totals], k=13)
        hearts = {seat: takers.count(seat) for seat in range(1, 5)}
        result = rules.score(4, 1, Typed({"hearts": hearts}, {"queen": RNG.randint(1, 4)}))
        totals = list(map(sum, zip(totals, result["points"], strict=True)))
        deals.append(Deal(sheet=game.sheet, number=len(deals) + 1, result=result))
    Deal.objects.bulk_create(deals)
    return totals


def enter_result(season: Season) -> None:
    with locked(season):
        players = RNG.sample(list(season.members.all()), 4)
        finishes = [Finish(player, score=RNG.randint(0, 99)) for player in players]
        store_game(season, season.tonight, None, season.kinds.last(), finishes)
        touch(season)


async def save_deals(staff: Visitors, season: Season) -> list[float]:
    players = list(season.members.order_by("pk")[:4])
    timba = timbes.schedule(season, COMMAND_LINE)
    game, taken = tables.open_table(season, COMMAND_LINE, timba.pk, players), []
    seats = [seat.pk for seat in game.seats.all()]
    for number in range(1, DEALS + 1):
        hearts = {f"hearts_{seat}": n for seat, n in zip(seats, (4, 3, 3, 3), strict=True)}
        body = urlencode({"deal": number, "queen": seats[number % 4], **hearts})
        began = perf_counter()
        await staff.post(f"{season.get_absolute_url()}tables/{game.pk}/", body)
        taken.append(perf_counter() - began)
    if game.sheet.deals.filter(state=Deal.State.COUNTS).count() != DEALS:
        raise SystemExit("A deal was not saved.")
    tables.abandon(season, COMMAND_LINE, game.pk)
    return taken


def pairs_in_order(games_each: int, seed: int) -> float:
    """Twenty players, whose strengths vary half as much as one player's own games do."""
    rng = Random(seed)
    strengths, games = sorted(rng.gauss(0, 0.5) for _ in range(20)), []
    while sum(len(table) for table, _ in games) < 20 * games_each:
        table = rng.sample(range(20), rng.randint(4, 7))
        scores = [round(5 * rng.gauss(strengths[player], 1)) for player in table]
        games.append((table, [1 + sum(other > own for other in scores) for own in scores]))
    rated = rate({}, games)
    pairs = list(combinations(sorted(rated), 2))
    return 100 * sum(rated[a].strength < rated[b].strength for a, b in pairs) / len(pairs)


async def measure(games: int, people: int, run: int) -> Figures:
    season = a_club(games, people)
    club, figures = season.club, {}
    new = seasons.create_season(f"new-{run}")
    with locked(new):
        for number in range(people):
            enrol(new, f"P {number}")
    Summary.objects.all().delete()
    began = perf_counter()
    catch_up(club)
    figures["Summing up and rating all years from nothing, s"] = perf_counter() - began
    with server() as site:
        old, young = Visitors(season, site), Visitors(new, site)
        await old.get("/sign-in/")
        await asyncio.sleep(3)  # The server's own chores.

        async def first_rendering(path: str) -> float:
            enter_result(season)
            began = perf_counter()
            if "being worked out" in await old.get(path):
                raise SystemExit("The ratings were not there.")
            return 1000 * (perf_counter() - began)

        for page in PAGES:
            path = club.get_absolute_url() + page.format(club.people.first().pk)
            figures[f"After a result, /clubs/SLUG/{page.format('N')}, ms"] = await first_rendering(
                path
            )
        figures["  the API's table, ms"] = await first_rendering("/api/v1/clubs/club/standings")
        here, there = [], []
        for _ in range(6):
            here += await save_deals(old, season)
            there += await save_deals(young, new)
        figures["Saving a deal, median, ms"] = 1000 * median(here)
        figures["  ÷ in a new club"] = median(here) / median(there)
        Summary.objects.all().delete()
        figures["The honours with nothing stored, ms"] = await first_rendering(
            "/clubs/club/honours/"
        )
    for each in (10, 30, 100):
        shares = [pairs_in_order(each, 20 * run + seed) for seed in range(20)]
        figures[f"Pairs rated in their true order after {each} games each, %"] = median(shares)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    report(partial(measure, options.games, options.people), options.runs)
