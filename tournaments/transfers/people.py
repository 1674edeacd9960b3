"""The members of an arriving season, as people of its club on this site."""

from tournaments.core.models import Club
from tournaments.seasons.models import Member, Person
from tournaments.seasons.services import people
from tournaments.seasons.services.naming import free_initials, free_number

from .contents import Row, Rows


def find_people(rows: Rows, club: Club, season_id: int, *, is_forked: bool) -> list[Person]:
    """Give each member a person, and return those whom the season had before.

    As with a season's own organiser, a change reaches nobody who is in other years too.
    After a fork, one id may mean two people, or be forgotten, so members go by their names.
    """
    sent = {row["id"]: row for row in rows["seasons.person"]}
    here = Member.objects.filter(season=season_id).select_related("person").in_bulk()
    named = {(member.name, member.namesake): member for member in here.values()}
    for row in rows["seasons.member"]:
        theirs = sent[row["person_id"]]
        member = named.get((row["name"], row["namesake"])) if is_forked else here.get(row["id"])
        person = member.person if member else None
        if not person or (theirs["is_erased"] and not person.is_erased):
            person = people.new_person(club, theirs["name"])
            _update(person, theirs)
        elif len(people.years_of(person)) == 1:
            _update(person, theirs)
        row["person_id"] = person.pk
    return [member.person for member in here.values()]


def _update(person: Person, theirs: Row) -> None:
    others = person.club.people.all()
    person.namesake = free_number(others, theirs["name"], person, theirs["namesake"])
    person.name, person.is_erased = theirs["name"], theirs["is_erased"]
    is_taken = theirs["initials"] and others.exclude(pk=person.pk).filter(
        initials=theirs["initials"]
    )
    person.initials = free_initials(person) if is_taken else theirs["initials"]
    person.save()
