"""A believable club, and its season in progress, played through the pages' own services."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import product
from random import Random

from django.utils import timezone

from games.cors.game import HEARTS
from games.registry import WRITTEN_GAMES
from games.rules import Typed
from games.sheets import any_sheet
from tournaments.core.actions import COMMAND_LINE as ORGANISER
from tournaments.core.actions import locked
from tournaments.core.models import Club, User
from tournaments.core.services.clubs import create_club
from tournaments.formats.season_night import splits
from tournaments.scoring.services import deals

from .models import Game, Member, Season, Timba
from .pad import GamePad
from .services import members, paper, renuncis, results, seasons, tables, timbes, titles

MEMBERS = [
    *("Anna Puig", "Biel Serra", "Carla Vidal", "Dídac Roca", "Èlia Font", "Ferran Mas"),
    *("Gemma Soler", "Jordi Pons", "Llorenç Bosch", "Marcel·lí Riera", "Núria Camps", "Oriol Sala"),
]
FORMER_MEMBERS = ["Roser Valls", "Quim Ferrer"]
CLOSED_SEASONS = 4
VENUES = ["El local", "Ca la Núria", "El local", "Bar del Casal"]
TIMBES_HELD = 6
BETWEEN_TIMBES = timedelta(days=14)
DEALS_TONIGHT = 3


def rehearse_club(slug: str, seed: int = 1) -> Season:
    """A club with some champions of old, some closed seasons, and the season that it returns."""
    rng, club = Random(seed), create_club("cccj", name="Club Conservador de Cartes i Jocs")
    began = timezone.localdate(timezone=club.zone) - (TIMBES_HELD + 1) * BETWEEN_TIMBES
    first = began.year - CLOSED_SEASONS
    skill = {name: rng.gauss(0, 0.5) for name in [*MEMBERS, *FORMER_MEMBERS]}
    for year in range(first, first + CLOSED_SEASONS):
        _past_season(club, year, rng.sample(list(skill), len(skill) - 2), skill, rng)
    for year, champion in enumerate(rng.choices([*FORMER_MEMBERS, MEMBERS[0]], k=4), first - 4):
        titles.add_title(club, ORGANISER, year, champion, answers=_known(club))
    return rehearse_season(slug, seed=seed, club=club)


def _past_season(
    club: Club, year: int, names: list[str], skill: Mapping[str, float], rng: Random
) -> None:
    season = seasons.create_season(
        f"cccj-{year}",
        name=f"Temporada {year}",
        is_rehearsal=True,
        club=club,
        first_day=date(year, 1, 1),
        last_day=date(year, 12, 31),
    )
    members.add_members(season, ORGANISER, names, answers=_known(club))
    listed, kinds = list(season.members.order_by("pk")), season.kinds.all()[:3]
    with locked(season):
        for month, kind in product(range(2, 12), kinds):
            players = rng.sample(listed, rng.randint(4, 6))
            players.sort(key=lambda each: rng.gauss(skill[each.name], 1))
            scores = sorted(
                rng.sample(range(12, 100), len(players) - 1), reverse=not kind.high_wins
            )
            scores.insert(len(scores) if kind.high_wins else 0, rng.randint(100, 124))
            finishes = list(map(results.Finish, players, scores))
            results.store_game(season, date(year, month, 15), None, kind, finishes)
    seasons.close_season(season, ORGANISER)


def _known(club: Club) -> dict[str, int]:
    return dict(club.people.values_list("name", "pk"))


def rehearse_season(
    slug: str, founder: User | None = None, seed: int = 1, club: Club | None = None
) -> Season:
    """Some past timbes, a Cors game under way tonight, and more timbes to come."""
    rng = Random(seed)
    season = seasons.create_season(
        slug, founder, name="Temporada del CCCJ", is_rehearsal=True, club=club
    )
    first_day = season.tonight - TIMBES_HELD * BETWEEN_TIMBES
    seasons.change_details(
        season,
        ORGANISER,
        first_day=first_day,
        last_day=first_day + timedelta(days=300),
    )
    listed = members.add_members(season, ORGANISER, MEMBERS, answers=_known(season.club))
    members.make_scorer(season, ORGANISER, listed[0])
    calendar = [
        timbes.schedule(season, ORGANISER, first_day + n * BETWEEN_TIMBES, rng.choice(VENUES))
        for n in range(TIMBES_HELD + 3)
    ]
    for timba in calendar[:TIMBES_HELD]:
        guest = "Pau Grau" if timba == calendar[2] else ""
        came = rng.sample(listed, rng.randint(8, 11))
        timbes.take_attendance(season, ORGANISER, timba.pk, came, guest)
        _hold(season, timba, rng)
    tonight = calendar[TIMBES_HELD]
    timbes.take_attendance(season, ORGANISER, tonight.pk, rng.sample(listed, 5))
    (game_id,) = tables.draw_tables(season, ORGANISER, tonight.pk, [5], rng)
    for _ in range(DEALS_TONIGHT):
        _deal(season, GamePad(season, ORGANISER, game_id), rng, is_recorded=True)
    return season


def _hold(season: Season, timba: Timba, rng: Random) -> None:
    came = timbes.waiting(timba)
    for game_id in tables.draw_tables(season, ORGANISER, timba.pk, splits(len(came))[0], rng):
        while (pad := GamePad(season, ORGANISER, game_id)).state.game.state == Game.State.PLAYING:
            _deal(season, pad, rng, is_recorded=rng.random() < 0.15)
    _other_game(season, timba, rng.sample(came, rng.randint(4, 6)), rng)


def _deal(season: Season, pad: GamePad, rng: Random, *, is_recorded: bool) -> None:
    game_id, number = pad.table_id, pad.state.next_number
    if is_recorded:
        deals.enter_record(season, ORGANISER, game_id, number, pad.seating(number).play(rng))
        return
    four = [seat.pk for seat in pad.state.playing(number)]
    if rng.random() < 0.02:
        renuncis.call_renunci(season, ORGANISER, game_id, number, rng.choice(four))
    # Hearts fall in heaps, and now and then all to one player.
    takers = rng.choices(four, [rng.random() ** 3 for _ in four], k=HEARTS)
    hearts = {seat: takers.count(seat) for seat in four}
    taken = Typed({"hearts": hearts}, {"queen": rng.choice(four + takers[:2])})
    deals.enter_deal(season, ORGANISER, game_id, number, taken)


def _other_game(season: Season, timba: Timba, players: Sequence[Member], rng: Random) -> None:
    kinds = season.kinds.filter(rules_key__in=WRITTEN_GAMES)
    kind = kinds[season.timbes.filter(date__lt=timba.date).count() % len(kinds)]
    settings = {"hands": (8, 7, 6, 5, 5, 6, 7, 8)} if "hands" in kind.rules.settable else {}
    sheet = any_sheet(kind.rules_key, list(map(str, players)), rng, **settings)
    text = "\n".join(map(str, sheet.moves))
    paper.copy_sheet(season, ORGANISER, timba.pk, players, text, kind=kind, settings=settings)
