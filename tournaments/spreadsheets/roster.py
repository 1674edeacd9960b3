"""Finding the member whom a file of results names, and planning those who are new."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.models import Club
from tournaments.core.names import listing, some
from tournaments.seasons.models import Member, Person, Season
from tournaments.seasons.services.members import MAX_MEMBERS, too_many_members
from tournaments.seasons.services.people import MAX_PEOPLE, too_many_people

from .options import Options
from .people import MOST_CANDIDATES, Near, Question, spelling
from .played import Played, Result
from .worksheet import Worksheet


class Numbers:
    """The numbers that namesakes have."""

    def __init__(self, named: Iterable[Member | Person]) -> None:
        self.taken = {(each.name, each.namesake) for each in named}
        self.lowest = Counter[str]()  # No number up to this is free.

    def free(self, name: str, wanted: int = 1) -> int:
        if (name, wanted) not in self.taken:
            return wanted
        number = next(n for n in count(self.lowest[name] + 1) if (name, n) not in self.taken)
        self.lowest[name] = number - 1
        return number

    def take(self, name: str, wanted: int = 1) -> int:
        number = self.free(name, wanted)
        self.taken.add((name, number))
        return number


class People:
    """A club's people, with those whom the file adds. It serves all the seasons of one file."""

    def __init__(self, club: Club) -> None:
        self.club, self.stored = club, club.people.in_bulk()
        self.new: list[Person] = []
        self.numbers = Numbers(self.stored.values())
        self.by_key = defaultdict[str, list[Person]](list)
        for person in self.stored.values():
            if not person.is_erased:
                self.by_key[spelling(person.full_name)].append(person)
        # Who a name has been in the file's earlier sheets.
        self.met: dict[str, Person] = {}

    @cached_property
    def near(self) -> Near[Person]:
        near = Near[Person]()
        for person in chain(*self.by_key.values()):
            near.add(person.full_name, person)
        return near

    def add(self, name: str, wanted: int) -> Person:
        if len(self.stored) + len(self.new) >= MAX_PEOPLE:
            raise too_many_people()
        self.new.append(Person(club=self.club, name=name, namesake=self.numbers.take(name, wanted)))
        self.near.add(self.new[-1].full_name, self.new[-1])
        return self.new[-1]


