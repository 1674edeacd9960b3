"""What Windows, macOS and Safari need of the papers."""

import mimetypes
import os
import runpy
from ctypes.macholib import dyld
from pathlib import Path
from unittest.mock import patch

import pytest
from django.utils import timezone

from tests.knockout.samples import seated_event
from tests.people import client_as
from tests.printing.samples import pages_of
from tournaments.printing import pdf

SHEETS = "/events/cup/papers/sheets/1/"


@pytest.fixture
def organiser(db):
    return client_as(seated_event(4), "organiser")


@pytest.mark.usefixtures("pango")
def test_a_paper_keeps_its_stylesheet_whatever_the_registry_calls_it(organiser, time_machine):
    time_machine.move_to(timezone.now(), tick=False)  # A paper says when it was printed.
    proper = pages_of(organiser.get(SHEETS))
    mimetypes.init()
    with patch.dict(mimetypes.types_map, {".css": "text/plain"}):
        assert mimetypes.guess_type("paper.css")[0] == "text/plain"
        assert pages_of(organiser.get(SHEETS)) == proper


def test_every_asset_has_a_type():
    assert {path.suffix for path in pdf.ASSETS.iterdir()} <= set(pdf.ASSET_TYPES)


def test_a_mac_looks_for_pango_where_either_homebrew_puts_it():
    with patch("sys.platform", "darwin"), patch.dict(os.environ, clear=True):
        runpy.run_path(pdf.__file__)
        folders = {Path(place).parent for place in dyld.dyld_default_search("pango")}
    assert {Path("/opt/homebrew/lib"), Path("/usr/local/lib")} <= folders


@pytest.mark.usefixtures("pango")
def test_a_pdf_is_sent_without_the_pages_policy_and_still_cannot_be_framed(organiser):
    headers = organiser.get(SHEETS).headers
    assert headers["Content-Type"] == "application/pdf"
    assert "Content-Security-Policy" not in headers
    assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")


@pytest.mark.usefixtures("no_pango")
def test_a_paper_that_is_a_page_keeps_the_policy(organiser):
    assert "default-src 'self'" in organiser.get(SHEETS).headers["Content-Security-Policy"]
