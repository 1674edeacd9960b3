from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.clubs.samples import a_logo, person, three_years
from tests.people import ORGANISER, client_as
from tests.servers import missing
from tournaments.clubs.services import change_club, set_logo
from tournaments.printing import pdf
from tournaments.seasons.services.people import change_person


@pytest.mark.django_db
def test_a_yearbook_has_its_own_season_under_the_clubs_name_and_logo():
    if not pdf.is_available():
        missing("Pango")
    club, (season, *_) = three_years()
    change_club(club, ORGANISER, text="Des del 1998.")
    set_logo(club, ORGANISER, a_logo())
    change_person(club, ORGANISER, person("Dídac").pk, name="Dídac", by_initials=True)
    answer = client_as(season, "scorer").get("/competitions/cccj-2023/papers/yearbook/")
    pages = PdfReader(BytesIO(answer.content)).pages
    texts = [" ".join(page.extract_text().split()) for page in pages]
    expected = [
        "Club de Cartes Des del 1998.",
        "Final standings",
        "Cors: the lowest total 20 Anna",
        "1. Anna (20) · 2. Biel (50) · 2. Carla (50) · 4. D. (104)",
        "2024 Carla Temporada 2024 2023 Anna · Biel",
    ]
    assert [part for part, text in zip(expected, texts, strict=True) if part not in text] == []
    assert "King 1. Biel (10) · 2. Anna (6) · 3. Carla (2)" in texts[2]
    assert all(page.images and "Club de Cartes" in page.extract_text() for page in pages)
    assert "Dídac" not in "".join(texts)
