"""What `pip install .` accepts, beside the pinned lists that the tests run on."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.version import Version

from tests.servers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
BASE = (ROOT / "requirements" / "base.txt").read_text("utf-8")
# Celery and django-ninja bound the first two, and the others hold no code that we call.
UNBOUNDED = {"redis", "pydantic-core", "font-source-serif-pro", "tzdata"}


def test_no_release_older_than_the_tested_one_is_accepted():
    pins = dict(re.findall(r"^([\w-]+)==(\d+\.\d+)", BASE, re.MULTILINE))
    wanted = [
        each for each in map(Requirement, PROJECT["dependencies"]) if each.name not in UNBOUNDED
    ]
    bounds = {
        each.name: [Version(bound.version) for bound in each.specifier if bound.operator == ">="]
        for each in wanted
    }
    assert bounds == {each.name: [Version(pins[each.name])] for each in wanted}


def test_only_windows_goes_without_postgresqls_driver():
    def systems(lines):
        (marker,) = (each.marker for each in map(Requirement, lines) if each.name == "psycopg")
        names = ("linux", "darwin", "win32")
        return [name for name in names if marker.evaluate({"sys_platform": name})]

    pinned = [line for line in BASE.splitlines() if not line.startswith("#")]
    assert systems(PROJECT["dependencies"]) == systems(pinned) == ["linux", "darwin"]
