"""Sample data for a first look: three events, a club's years, and a sign-in for each role."""

from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tournaments.clubs.services import change_club
from tournaments.core.actions import COMMAND_LINE, touch
from tournaments.core.models import Club, Competition, Role, Staff
from tournaments.core.services import accounts, staff
from tournaments.core.services.clubs import create_club
from tournaments.knockout.rehearsal import Rehearsal, enrol_players
from tournaments.knockout.state import load_table
from tournaments.publicity import services as publicity
from tournaments.registration.models import Event
from tournaments.registration.services.events import TIME_ZONE, create_event
from tournaments.scoring.models import Deal
from tournaments.scoring.services.arrivals import SHORTEST_DEAL
from tournaments.seasons.rehearsal import rehearse_club

OPEN, PLAYING, FINISHED, SEASON = "open", "playing", "finished", "club"
ABOUT_THE_CLUB = "Juguem a Cors, Pocha i King un divendres de cada dos. Tothom hi és benvingut."
TEXTS = {
    ("description", "en"): "An afternoon of cards and supper. Beginners are welcome.",
    ("description", "lv"): "Pēcpusdiena ar kārtīm un vakariņām. Gaidīti arī iesācēji.",
    ("description", "ca"): "Una tarda de cartes i sopar. Els principiants hi són benvinguts.",
    ("prizes", "en"): "The cup, and a smoked ham\nSupper for two",
    ("prizes", "lv"): "Kauss un kūpināts šķiņķis\nVakariņas diviem",
    ("prizes", "ca"): "La copa i un pernil fumat\nUn sopar per a dos",
}


def open_demo() -> list[tuple[str, str]]:
    """Fill an empty demo, and give the label and path of a sign-in link for each role."""
    if not Competition.objects.exists():
        fill()
    links = [("Owner", accounts.owner_link().get_absolute_url())]
    for person in Staff.objects.filter(user=None, revoked_at=None).select_related("competition"):
        label = f"{person.get_role_display()} of {person.scope}"
        links.append((label, person.get_absolute_url()))
    return links


@transaction.atomic
def fill() -> None:
    rng = Random(2004)
    now = timezone.localtime(timezone=ZoneInfo(TIME_ZONE)).replace(second=0, microsecond=0)
    hosts = create_club("krodzini", name="Trīs krodziņi", language="lv", time_zone=TIME_ZONE)
    playing, coming = _event_in_play(hosts, now, rng), _open_event(hosts, now, rng)
    _finished_event(hosts, now, rng)
    season = rehearse_club(SEASON)
    change_club(season.club, COMMAND_LINE, text=ABOUT_THE_CLUB)
    # Or the pad would ask whether a visitor's first deal is the one that was just made up.
    Deal.objects.update(played_at=F("played_at") - SHORTEST_DEAL)
    staff.invite(season.club, COMMAND_LINE, "Montse", Role.ORGANISER)
    staff.invite(playing, COMMAND_LINE, "Inese", Role.ORGANISER)
    staff.invite(playing, COMMAND_LINE, "Rihards", Role.REFEREE)
    staff.invite(coming, COMMAND_LINE, "Laura", Role.DESK, coming.desks.first())


def _open_event(club: Club, now: datetime, rng: Random) -> Event:
    day = now.date() + timedelta(days=21)
    event = create_event(
        None, OPEN, day, name="Jaunais Cūkas kauss", capacity=48, is_rehearsal=True, club=club
    )
    publicity.write(event, COMMAND_LINE, TEXTS, {"contact_email": "kauss@example.org"})
    enrol_players(event, COMMAND_LINE, 23, rng, arrived=False)
    return event


def _event_in_play(club: Club, now: datetime, rng: Random) -> Event:
    began = now - timedelta(minutes=45)
    event = create_event(
        None,
        PLAYING,
        began.date(),
        start=began.time(),
        name="Lielais Cūkas turnīrs",
        is_rehearsal=True,
        club=club,
    )
    enrol_players(event, COMMAND_LINE, 37, rng, arrived=True)
    Rehearsal(event, rng).play_stage()
    _backdate(event)
    rehearsal = Rehearsal(event, rng, with_records=True)
    first, *others = rehearsal.open_stage().tables.all()
    rehearsal.play_table(first.pk)
    for table in others:
        rehearsal.play_deal(rehearsal.play_deal(load_table(event, table.pk)))
    return event


def _finished_event(club: Club, now: datetime, rng: Random) -> None:
    day = now.date() - timedelta(days=60)
    event = create_event(
        None, FINISHED, day, name="Pastnieka mājas kauss", is_rehearsal=True, club=club
    )
    enrol_players(event, COMMAND_LINE, 11, rng, arrived=True)
    Rehearsal(event, rng, with_records=True).play_to_the_end()
    _backdate(event)


def _backdate(event: Event) -> None:
    """Make the stages played so far look as if they had kept to the timetable."""
    play, rest = timedelta(minutes=event.stage_minutes), timedelta(minutes=event.break_minutes)
    for stage in event.stages.exclude(started_at=None):
        began = event.starts_at + (stage.number - 1) * (play + rest)
        event.stages.filter(pk=stage.pk).update(published_at=began, started_at=began)
        stage.tables.update(confirmed_at=began + play)
    touch(event)