class Roster:
    """`found` has the member for each name of a sheet. Those in `new` are not saved yet."""

    def __init__(
        self,
        season: Season,
        people: People,
        sheet: Worksheet,
        games: Sequence[Played],
        options: Options,
    ) -> None:
        self.season, self.people, self.sheet, self.options = season, people, sheet, options
        members = list(season.members.order_by("pk")) if season.pk else []
        self.stored = {member.pk: member for member in members}
        self.numbers, self.room = Numbers(members), MAX_MEMBERS - len(members)
        self.by_person = {id(people.stored[each.person_id]): each for each in members}
        self.by_key = defaultdict[str, list[Member]](list)
        for member in members:
            member.person = people.stored[member.person_id]
            self.by_key[spelling(member.full_name)].append(member)
        self.new: list[Member] = []
        self.returned: list[str] = []
        self.first_new = len(people.new)  # Those before it are of the file's earlier sheets.
        self.games_of = defaultdict[str, list[Played]](list)
        firsts: dict[str, Result] = {}
        for game in games:
            for result in game.results:
                firsts.setdefault(result.player, result)
                self.games_of[result.player].append(game)
        exact = {member.full_name: member for member in members}
        self.found = {name: exact[name] for name in firsts if name in exact}
        self.named_exactly = set(map(id, self.found.values()))
        self._find(firsts)
        self._note(exact)

    def _find(self, firsts: Mapping[str, Result]) -> None:
        """The usual spelling comes before its slips, and `Anna` before `Anna #2`."""
        unknown = (name for name in firsts if name not in self.found)
        for name in sorted(unknown, key=lambda n: (_split(n)[1], -len(self.games_of[n]))):
            try:
                self.found[name] = self._member(firsts[name])
            except Refusal as refusal:
                self.sheet.reject(firsts[name].row, refusal.message)

    def _member(self, result: Result) -> Member:
        name, people, is_own = result.player, self.people, self.sheet.is_own
        key = spelling(name)
        members = self.by_key[key]
        if is_own:  # Two spellings in our own export are two people.
            members = [each for each in members if each.pk and id(each) not in self.named_exactly]
        if len(members) == 1:
            self.named_exactly.add(id(members[0]))
            return members[0]
        if members:
            person = self._ask(result, [each.person for each in members], must_be_answered=True)
        elif (met := people.met.get(key)) and id(met) not in self.by_person:
            person = met
        elif absent := [each for each in people.by_key[key] if id(each) not in self.by_person]:
            absent = [each for each in absent if each.full_name == name] or absent
            person = self._ask(result, absent, is_likely=True, must_be_answered=len(absent) > 1)
        else:
            person = self._ask(result, self._near(name))
        return self.by_person.get(id(person)) or self._enrol(result, person)

    def _near(self, name: str) -> list[Person]:
        """Somebody who played in the same game is somebody else."""
        near = self.people.near.find(name)
        if self.sheet.is_own:
            near = [each for each in near if each.pk]
        if not near:
            return []
        others = {result.player for game in self.games_of[name] for result in game.results}
        company = {id(self.found[other].person) for other in others if other in self.found}
        names = set(map(spelling, others))
        return [p for p in near if id(p) not in company and spelling(p.full_name) not in names]

    def _ask(
        self,
        result: Result,
        people: Sequence[Person],
        *,
        is_likely: bool = False,
        must_be_answered: bool = False,
    ) -> Person | None:
        if not people:
            return None
        labels = {person.full_name: person for person in people[:MOST_CANDIDATES]}
        question = Question.ask(result.player, result.row.number, [*labels], self.options)
        if question.answer is None and is_likely and not must_be_answered:
            question.answer = people[0].full_name
            self.returned.append(people[0].full_name)
        question.sheet = self.sheet.label
        self.sheet.questions.append(question)
        if question.answer is None and must_be_answered and not self.options.asks:
            message = _("“%(written)s” could be any of these members: %(names)s.")
            facts = {"written": result.player, "names": listing(labels)}
            raise Refusal("ambiguous-player", message % facts)
        return labels.get(question.answer or "")

    def _enrol(self, result: Result, person: Person | None) -> Member:
        if len(self.new) >= self.room:
            raise too_many_members()
        name, wanted = (person.name, person.namesake) if person else _split(result.player)
        follows_another = wanted == 1 or (name, wanted - 1) in self.numbers.taken
        if not (person or follows_another or self.sheet.is_own):
            message = _("Nobody is called “%(written)s”. A new member would be: %(name)s.")
            would_be = Member(name=name, namesake=self.numbers.free(name)).full_name
            raise Refusal(
                "unknown-namesake", message % {"written": result.player, "name": would_be}
            )
        person = person or self.people.add(name, wanted)
        # Under the number that the file gives, so that the file finds them again.
        if (written := _split(result.player))[0] == name:
            wanted = written[1]
        member = Member(
            season=self.season,
            person=person,
            name=name,
            namesake=self.numbers.take(name, wanted),
            initials=person.initials,
            is_guest=result.is_guest,
        )
        self.new.append(member)
        self.by_person[id(person)] = member
        self.by_key[spelling(result.player)].append(member)
        self.people.met[spelling(result.player)] = person
        return member

    def _note(self, exact: Mapping[str, Member]) -> None:
        notes = self.sheet.notes
        fresh = {id(person) for person in self.people.new[self.first_new :]}
        if strangers := [each.full_name for each in self.new if id(each.person) in fresh]:
            notes.append(_("New members: %(names)s.") % {"names": some(strangers, 200)})
        if self.returned and not self.options.asks:
            note = _("Taken to be the people of these names in the club's other years: %(names)s.")
            advice = _("If one is somebody else, say so with --new.")
            notes.append(f"{note % {'names': some(self.returned, 200)}} {advice}")
        note = _("“%(written)s” was taken to be this member: %(name)s.")
        notes += [
            note % {"written": name, "name": member.full_name}
            for name, member in self.found.items()
            if name.casefold() != member.full_name.casefold()
        ]
        notes += [
            _("Two members share a name. For the second, write: %(name)s.") % {"name": twin}
            for name in self.found
            if (twin := f"{name} #2") in exact and twin not in self.found
        ]


def _split(name: str) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.+) #([2-9]|[1-9]\d{1,3})", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 1)
