"""HTML to PDF with WeasyPrint, which is slow to import and needs the system's Pango."""

import contextlib
import gc
import io
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from tournaments.clubs.models import Logo
from tournaments.publicity.models import Picture, Pixels

ASSETS = Path(__file__).parent / "static" / "printing"
# Not from `mimetypes`, which on Windows repeats whatever programs have put in the registry.
ASSET_TYPES = {".css": "text/css", ".svg": "image/svg+xml"}

if sys.platform == "darwin":
    # Python does not look in the first of these, where Homebrew puts Pango on Apple silicon.
    os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib:/usr/lib")

_one_at_a_time = threading.Lock()


@cache
def is_available() -> bool:
    try:
        # Without Pango it prints its own advice before it fails.
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint  # noqa: F401
    except (ImportError, OSError):
        return False
    return True


def render(parts: Sequence[str], competition_id: int | None = None) -> bytes:
    """One PDF of several HTML documents, with pictures of that competition and its club."""
    from weasyprint import HTML
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class OwnAssets(URLFetcher):
        """By default WeasyPrint fetches any address and reads any file."""

        def __init__(self) -> None:
            URLFetcher.__init__(self, allowed_protocols=())

        def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
            if picture := _picture(url, competition_id):
                content = bytes(picture.for_paper)
                return URLFetcherResponse(url, content, {"Content-Type": picture.paper_type})
            path = _asset(url)
            kind = ASSET_TYPES[path.suffix]
            return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": kind})

    fonts, fetcher, documents = FontConfiguration(), OwnAssets(), []
    for part in parts:
        with _turn():
            source = HTML(string=part, base_url="file:///", url_fetcher=fetcher)
            documents.append(source.render(fonts))
    with _turn():
        whole = documents[0].copy([page for document in documents for page in document.pages])
        return bytes(whole.write_pdf())


def join(files: Iterable[bytes]) -> bytes:
    """One PDF of several, with each picture that they share stored once."""
    from pypdf import PdfReader, PdfWriter

    whole, out = PdfWriter(), io.BytesIO()
    for file in files:
        part = PdfReader(io.BytesIO(file))
        whole.append(part, import_outline=False)
    whole.add_metadata(part.metadata or {})
    whole.compress_identical_objects()
    whole.write(out)
    return out.getvalue()


@contextlib.contextmanager
def _turn() -> Iterator[None]:
    """Pango's objects are not made for two threads at once.

    The boxes of a layout all stay alive, yet collecting among them takes a third of the time.
    """
    with _one_at_a_time:
        gc.disable()
        try:
            yield
        finally:
            gc.enable()


def _picture(url: str, competition_id: int | None) -> Pixels | None:
    """From the database, so an uploaded picture opens no way to a file or the network."""
    digest = url.removesuffix("/paper").rpartition("/")[2]
    if competition_id is None or not url.endswith("/paper"):
        return None
    if url.startswith("file:///clubs/"):
        return Logo.objects.filter(club__competitions=competition_id, digest=digest).first()
    return Picture.objects.filter(event=competition_id, digest=digest).first()


def _asset(url: str) -> Path:
    known = {f"file:///static/printing/{path.name}": path for path in ASSETS.iterdir()}
    if path := known.get(url.partition("?")[0]):
        return path
    raise ValueError(f"A paper may use only its own stylesheet and pictures, not {url}")
