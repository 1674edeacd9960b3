"""Setting a club up, and joining two."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action, locked
from tournaments.core.audit import assign, log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Competition, Role, Staff
from tournaments.core.names import about, listing, name_key
from tournaments.core.services import staff
from tournaments.core.services.clubs import check_room
from tournaments.publicity.models import Pixels
from tournaments.seasons.services.naming import free_number
from tournaments.seasons.services.people import rename
from tournaments.seasons.services.previews import agree

from .models import Logo


@action(Role.ORGANISER)
def change_club(club: Club, actor: Actor, /, **details: object) -> None:
    """Change any of the name, the text, the language, the time zone and `has_ratings`."""
    changes = assign(club, **details)
    club.is_shown = True
    club.save()
    log(club, actor, "competition.changed", changes)


@action(Role.ORGANISER)
def set_logo(club: Club, actor: Actor, picture: Pixels) -> None:
    pixels = {field.name: getattr(picture, field.name) for field in Pixels._meta.fields}
    Logo.objects.update_or_create(club=club, defaults=pixels)
    club.logo_digest, club.is_shown = picture.digest, True
    club.save()
    log(club, actor, "club.logo")


@action(Role.ORGANISER)
def remove_logo(club: Club, actor: Actor, consent: Consent | None = None) -> None:
    actor.require_shown(club.logo_digest)
    agree(consent, [_("The picture is removed. To have it back, upload it again.")])
    Logo.objects.filter(club=club).delete()
    club.logo_digest = ""
    club.save()
    log(club, actor, "club.logo")


@action(Role.ORGANISER)
def appoint(club: Club, actor: Actor, name: str) -> Staff:
    club.is_shown = True
    club.save()
    return staff.invite(club, actor, name, Role.ORGANISER)


@action(Role.ORGANISER)
def join(club: Club, actor: Actor, other: Club, consent: Consent | None = None) -> None:
    """Take in all that another club has. The caller has checked that the actor runs that too."""
    if other == club:
        raise Refusal("same-club", _("Choose another club."))
    with locked(other):
        check_room(club, other.competitions.count())
        notes = _consequences(club, other, actor)
        other.competitions.update(club=club)
        other.audit_entries.filter(code="club.created").delete()
        other.audit_entries.update(club=club)
        other.staff.filter(user__in=club.staff.values("user")).delete()
        other.staff.update(club=club)
        _move_people(club, other, actor)
        Club.objects.filter(joined_to=other).update(joined_to=club)
        Logo.objects.filter(club=other).delete()
        other.joined_to, other.text, other.logo_digest = club, "", ""
        other.save()
    club.is_shown, club.is_founded = True, club.is_founded or other.is_founded
    club.save()
    if actor.user and not actor.user.is_owner and not club.staff.filter(user=actor.user).exists():
        club.staff.create(name=actor.name, role=Role.ORGANISER, user=actor.user)
    log(club, actor, "club.joined", name=other.name)
    agree(consent, notes)


def _consequences(club: Club, other: Club, actor: Actor) -> list[str]:
    message = _("%(other)s becomes a part of %(club)s, with: %(years)s. This cannot be undone.")
    years = listing(other.competitions.order_by("first_day", "pk")) or "–"
    known = {name_key(person.name) for person in club.people.filter(is_erased=False)}
    twins = [p.name for p in other.people.filter(is_erased=False) if name_key(p.name) in known]
    both = Competition.objects.filter(club__in=[club, other], is_listed=True)
    rehearsals = list(both.filter(is_rehearsal=True))
    organisers = Staff.objects.filter(club__in=[club, other], revoked_at=None)
    return [
        message % {"other": other, "club": club, "years": years},
        *about(
            (
                _("Beside a real competition, rehearsals are left out of the history: %(names)s."),
                rehearsals if both.filter(is_rehearsal=False).exists() else [],
            ),
            (
                _("These organise all of it from now on: %(names)s."),
                list({each.name for each in organisers} - {actor.name}),
            ),
            (
                _("Both clubs have these names. They stay apart until you merge them: %(names)s."),
                twins,
            ),
        ),
    ]


def _move_people(club: Club, other: Club, actor: Actor) -> None:
    for person in other.people.order_by("namesake", "pk"):
        person.club, person.namesake = club, free_number(club.people.all(), person.name)
        is_taken = person.initials and club.people.filter(initials=person.initials).exists()
        person.save()
        if is_taken:
            person.initials = ""
            rename(club, actor, person, "", by_initials=True)
