"""What lets a phone reload, reopen and go Back to its pads with no network."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.templatetags.static import static
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tournaments.core.models import Competition

FELT, PAPER = "#123d2e", "#f6f1e5"


@cache
def release() -> str:
    """It changes with any template, script or style, so also between two version numbers."""
    files = [path for folder in settings.TEMPLATES[0]["DIRS"] for path in Path(folder).rglob("*.*")]  # type: ignore[attr-defined]
    for finder in finders.get_finders():
        files += [Path(storage.path(name)) for name, storage in finder.list([])]
    return sha256(b"".join(path.read_bytes() for path in sorted(files))).hexdigest()[:12]


def holder(request: HttpRequest) -> str:
    """The name of a phone's store of pages. Another sign-in, language or release has another."""
    person = f"{request.session.session_key} {get_language()}"
    return f"{release()}-{sha256(person.encode()).hexdigest()[:12]}"


def for_offline(response: HttpResponse) -> HttpResponse:
    """Let Back show the browser's copy, which `Vary: Cookie` keeps to this sign-in."""
    response["Cache-Control"] = "private, no-cache"
    return response


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It is served from the root, since that bounds the pages it may answer."""
    script = Path(finders.find("scoring/worker.js") or "").read_text("utf-8")
    return HttpResponse(f'const RELEASE = "{release()}";\n{script}', "text/javascript")


@require_safe
def no_network(request: HttpRequest) -> HttpResponse:
    """What the worker shows for a page that it has not kept."""
    return render(request, "scoring/no_network.html")


@require_safe
def manifest(request: HttpRequest, slug: str) -> HttpResponse:
    """For adding a pad to the home screen."""
    competition, start = get_object_or_404(Competition, slug=slug), request.GET.get("start", "")
    is_ours = start.startswith("/") and url_has_allowed_host_and_scheme(start, None)
    details = {
        "name": competition.name,
        "start_url": start if is_ours else competition.get_absolute_url(),
        "scope": "/",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": PAPER,
        "icons": [{"src": static("scoring/icon.png"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(details, content_type="application/manifest+json")
