import pytest

from tests.servers import missing
from tournaments.printing import pdf


@pytest.fixture
def pango():
    if not pdf.is_available():
        missing("Pango")


@pytest.fixture
def no_pango(monkeypatch):
    """The papers are then HTML, which is also the quick way to see what they say."""
    monkeypatch.setattr(pdf, "is_available", lambda: False)
