"""Two referees and an organiser act at random through the pages, and a model checks each step."""

import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from games.registry import PLAIN, SHEET_GAMES
from tests.machines.game_models import MODELS
from tests.machines.knockout import Knockout
from tests.machines.season import Season

LONG_RUN = int(os.environ.get("CCCJ_TEST_DAYS", "0"))


def test_in_a_knockout_every_deal_counts_once_and_the_pages_follow_the_model(db):
    run(Knockout, days=4)


@pytest.mark.parametrize("game", [*SHEET_GAMES, PLAIN.key])
def test_in_a_season_every_deal_counts_once_and_the_pages_follow_the_model(db, game):
    run(type("Night", (Season,), {"model": MODELS[game]}), days=3 if game == "cors" else 2)


def run(machine, days):
    options = settings(
        max_examples=LONG_RUN or days,
        stateful_step_count=40 if LONG_RUN else 25,
        suppress_health_check=list(HealthCheck),
        # Shrinking takes many minutes, and the story of a failure can be read without it.
        phases=[Phase.generate],
    )
    run_state_machine_as_test(seed(1)(machine), settings=options)
