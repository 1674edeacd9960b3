"""Storing the summaries and ratings of a club's years, so that no page has to work them out."""

from contextlib import suppress

from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.models import F

from tournaments.core import outbox
from tournaments.core.models import Club, Job
from tournaments.core.reading import one_moment
from tournaments.registration.models import Event
from tournaments.seasons.models import Season

from .models import Summary
from .state import ratings
from .state.history import History, read
from .state.summaries import stamp_of

SUM_UP = "sum-up-club"


def order(club: Club) -> None:
    """From a page, which must still be shown when nothing can be stored."""
    waiting = Job.objects.filter(task=SUM_UP, state=Job.State.WAITING, arguments__club=club.pk)
    if not waiting.exists():
        with suppress(DatabaseError), transaction.atomic():
            outbox.enqueue(SUM_UP, None, club=club.pk)


@outbox.task(SUM_UP)
def sum_up(job: Job) -> None:
    for club in Club.objects.filter(pk=job.arguments["club"]):
        catch_up(club)


def catch_up_all() -> None:
    for club in Club.objects.filter(is_shown=True, joined_to=None):
        catch_up(club)


def catch_up(club: Club) -> None:
    with one_moment(connection):
        rows = _outdated(read(club, club.counted()))
    if rows:
        # A rehearsal may have been deleted meanwhile.
        with suppress(IntegrityError), transaction.atomic():
            Summary.objects.filter(competition__in=[row.competition_id for row in rows]).delete()
            Summary.objects.bulk_create(rows)
        Club.objects.filter(pk=club.pk).update(revision=F("revision") + 1)


def _outdated(history: History) -> list[Summary]:
    figures: dict[Season | Event, object] = {past.season: past.figures for past in history.seasons}
    figures |= {past.event: past.podium for past in history.events}
    rows = {
        each.pk: Summary(competition=each, stamp=stamp_of(each), figures=own)
        for each, own in figures.items()
    }
    changed = rows.keys() - history.stored.keys()
    if history.club.has_ratings:
        stamps, (rated, outstanding) = ratings.stamps(history), ratings.last_stored(history)
        for past in outstanding:
            row = rows[past.season.pk]
            rated = ratings.after(rated, [past])
            row.ratings, row.ratings_stamp = rated, stamps[past.season.pk]
            changed.add(past.season.pk)
    return [rows[pk] for pk in sorted(changed)]
