import pytest

from tests.registration.samples import make_event


@pytest.fixture
def event(db):
    return make_event()
