import pytest

from tests.clubs.samples import three_years
from tests.people import client_as


@pytest.fixture
def years(db):
    return three_years()[1]


@pytest.fixture
def club(years):
    return years[0].club


@pytest.fixture
def organiser(club):
    return client_as(club, "organiser")
