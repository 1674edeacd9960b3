"""Beginning and ending a competition of any kind, and erasing a person from it."""

from collections.abc import Callable
from itertools import count

from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from .. import audit
from ..actions import COMMAND_LINE, Actor, Refusal, action, locked, step, touch
from ..models import Competition, RetryKey, Role, User

SLUG_STEM_LENGTH = 40


def create(competition: Competition, founder: User | None) -> None:
    """Save a new competition, made by an account or a command. A slug is made if it has none."""
    competition.slug = competition.slug or _free_slug(competition)
    try:
        competition.full_clean(validate_unique=False)
        with transaction.atomic():
            competition.save()
    except ValidationError as error:
        field, problems = next(iter(error.message_dict.items()))
        raise Refusal("invalid", f"{field}: {problems[0]}", field=field) from None
    except IntegrityError:
        message = _("Another competition already has the address “%(slug)s”.")
        raise Refusal("slug-taken", message % {"slug": competition.slug}, field="slug") from None
    with locked(competition):
        if founder:
            competition.staff.create(name=founder.username, role=Role.ORGANISER, user=founder)
        audit.log(
            competition, Actor(founder.username) if founder else COMMAND_LINE, "competition.created"
        )
        touch(competition)


@transaction.atomic
def create_once(founder: User, key: str, make: Callable[[], Competition]) -> Competition:
    """A form that is sent twice makes one competition."""
    User.objects.select_for_update().get(pk=founder.pk)
    earlier = RetryKey.objects.filter(competition__staff__user=founder, key=key).first()
    if earlier and earlier.competition:
        return earlier.competition
    competition = make()
    if key:
        RetryKey.keep(competition, key, None)
    return competition


@action(Role.ORGANISER)
def delete_rehearsal(competition: Competition, actor: Actor) -> None:
    if not competition.is_rehearsal:
        raise Refusal("not-a-rehearsal", _("Only a rehearsal can be deleted."))
    competition.delete()


@step
def erase_person(competition: Competition, actor: Actor, *rows: models.Model) -> None:
    """Clear a person out of everything but their own rows, which have an anonymous name by now."""
    for person in rows:
        audit.erase(competition, person)
        competition.descriptor.erase(competition, person)
    audit.log(competition, actor, "person.erased", name=rows[0])


def _free_slug(competition: Competition) -> str:
    stem = slugify(competition.name)[:SLUG_STEM_LENGTH].strip("-") or competition.kind
    taken = {"new", *Competition.objects.values_list("slug", flat=True)}
    return next(s for n in count(1) if (s := stem if n == 1 else f"{stem}-{n}") not in taken)
