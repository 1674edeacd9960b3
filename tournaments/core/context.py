"""What a request knows of its page: the competition, the language, and the tables that it reads."""

from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import trans_real

from .models import Club, Scope

CONTEXT = "cccj.page"
SPOKEN = dict(settings.LANGUAGES)


def set_context(request: HttpRequest, scope: Scope, **context: object) -> None:
    """Serve the rest of this request in the scope's zone and, by default, its language."""
    request.META[CONTEXT] = {"club" if isinstance(scope, Club) else "competition": scope, **context}
    activate_locale(scope, chosen_language(request))


def activate_locale(scope: Scope, language: str) -> None:
    timezone.activate(scope.zone)
    translation.activate(language or scope.language)


def reads_only(request: HttpRequest, *sheet_ids: int) -> None:
    """Say that of all the tables, this page shows only those with these sheets."""
    request.META[CONTEXT]["tables"] = sheet_ids


def page_context(request: HttpRequest) -> dict[str, Any]:
    """Gives templates `competition` or `club`, `actor` or `is_public`, and the `live_facts`."""
    return {**request.META.get(CONTEXT, {}), **live_facts(request)}


def live_facts(request: HttpRequest) -> dict[str, object]:
    """Where a page is, which tables it follows, and at which revision it is."""
    context = request.META.get(CONTEXT, {})
    tables = context.get("tables")
    return {
        "here": quote(request.get_full_path()),
        "followed": "all" if tables is None else ",".join(map(str, tables)),
        "version": context["competition"].revisions.of(tables) if "competition" in context else "",
    }


def chosen_language(request: HttpRequest) -> str:
    cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return language_for(cookie, request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def language_for(choice: str, accept_language: str) -> str:
    """The visitor's choice, else the browser's first wish that we speak, else nothing."""
    codes = [choice, *(code for code, _ in trans_real.parse_accept_lang_header(accept_language))]
    return next((base for code in codes if (base := code.partition("-")[0]) in SPOKEN), "")
