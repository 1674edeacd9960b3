"""A backup of the first release's demo, made without credentials, must always restore."""

import json
from pathlib import Path

from django.core.management import call_command

from tournaments.core.models import User

BACKUP = Path(__file__).parent / "frozen" / "demo-1.0.0.cccj"


def test_the_released_demo_gives_the_standings_that_it_had(db, client):
    def get(path):
        return client.get(f"/api/v1/{path}").json()

    call_command("restore", BACKUP)
    standings = {
        each["slug"]: get(f"{kind}/{each['slug']}/standings")
        for kind in ("events", "seasons")
        for each in get(kind)["items"]
    }
    assert any(standings.values())
    assert standings == json.loads(BACKUP.with_suffix(".json").read_text("utf-8"))
    assert not any(user.has_usable_password() for user in User.objects.all())
