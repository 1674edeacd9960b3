"""Reading papers back, and a game to print."""

import io

from pypdf import PdfReader

from tests.seasons.samples import DAY, NAMES, member
from tournaments.seasons.models import Game
from tournaments.seasons.services.results import Finish, begin


def pages_of(response):
    """Each page's text on one line, once the page has been seen to be A4."""
    assert response["Content-Type"] == "application/pdf"
    pages = PdfReader(io.BytesIO(response.content)).pages
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pages} == {(595, 842)}
    return [" ".join(page.extract_text().split()) for page in pages]


def a_pad(season, players):
    timba, _ = season.timbes.get_or_create(date=DAY)
    game = Game(timba=timba, kind=season.kinds.get(is_cors=True), has_pad=True)
    begin(season, game, [Finish(member(season, name), score=0) for name in NAMES[:players]])
    return game
