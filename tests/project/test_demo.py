import pytest

from cccj import demo
from tests.scoring.phones import Table
from tournaments.knockout.state import load_day
from tournaments.registration.models import Event


@pytest.mark.django_db
def test_a_visitors_first_deal_counts_with_no_question():
    demo.fill()
    event = Event.objects.get(slug=demo.PLAYING)
    state = load_day(event).open_tables[0]
    results = {"a": {"order": ",".join(map(str, state.playing))}}
    assert Table(event, state.pk, "referee", results, {}).phone().enter("a") == "saved"
