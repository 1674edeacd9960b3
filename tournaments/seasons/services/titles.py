"""The champions of years of which nothing else is known."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, action
from tournaments.core.audit import log
from tournaments.core.consent import Consent
from tournaments.core.models import Club, Competition, Role

from ..models import PastTitle
from . import people
from .previews import agree
from .returning import Answers, recognise

MAX_TITLES = 2000


@action(Role.ORGANISER)
def add_title(
    club: Club,
    actor: Actor,
    year: int,
    champion: str,
    name: str = "",
    answers: Answers | None = None,
    consent: Consent | None = None,
) -> None:
    """Two champions of the same year and name share the title."""
    if year > timezone.localdate(timezone=club.zone).year:
        raise Refusal("year-ahead", _("That year has not come yet."), field="year")
    titles = PastTitle.objects.filter(person__club=club)
    if titles.count() >= MAX_TITLES:
        message = _("A club can have %(limit)s earlier titles at most.")
        raise Refusal("too-many-titles", message % {"limit": MAX_TITLES})
    known = recognise(club.people.all(), [champion], answers or {})
    person = known.get(champion) or people.new_person(club, champion)
    holders = [title.person for title in titles.filter(year=year, name=name)]
    if person in holders:
        raise Refusal("title-exists", _("This title is in the honours already."))
    title = person.past_titles.create(year=year, name=name)
    club.is_shown = True
    club.save()
    log(club, actor, "title.added", title=str(title), name=person)
    message = _("%(name)s has this title already. It will be shared.")
    notes = [message % {"name": each.full_name} for each in holders]
    that_year = Q(first_day__year=year) | Q(season__timbes__date__year=year)
    message = _("That year has its own champion already: %(name)s. This will be a title more.")
    over = club.competitions.filter(that_year, status=Competition.Status.FINISHED).distinct()
    agree(consent, notes + [message % {"name": each} for each in over])


@action(Role.ORGANISER)
def remove_title(club: Club, actor: Actor, title_id: int, consent: Consent | None = None) -> None:
    if title := PastTitle.objects.filter(person__club=club, pk=title_id).first():
        message = _("%(name)s loses this title: %(title)s.")
        agree(consent, [message % {"name": title.person.full_name, "title": title}])
        log(club, actor, "title.removed", title=str(title), name=title.person)
        title.delete()
        people.drop_if_unused(title.person)
