"""run.py, in a checkout that has nothing to install and a manage.py that tells what it got."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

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


def double_click(checkout, name, **variables):
    for each in (name, "cccj/start.sh"):
        (checkout / each).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / each, checkout / each)
    env = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]), **variables}
    return subprocess.run([checkout / name], cwd="/", env=env, input=b"", capture_output=True)


@pytest.mark.parametrize("name", ["start-linux.sh", "start-macos.command"])
def test_a_double_click_serves_and_opens_the_site(checkout, name):
    assert json.loads(double_click(checkout, name).stdout)[2] == ["serve", "--open"]


@pytest.mark.parametrize(
    ("locale", "beginnings"),
    [
        ("lv_LV.UTF-8", ["Vajadzīgs"]),
        ("ca_ES.UTF-8", ["Cal"]),
        ("en_GB.UTF-8", ["Python"]),
        ("es_ES.UTF-8", ["Vajadzīgs", "Cal", "Python"]),
    ],
)
def test_with_no_python_it_says_where_to_get_one(checkout, tmp_path, locale, beginnings):
    for program in ("sh", "dirname"):
        (tmp_path / program).symlink_to(shutil.which(program))
    (tmp_path / "python3").symlink_to(shutil.which("false"))  # As one that is too old does.
    result = double_click(checkout, "start-linux.sh", PATH=str(tmp_path), LANG=locale)
    firsts = [line.split()[0] for line in result.stdout.decode().splitlines()]
    assert (firsts, result.returncode) == ([*beginnings, "https://www.python.org/downloads/"], 1)


def test_the_file_for_windows_has_its_line_endings():
    content = (ROOT / "start-windows.bat").read_bytes()
    assert content.count(b"\n") == content.count(b"\r\n") > 0


def test_a_second_run_waits_for_the_install_and_does_not_repeat_it(checkout):
    installed, aside = checkout / ".venv" / "installed.txt", checkout / "aside"
    installed.rename(aside)
    with FileLock(checkout / ".venv.lock"):
        command = [sys.executable, checkout / "run.py"]
        second = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        notice = second.stderr.readline()
        aside.rename(installed)
    output, later_notices = second.communicate()
    assert b"Another window is installing" in notice
    assert (json.loads(output)[2], later_notices) == (["serve"], b"")
