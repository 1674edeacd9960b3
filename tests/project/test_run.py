"""run.py, in a checkout that has nothing to install and a manage.py that tells what it got."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.servers import ROOT

pytestmark = pytest.mark.servers

ECHO = "import json, os, sys; print(json.dumps([sys.prefix, os.getcwd(), sys.argv[1:]])); exit(3)"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home").resolve() / "my cūkas"
    (folder / "requirements").mkdir(parents=True)
    (folder / "requirements" / "base.txt").write_text("# Nothing.\n")
    (folder / "manage.py").write_text(ECHO)
    shutil.copy(ROOT / "run.py", folder)
    assert "Installing" in run(folder).stderr
    return folder


def run(checkout, *arguments):
    command = [sys.executable, checkout / "run.py", *arguments]
    return subprocess.run(command, cwd=checkout.parent, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("typed", "passed"),
    [
        ([], ["serve"]),
        (["--demo", "--port", "8080"], ["serve", "--demo", "--port", "8080"]),
        (["score", "my deal.txt"], ["score", "my deal.txt"]),
    ],
)
def test_a_later_run_goes_straight_to_the_command_in_the_callers_folder(checkout, typed, passed):
    result = run(checkout, *typed)
    assert json.loads(result.stdout) == [str(checkout / ".venv"), str(checkout.parent), passed]
    assert (result.stderr, result.returncode) == ("", 3)


def test_a_new_pin_is_installed_and_a_failure_is_explained_and_not_remembered(checkout):
    (checkout / "requirements" / "test.txt").write_text("./no-such-package.whl\n")
    for _ in range(2):
        result = run(checkout, "test")
        assert (result.stdout, result.returncode) == ("", 1)
        assert "Could not install" in result.stderr.splitlines()[-1]
