"""The manual's page on records says what the engine does."""

import doctest
import re
from pathlib import Path

from games import check
from games.wording import WORDING

MANUAL = Path(__file__).parents[2] / "docs" / "records.md"
TEXT = MANUAL.read_text(encoding="utf-8")


def test_its_python_examples_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, bool(attempted)) == (0, True)


def test_its_records_are_legal():
    records = re.findall(r"```text\n(.*?)```", TEXT, re.DOTALL)
    assert [check(record).status for record in records] == ["incomplete"] * 4 + ["valid"]


def test_it_lists_every_rule_identifier():
    assert [rule for rule in WORDING if f"`{rule}`" not in TEXT] == []
