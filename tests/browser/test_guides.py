"""Each role's guide: linked from where they work, true to the buttons, and one page long."""

import io
import re

import polib
import pytest
from django.conf import settings
from django.urls import reverse
from pypdf import PdfReader

from cccj import catalogues
from tests.knockout.samples import seated_event
from tests.people import hire
from tests.seasons.samples import a_season

GUIDES = [
    (lambda: seated_event(4), "organiser", "knockout:control", "The organiser’s guide"),
    (lambda: seated_event(4), "referee", "knockout:tables", "The referee’s guide"),
    (a_season, "organiser", "seasons:manage", "The organiser’s guide"),
    (a_season, "scorer", "seasons:manage", "The scorer’s guide"),
]


def test_every_label_that_a_guide_names_is_on_some_other_page():
    templates = (settings.PROJECT_DIR.parent / "templates").glob("*/guides/*.html")
    named = {label for path in templates for label in re.findall(r'_\("(.+?)"\)', path.read_text())}
    elsewhere = {
        entry.msgid
        for entry in polib.pofile(catalogues.sources()[0])
        if not entry.msgctxt and any("/guides/" not in path for path, _ in entry.occurrences)
    }
    assert "Save the deal" in named
    assert named <= elsewhere


@pytest.mark.browser
@pytest.mark.parametrize(("make", "role", "start", "title"), GUIDES)
def test_a_guide_is_one_tap_away_and_prints_on_one_page(visit_as, make, role, start, title):
    competition = make()
    page = visit_as(hire(competition, role))
    page.goto(reverse(start, args=[competition.slug]))
    page.get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title).wait_for()
    for language, word in [("en", "press"), ("lv", "nospiediet"), ("ca", "prem")]:
        page.locator(f"footer a[lang={language}]").click()
        page.locator(f"html[lang={language}] .guide .help").wait_for()
        (sheet,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
        assert round(sheet.mediabox.height / 72 * 25.4) == 297
        assert word in sheet.extract_text()
