import pytest

from tests.people import client_as
from tests.seasons.samples import a_season


@pytest.fixture
def season(db):
    return a_season()


@pytest.fixture
def phone(season):
    return client_as(season, "scorer")


@pytest.fixture
def organiser(season):
    return client_as(season, "organiser")
