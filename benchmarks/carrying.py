"""A finished event of 2,000 players, out to a file and in again. It uses a throwaway SQLite file.

python -m benchmarks.carrying
"""

# ruff: noqa: E402  The models need Django set up first.

import os
import statistics
import tempfile
from io import BytesIO
from time import perf_counter

import django

FOLDER = tempfile.TemporaryDirectory()
os.environ |= {"DJANGO_SETTINGS_MODULE": "cccj.settings", "CCCJ_DATA_DIR": FOLDER.name}
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command

from tests.knockout.samples import finished_event
from tests.transfers.sites import Elsewhere, copy
from tournaments.transfers import file
from tournaments.transfers.services import receiving

RUNS = 3


def main() -> None:
    call_command("migrate", verbosity=0)
    finished_event(2000)
    times: dict[str, list[float]] = {"Writing": [], "Reading": [], "Storing, under the lock": []}
    for _ in range(RUNS):
        began = perf_counter()
        data = copy()
        times["Writing"].append(perf_counter() - began)
        with Elsewhere()():
            began = perf_counter()
            sent = file.read(BytesIO(data))
            read = perf_counter()
            receiving.receive(sent)
            times["Reading"].append(read - began)
            times["Storing, under the lock"].append(perf_counter() - read)
    print(f"{len(data) / 1024**2:.1f} MB")
    for what, runs in times.items():
        print(f"{what:25}{statistics.median(runs):5.2f} s ({min(runs):.2f}–{max(runs):.2f})")


if __name__ == "__main__":
    main()
