"""Services that begin and end a competition of either kind."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from .actions import COMMAND_LINE, Actor, Refusal, action
from .audit import log
from .models import Competition, Role, Staff, User


def found(competition: Competition, founder: User | None) -> Actor:
    """Save a new competition, made by an account or a command, and return its organiser."""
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
    actor = COMMAND_LINE
    if founder:
        actor = Actor(founder.username, frozenset({Role.ORGANISER}), user=founder)
        Staff.objects.create(
            competition=competition, name=actor.name, role=Role.ORGANISER, user=founder
        )
    log(competition, actor, gettext_noop("Created the competition."))
    return actor


@action(Role.ORGANISER)
def delete_rehearsal(competition: Competition, actor: Actor) -> None:
    if not competition.is_rehearsal:
        raise Refusal("not-a-rehearsal", _("Only a rehearsal can be deleted."))
    competition.delete()
