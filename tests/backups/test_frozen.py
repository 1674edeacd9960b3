"""Every version must read the backups of all the earlier ones."""

import json

import pytest
from django.core.management import call_command

from tests.backups.freeze_demo import FROZEN, all_standings
from tournaments.core.models import User

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("backup", sorted(FROZEN.glob("*.cccj")), ids=lambda path: path.stem)
def test_a_released_versions_backup_gives_the_standings_that_it_had(backup):
    call_command("restore", backup)
    standings = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    assert any(standings.values())
    assert all_standings() == standings
    assert not any(user.has_usable_password() for user in User.objects.all())
