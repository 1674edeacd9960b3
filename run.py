#!/usr/bin/env python3
"""Runs cccj from a checkout, after installing what it needs into .venv.

python3 run.py [--host H] [--port P]    serve the site
python3 run.py --demo                   serve sample data
python3 run.py test [ARGUMENTS]         run the tests
python3 run.py help                     list the other commands
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"
OLDEST_PYTHON = (3, 11)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("cccj needs Python 3.11 or later. Get it from python.org.")
    first = arguments[0] if arguments else ""
    if first in {"-h", "--help"}:
        print(__doc__)
    elif first == "test":
        install("test")
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:])
    else:
        install("base")
        command = [] if first and not first.startswith("-") else ["serve"]
        hand_over(str(ROOT / "manage.py"), *command, *arguments)


def install(group: str) -> None:
    """Install a pinned list, unless all of it is there already."""
    requirements = ROOT / "requirements" / f"{group}.txt"
    wanted = requirements.read_text(encoding="utf-8")
    is_sound = PYTHON.exists() and INSTALLED.exists()
    if is_sound and pins(wanted) <= pins(INSTALLED.read_text(encoding="utf-8")):
        return
    print("Installing what cccj needs into .venv. This takes a minute or two.", file=sys.stderr)
    if not is_sound:
        clear = [] if PYTHON.exists() else ["--clear"]  # It may link to a Python that is gone.
        step(
            [sys.executable, "-m", "venv", *clear, str(VENV)],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        )
        INSTALLED.touch()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step(
        [*pip, "--no-deps", "--requirement", str(requirements)],
        "Could not install the packages. The first run needs the internet; try again with it.",
    )
    INSTALLED.write_text(wanted, encoding="utf-8")


def pins(requirements: str) -> "set[str]":
    """Each package with its version. The lists may word its platform marker differently."""
    lines = requirements.splitlines()
    return {line.partition(";")[0].strip() for line in lines if not line.startswith("#")}


def step(command: "list[str]", complaint: str) -> None:
    # Standard input and output belong to the command that comes after.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(complaint)


def hand_over(*arguments: str) -> None:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, so just wait for it.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
