import json
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.people import standings
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def test_plan_gives_a_line_of_json_for_each_field():
    assert [json.loads(line) for line in run("plan", "9", "2", "--json").splitlines()] == [
        {"players": 9, "stages": [{"tables": [5, 4], "advance": 6}, {"tables": [6], "advance": 1}]},
        {"players": 2, "stages": [{"tables": [2], "advance": 1}]},
    ]


def test_plan_gives_the_timetable_and_warns_of_seven():
    text = run("plan", "7")
    assert "14:00–14:30  Stage 1   1 × 7 → 6 advance" in text
    assert "departs from the regulation" in text


@pytest.mark.parametrize("players", ["1", "2001", "many", "4.5"])
def test_an_impossible_field_is_refused(players):
    with pytest.raises(CommandError, match="must be from 2 to 2000"):
        run("plan", players)


def test_the_same_seed_rehearses_the_same_event():
    for slug in ("one", "two"):
        run("simulate", slug, "--players", "13", "--seed", "7")
    one, two = Event.objects.filter(is_rehearsal=True, status="finished")
    assert standings(one) == standings(two)
    assert [row["rank"] for row in standings(one)][:7] == [1, 2, 3, 4, 5, 6, 7]
    assert run("replay_draw", "one", "2").endswith("The seating is exactly as drawn.\n")


def test_bots_can_play_every_card_of_a_rehearsal():
    run("simulate", "bots", "--players", "4", "--records")
    assert Deal.objects.exclude(record=None).count() == Deal.objects.count() == 3


def test_a_rehearsal_never_overwrites_an_event():
    run("simulate", "cup", "--players", "2")
    with pytest.raises(CommandError, match="already has the address"):
        run("simulate", "cup", "--players", "2")


def test_the_manuals_examples_are_what_the_commands_print():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    examples = re.findall(r"^\$ cccj (.+)\n((?:[^$`].*\n)+)", manual, re.MULTILINE)
    assert len(examples) == 2
    for command, output in examples:
        assert run(*command.split()) == output
