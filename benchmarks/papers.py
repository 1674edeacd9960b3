"""Papers at the sizes of a big day, with a throwaway database.

python -m benchmarks.papers [--repeats N]
"""

# ruff: noqa: E402  The models need Django set up first.

import argparse
import io
import os
import platform
import statistics
from collections.abc import Callable
from time import perf_counter

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command
from pypdf import PdfReader

from tests.knockout.samples import seated_event
from tests.people import client_as
from tournaments.core import outbox
from tournaments.printing import pdf
from tournaments.printing.models import Pack

TABLES = 40


def measure(label: str, work: Callable[[], object], repeats: int) -> None:
    times = []
    for _ in range(repeats):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    print(f"{label:<52}{statistics.median(times):6.2f} s")


def papers(repeats: int) -> None:
    event = seated_event([f"Žanete Krūmiņa-Liepa {n}" for n in range(6 * TABLES)])
    client = client_as(event, "organiser")

    def fetch(address: str, sheets: int) -> None:
        """From the click to the finished file, by way of the job if the pack is big."""
        Pack.objects.all().delete()
        response = client.get(address)
        if response.status_code == 302:
            outbox.run_due()
            response = client.get(f"{response['Location']}?open")
        if (made := len(PdfReader(io.BytesIO(response.content)).pages)) != sheets:
            raise SystemExit(f"{address} has {made} pages, not {sheets}")

    measure("Importing WeasyPrint, once for each process", pdf.is_available, 1)
    for label, address, sheets in [
        (f"{TABLES} score sheets (target: under 4 s)", "/events/cup/papers/sheets/1/", TABLES),
        (f"Seating list of {6 * TABLES}", "/events/cup/papers/seating/1/", 8),
        (f"Door list of {6 * TABLES}", "/competitions/cup/papers/door-list/", 9),
    ]:
        measure(label, lambda address=address, sheets=sheets: fetch(address, sheets), repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the median of these is shown")
    repeats = parser.parse_args().repeats
    call_command("migrate", verbosity=0)
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    papers(repeats)


if __name__ == "__main__":
    main()
