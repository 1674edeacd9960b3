"""Giving a new competition or club its address."""

from itertools import count

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from ..actions import Refusal
from ..models import Scope

STEM_LENGTH = 40


def free_slug(model: type[Scope], name: str, otherwise: str) -> str:
    stem = slugify(name)[:STEM_LENGTH].strip("-") or otherwise
    taken = {"new", *model._default_manager.values_list("slug", flat=True)}
    return next(s for n in count(1) if (s := stem if n == 1 else f"{stem}-{n}") not in taken)


def check_fields(scope: Scope) -> None:
    try:
        scope.full_clean(exclude=["club"], validate_unique=False)
    except ValidationError as error:
        field, problems = next(iter(error.message_dict.items()))
        raise Refusal("invalid", f"{field}: {problems[0]}", field=field) from None


def save_new(scope: Scope, if_taken: str) -> None:
    try:
        with transaction.atomic():
            scope.save()
    except IntegrityError:
        raise Refusal("slug-taken", if_taken % {"slug": scope.slug}, field="slug") from None
