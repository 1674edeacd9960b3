"""A club's ratings. Seasons are rated one after another, each from where the last left off."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from tournaments.core.digests import digest
from tournaments.formats.ratings import Rating, rate
from tournaments.seasons.models import Game
from tournaments.seasons.state.standings import finished

from ..models import Summary
from .history import History, PastSeason, kind_key
from .summaries import stamp_of

# More games than this take too long for a page, and are left to a job.
MOST_AT_ONCE = 3000

Ratings = dict[str, dict[int, Rating]]
"""By the game's `kind_key`, and by the id of the person."""


def ratings_of(history: History) -> Ratings | None:
    """None while a job has to catch up first."""
    if "ratings" not in history.derived:
        ratings, outstanding = last_stored(history)
        is_quick = sum(past.figures["games"] for past in outstanding) <= MOST_AT_ONCE
        history.derived["ratings"] = after(ratings, outstanding) if is_quick else None
    known: Ratings | None = history.derived["ratings"]
    return known


def stamps(history: History) -> dict[int, str]:
    """By season. A correction or a merge changes its stamp, and that of every later one."""
    own = [digest(past.season.pk, stamp_of(past.season), past.people) for past in history.seasons]
    chained = accumulate(own, digest)
    return {past.season.pk: stamp for past, stamp in zip(history.seasons, chained, strict=True)}


def last_stored(history: History) -> tuple[Ratings, list[PastSeason]]:
    """The latest stored ratings that still hold, and the seasons that have come since."""
    wanted = stamps(history)
    valid = [pk for pk, stamp in wanted.items() if history.stored.get(pk) == stamp]
    row = valid and Summary.objects.filter(ratings_stamp=wanted[valid[-1]]).only("ratings").first()
    if not row:
        return {}, history.seasons
    ratings = {
        game: {int(person): Rating(*each) for person, each in rated.items()}
        for game, rated in row.ratings.items()
    }
    return ratings, history.seasons[list(wanted).index(valid[-1]) + 1 :]


def after(before: Ratings, seasons: Sequence[PastSeason]) -> Ratings:
    order = {past.season.pk: at for at, past in enumerate(seasons)}
    people = {member: person for past in seasons for member, person in past.people.items()}
    games = finished(Game.objects.filter(timba__season__in=order))
    by_kind = defaultdict(list)
    for game in sorted(games, key=lambda game: order[game.season]):
        # A game with somebody who has only just been listed waits for the next reading.
        if people.keys() >= {*game.players}:
            by_kind[kind_key(game.kind)].append(([people[m] for m in game.players], game.places))
    return before | {kind: rate(before.get(kind, {}), own) for kind, own in by_kind.items()}
