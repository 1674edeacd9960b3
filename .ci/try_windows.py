"""Runs a short day on Windows Python under Wine, from run.py's first install to a stored deal."""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from packaging.requirements import Requirement

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.live.phones import Phone
from tests.servers import ROOT, Site

PYTHON = "3.11"  # From 3.12 on, `platform` calls a function that Debian 12's Wine lacks.
WINDOWS = {"sys_platform": "win32", "os_name": "nt", "platform_system": "Windows"}
PATIENCE_SECONDS = 900
PLAYERS = 13
SEAT_A_TABLE = """
import json
from datetime import date
from random import Random
from tournaments.core.actions import COMMAND_LINE
from tournaments.core.services.staff import invite
from tournaments.knockout.rehearsal import Rehearsal, enrol_players
from tournaments.knockout.state import load_table
from tournaments.registration.services.events import create_event
event = create_event(None, "cup", date.today(), is_rehearsal=True)
enrol_players(event, COMMAND_LINE, 12, Random(1), arrived=True)
table = Rehearsal(event, Random(1)).open_stage().tables.first()
link = invite(event, COMMAND_LINE, "Rihards", "referee").get_absolute_url()
print(json.dumps([link, table.pk, list(load_table(event, table.pk).players)]))
"""


def require(is_true: object, complaint: str) -> None:
    if not is_true:
        sys.exit(complaint)


def download(pins: list[str], platform: str, folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", str(folder)]
    wanted = ["--only-binary", ":all:", "--platform", platform, "--python-version", PYTHON]
    subprocess.run([*pip, *wanted, *pins], check=True)


def fetch_wheels(folder: Path) -> None:
    """Fails if any kind of Windows would need a compiler. pip judges markers only for Linux."""
    lines = (ROOT / "requirements" / "base.txt").read_text(encoding="utf-8").splitlines()
    listed = [Requirement(line) for line in lines if not line.startswith("#")]
    pins = [
        f"{each.name}{each.specifier}"
        for each in listed
        if not each.marker or each.marker.evaluate(WINDOWS)
    ]
    download(pins, "win_amd64", folder)
    compiled = ["==".join(wheel.name.split("-")[:2]) for wheel in folder.glob("*-win_amd64.whl")]
    for platform in ("win_arm64", "win32"):
        download(compiled, platform, folder / platform)
    print(f"All {len(pins)} packages have wheels for 64-bit, 32-bit and ARM Windows.")


def windows_path(path: Path) -> str:
    return f"Z:{path}".replace("/", "\\")


def add_random_numbers(system: Path) -> None:
    """Wheels built with Rust import a function that Wine has only under an older name."""
    exports = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    (system / "random.def").write_text(exports, encoding="utf-8")
    for command in (
        "x86_64-w64-mingw32-as -o empty.o /dev/null",
        "x86_64-w64-mingw32-ld --shared -e 0 -o bcryptprimitives.dll empty.o random.def",
    ):
        subprocess.run(command.split(), cwd=system, check=True)


@contextmanager
def wine(folder: Path) -> Iterator[dict[str, str]]:
    """The environment of a new Windows 10, with Python on its path and wheels for its pip."""
    python, prefix = folder / "python", folder / "prefix"
    create = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge"]
    subprocess.run([*create, "--platform", "win-64", "-p", python, f"python={PYTHON}"], check=True)
    fetch_wheels(folder / "wheels")
    env = {
        "PATH": os.defpath,
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",  # Or Wine offers to download .NET and Gecko.
        "WINEPATH": ";".join(map(windows_path, [python, python / "Library" / "bin"])),
        "PIP_COMPILE": "0",  # Quicker: only what runs is compiled.
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(folder / "wheels"),
    }
    prefix.mkdir()
    subprocess.run(["wineserver", "--persistent=60"], env=env, check=True)
    try:
        set_up = ["wine", "winecfg", "-v", "win10"]
        subprocess.run(set_up, env=env, check=True, timeout=PATIENCE_SECONDS)
        add_random_numbers(prefix / "drive_c" / "windows" / "system32")
        yield env
    finally:
        for option in ("--kill", "--wait"):  # The programs of this prefix alone.
            subprocess.run(["wineserver", option], env=env, check=False)


def run_py(checkout: Path) -> list[str]:
    """Python under Wine does not start unless its output is a pipe."""
    script = 'cd "$0" && wine python.exe run.py "$@" </dev/null 2>&1 | cat'
    return ["bash", "-o", "pipefail", "-c", script, str(checkout)]


def run(checkout: Path, env: dict[str, str], *arguments: str) -> str:
    command = [*run_py(checkout), *arguments]
    done = subprocess.run(command, env=env, capture_output=True, timeout=PATIENCE_SECONDS)
    output = done.stdout.decode(errors="replace")
    require(not done.returncode, f"run.py {arguments[0]} failed:\n{output}")
    return output


def try_commands(checkout: Path, first: dict[str, str], second: dict[str, str]) -> list[str]:
    """Plays an event in one data folder and restores it in another. Returns the players' names."""
    run(checkout, first, "simulate", "vakar", "--players", str(PLAYERS), "--seed", "1")
    run(checkout, first, "export_standings", "vakar", "--output", "before.csv")
    run(checkout, first, "backup", "kopija ņ.zip")
    run(checkout, second, "restore", "kopija ņ.zip")
    run(checkout, second, "export_standings", "vakar", "--output", "after.csv")
    before, after = ((checkout / name).read_bytes() for name in ("before.csv", "after.csv"))
    require(before == after, "The restored standings differ.")
    names = [row["player"] for row in csv.DictReader(after.decode("utf-8-sig").splitlines())]
    require(len(names) == PLAYERS and not "".join(names).isascii(), f"Wrong standings: {names}")
    print("Installed, simulated, exported, backed up and restored.")
    return names


def try_site(checkout: Path, env: dict[str, str], champion: str) -> None:
    seated = run(checkout, env, "shell", "-v0", "--command", SEAT_A_TABLE)
    link, table, order = json.loads(seated.splitlines()[-1])
    with Site(env, program=run_py(checkout)) as site, Phone(site) as phone:

        def fetch(path: str, language: str = "en") -> str:
            answer = phone.get(path, headers={"Accept-Language": language}, follow_redirects=True)
            return str(answer.raise_for_status().text)

        require(champion in fetch("/events/vakar/"), "The public page lacks the champion.")
        require("Skip to the content" not in fetch("/", "lv"), "The Latvian page is in English.")
        phone.submit(link)
        outcomes = [phone.send_deal(table, 1, order) for _attempt in range(2)]
        require(outcomes == ["saved", "saved"], f"The deal was not saved: {outcomes}")
        pad = fetch(f"/events/cup/tables/{table}/")
        require(len(re.findall(r'<li\s+id="deal-', pad)) == 1, "The deal is not stored once.")
        for path in set(re.findall(r'"(/static/[^"]+)"', pad)):
            fetch(path)
        for path in ("/events/cup/projector/", "/events/cup/papers/sheets/1/", "/api/v1/docs"):
            fetch(path)
        require("Traceback" not in site.output, site.output)
    print("Served pages, and stored once a deal that was sent twice.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a copy of the project, without .venv")
    checkout = parser.parse_args().checkout
    with tempfile.TemporaryDirectory() as name, wine(Path(name)) as env:
        elsewhere = {**env, "CCCJ_DATA_DIR": r"C:\Cūkas dati"}
        champion, *_others = try_commands(checkout, env, elsewhere)
        try_site(checkout, elsewhere, champion)


if __name__ == "__main__":
    main()
