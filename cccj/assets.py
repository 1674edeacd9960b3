"""Static files, served in place under addresses that change with their content."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def fingerprint(name: str) -> str:
    path = finders.find(name)
    return sha256(Path(path).read_bytes()).hexdigest()[:12] if path else ""


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={fingerprint(name or '')}"


class StaticFilesMiddleware(WhiteNoiseMiddleware):
    """A browser keeps a file for good only if it asked for the very version that it got."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:  # type: ignore[override]
        response: HttpResponseBase = super().__call__(request)  # type: ignore[no-untyped-call]
        if request.path_info in self.files:
            name = request.path_info.removeprefix(self.static_prefix)
            is_exact = request.GET.get("v") == fingerprint(name)
            response["Cache-Control"] = "max-age=31536000, immutable" if is_exact else "no-cache"
        return response
