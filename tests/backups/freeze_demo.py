"""`python -m tests.backups.freeze_demo` keeps this version's demo as a backup, with its standings.

Run it once for each release, and never change the files of an earlier one.
"""

import json
import os
import tomllib
from pathlib import Path

import django
from django.core.management import call_command
from django.test import Client

FROZEN = Path(__file__).parent / "frozen"


def all_standings():
    def get(path):
        return Client().get(f"/api/v1/{path}").json()

    return {
        each["slug"]: get(f"{kind}/{each['slug']}/standings")
        for kind in ("events", "seasons")
        for each in get(kind)["items"]
    }


def freeze():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # For its throwaway data folder.
    django.setup()
    from cccj import database, demo

    database.prepare()
    list(demo.open_demo())
    project = tomllib.loads((FROZEN.parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    backup = FROZEN / f"demo-{project['version']}.cccj"
    FROZEN.mkdir(exist_ok=True)
    call_command("backup", backup, "--no-credentials")
    standings = json.dumps(all_standings(), ensure_ascii=False, indent=1)
    backup.with_suffix(".json").write_text(f"{standings}\n", "utf-8")


if __name__ == "__main__":
    freeze()
