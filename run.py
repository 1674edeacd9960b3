#!/usr/bin/env python3
"""Runs cccj from a checkout, after installing what it needs into .venv.

python3 run.py [--host H] [--port P]    serve the site
python3 run.py --open                   serve it, and open it in the browser
python3 run.py --demo                   serve sample data
python3 run.py test [ARGUMENTS]         run the tests
python3 run.py help                     list the other commands

On Windows, type `py -3` in place of `python3`.
"""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed.txt"
LOCK = ROOT / ".venv.lock"  # Beside it, since making .venv may empty it.
OLDEST_PYTHON = (3, 11)

# Nothing is installed yet that could translate these. The double-click files set the language.
WORDS = {
    "installing": {
        "en": "Installing what cccj needs into .venv. This takes a minute or two.",
        "lv": "Tiek instalēts viss, kas cccj vajadzīgs. Tas aizņems pāris minūtes.",
        "ca": "S’està instal·lant el que necessita cccj. Trigarà un parell de minuts.",
    },
    "waiting": {
        "en": "Another window is installing cccj. Waiting for it to finish.",
        "lv": "cccj tiek instalēts citā logā. Jāpagaida, līdz tas beigs.",
        "ca": "Una altra finestra està instal·lant cccj. Cal esperar que acabi.",
    },
    "folder": {
        "en": "Cannot write to this folder. Move it among your own documents, and try again.",
        "lv": "Šajā mapē nevar rakstīt. Pārvietojiet to uz saviem dokumentiem un mēģiniet vēlreiz.",
        "ca": "No es pot escriure en aquesta carpeta. Mou-la a Documents i torna-ho a provar.",
    },
    "venv": {
        "en": "Could not make .venv. On Debian or Ubuntu, install python3-venv first.",
        "lv": "Neizdevās izveidot .venv. Debian vai Ubuntu vispirms instalējiet python3-venv.",
        "ca": "No s’ha pogut crear .venv. A Debian o Ubuntu, instal·la primer python3-venv.",
    },
    "packages": {
        "en": "Could not install the packages. The first run needs the internet.",
        "lv": "Neizdevās instalēt pakotnes. Pirmajā reizē vajag internetu; mēģiniet vēlreiz ar to.",
        "ca": "No s’han pogut instal·lar els paquets. La primera vegada cal internet.",
    },
}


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
    if is_installed(requirements):
        return
    if not os.access(ROOT, os.W_OK):
        sys.exit(words("folder"))
    with LOCK.open("a") as lock:
        if not try_to_lock(lock):
            print(words("waiting"), file=sys.stderr)
            while not try_to_lock(lock):
                time.sleep(0.5)
        if not is_installed(requirements):
            install_alone(requirements)


def is_installed(requirements: Path) -> bool:
    wanted = pins(requirements.read_text(encoding="utf-8"))
    return has_venv() and wanted <= pins(INSTALLED.read_text(encoding="utf-8"))


def has_venv() -> bool:
    return PYTHON.exists() and INSTALLED.exists()


def try_to_lock(file: "IO[str]") -> bool:
    """The system frees the lock when the file is closed, or this process dies."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno in {errno.ENOLCK, errno.ENOTSUP}  # A network drive may have no locks.
    return True


def install_alone(requirements: Path) -> None:
    print(words("installing"), file=sys.stderr)
    if not has_venv():
        clear = [] if PYTHON.exists() else ["--clear"]  # It may link to a Python that is gone.
        step([sys.executable, "-m", "venv", *clear, str(VENV)], words("venv"))
        INSTALLED.touch()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--no-deps", "--requirement", str(requirements)], words("packages"))
    INSTALLED.write_text(requirements.read_text(encoding="utf-8"), encoding="utf-8")


def words(name: str) -> str:
    return WORDS[name].get(os.environ.get("CCCJ_LANGUAGE", ""), WORDS[name]["en"])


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
