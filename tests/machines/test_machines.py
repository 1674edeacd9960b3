"""Two referees and an organiser act at random through the pages, and a model checks each step."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.machines.knockout import Knockout
from tests.machines.season import Season

LONG_RUN = int(os.environ.get("CCCJ_TEST_DAYS", "0"))


@pytest.mark.parametrize("machine", [Knockout, Season])
def test_every_deal_counts_once_and_the_pages_follow_the_model(db, machine):
    options = settings(
        max_examples=LONG_RUN or 5,
        stateful_step_count=40 if LONG_RUN else 25,
        suppress_health_check=list(HealthCheck),
        # Shrinking takes many minutes, and the story of a failure can be read without it.
        phases=[Phase.generate],
    )
    run_state_machine_as_test(seed(1)(machine), settings=options)
