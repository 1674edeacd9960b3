"""Finding the member whom a row of results names."""

import re
from collections import defaultdict
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.core.actions import Refusal
from tournaments.core.names import fold, listing
from tournaments.seasons.models import Member, Named, Season
from tournaments.seasons.services.members import absent_from, enrol

from .reading import Row, Worksheet

N = TypeVar("N", bound=Named)


def find_members(season: Season, sheet: Worksheet, mentions: dict[str, Row]) -> dict[str, Member]:
    """The member for each name, given with its first row. Unknown players become members."""
    exact = {member.full_name: member for member in season.members.all()}
    absent = defaultdict(list)
    for person in absent_from(season):
        absent[fold(person.full_name)].append(person)
    alike = defaultdict(list)
    for name, member in exact.items():
        alike[fold(name)].append(member)
    found, enrolled, returned = {}, [], []
    # `Anna` must be enrolled before `Anna #2`.
    for name in sorted(mentions, key=lambda name: _split(name)[1]):
        candidates = [exact[name]] if name in exact else alike[fold(name)]
        try:
            if not candidates and fold(name) in absent:
                person = _only(name, absent.pop(fold(name)))
                candidates.append(enrol(season, person.name, person=person))
                returned.append(person.full_name)
            elif not candidates:
                candidates.append(_enrol(season, name))
                enrolled.append(name)
            found[name] = _only(name, candidates)
        except Refusal as refusal:
            sheet.reject(mentions[name], refusal.message)
    if enrolled:
        sheet.notes.append(_("New members: %(names)s.") % {"names": ", ".join(enrolled)})
    if returned:
        note = _("Taken to be the people of these names in the club's other years: %(names)s.")
        advice = _("If one is somebody else, add them under Members before you import.")
        sheet.notes.append(f"{note % {'names': listing(returned)}} {advice}")
    sheet.notes += [
        _("“%(written)s” was taken to be this member: %(name)s.")
        % {"written": name, "name": m.full_name}
        for name, m in found.items()
        if name.casefold() != m.full_name.casefold() and m.person.full_name not in returned
    ]
    sheet.notes += [
        _("Two members share a name. For the second, write: %(name)s.") % {"name": twin}
        for name in found
        if (twin := f"{name} #2") in exact and twin not in found
    ]
    return found


def _split(name: str) -> tuple[str, int]:
    numbered = re.fullmatch(r"(.+) #([2-9]|[1-9]\d)", name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 1)


def _enrol(season: Season, name: str) -> Member:
    member = enrol(season, _split(name)[0])
    if member.full_name != name:
        message = _("Nobody is called “%(written)s”. A new member would be: %(name)s.")
        raise Refusal("unknown-namesake", message % {"written": name, "name": member.full_name})
    return member


def _only(name: str, candidates: list[N]) -> N:
    if len(candidates) > 1:
        message = _("“%(written)s” could be any of these members: %(names)s.")
        facts = {"written": name, "names": listing(each.full_name for each in candidates)}
        raise Refusal("ambiguous-player", message % facts)
    return candidates[0]
