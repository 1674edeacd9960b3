"""A large day takes megabytes, and `serve` seldom runs a full garbage collection."""

import gc

import pytest
from django.urls import reverse

from tests.knockout.samples import seated_cup
from tests.people import client_as
from tournaments.core import cache
from tournaments.knockout.state import Day


@pytest.fixture
def _no_collecting():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def days_of(event):
    return sum(type(each) is Day and each.event.slug == event.slug for each in gc.get_objects())


@pytest.mark.usefixtures("_no_collecting")
def test_a_day_that_is_out_of_date_leaves_the_memory_at_once():
    event = seated_cup(slug="light")
    organiser = client_as(event, "organiser")
    for send, name, *args in [
        (organiser.get, "event"),
        (organiser.get, "player", 1),
        (organiser.get, "projector"),
        (organiser.get, "cup"),
        (organiser.get, "control"),
        (organiser.get, "seating"),
        (organiser.get, "tables"),
        (organiser.post, "take-back", 2),  # It shows its consequences first.
    ]:
        response = send(reverse(f"knockout:{name}", args=[event.slug, *args]))
        assert (response.status_code, bool(days_of(event))) == (200, True), name
        response.context = None  # The test client's copy.
        cache.clear()
        assert not days_of(event), name
