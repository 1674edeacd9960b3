from datetime import date

import pytest

from tests.people import account_client
from tests.registration.samples import make_event


@pytest.fixture
def event(db):
    return make_event(day=date(2031, 12, 13), capacity=99)


@pytest.fixture
def organiser(event):
    return account_client()
