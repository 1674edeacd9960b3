"""Large imports, each at two sizes, while a referee saves deals. It uses a throwaway SQLite file.

python -m benchmarks.imports [--repeats N]
"""

# ruff: noqa: E402  The models need Django set up first.

import argparse
import io
import os
import statistics
import tempfile
import threading
import zipfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from itertools import count
from time import perf_counter

import django

FOLDER = tempfile.TemporaryDirectory()
os.environ |= {"DJANGO_SETTINGS_MODULE": "cccj.settings", "CCCJ_DATA_DIR": FOLDER.name}
os.environ.pop("DATABASE_URL", None)
django.setup()

from django.core.management import call_command
from django.db import connection

from tests.people import SCORER
from tests.registration.samples import make_event
from tests.seasons.samples import a_season, a_table, play
from tests.spreadsheets.files import load, workbook
from tournaments.core.actions import Refusal
from tournaments.core.services.clubs import create_club
from tournaments.scoring.services.deals import remove_deal

slugs = (f"s{n}" for n in count())
Case = Callable[[int], tuple[object, object]]


def name(number: int) -> str:
    letters = "".join("abcdefghijklmnopqrstuvwxyz"[int(d) * 2 + 1] * 2 for d in f"{number:05}")
    return f"Jānis {letters.title()}"


def results(rows: int) -> tuple[object, str]:
    lines = (
        f"{date(2020, 1, 1) + timedelta(days=game // 10)},{game % 10 + 1},Cors,"
        f"{name((game * 7 + seat) % 200)},{seat}"
        for game in range(rows // 4)
        for seat in range(4)
    )
    return a_season(next(slugs)), "\n".join(["date,match,game,player,score", *lines])


def history(rows: int) -> tuple[object, bytes]:
    def year(number: int) -> list[list[object]]:
        games = [
            [date(number, 1 + game % 12, 1), game + 1, "Cors", name((game + seat) % 50), seat]
            for game in range(200)
            for seat in range(5)
        ]
        return [["date", "match", "game", "player", "score"], *games]

    years = {str(number): year(number) for number in range(2000, 2000 + rows // 1000)}
    return create_club(next(slugs)), workbook(**years)


def entrants(rows: int) -> tuple[object, str]:
    """An event has 2,000 places at most, so the rest have cancelled."""
    lines = (
        f"{name(n)};j{n}@example.com;Upe;{'jā;' if n % 10 == 0 else 'nē;atcelts'}"
        for n in range(rows)
    )
    text = "\n".join(["Vārds;E-pasts;Vieta;Samaksāts;Statuss", *lines])
    return make_event(next(slugs), capacity=2000), text


def namesakes(rows: int) -> tuple[object, str]:
    """Half of them are here already."""
    event = make_event(next(slugs), capacity=2000)
    lines = ["name,email", *(f"Jānis Bērziņš,j{n}@example.com" for n in range(rows))]
    load(event, "\n".join(lines[::2]))
    return event, "\n".join(lines)


def with_a_referee(work: Callable[[], object]) -> tuple[float, float]:
    """How long the work takes, and the slowest save meanwhile."""
    game, is_over, saves = a_table(a_season(next(slugs))), threading.Event(), [0.0]

    def referee() -> None:
        while not is_over.wait(0.1):
            start = perf_counter()
            deal = play(game, "1 2 3 7q")
            saves.append(perf_counter() - start)
            start = perf_counter()
            remove_deal(game.timba.season, SCORER, game.pk, deal.pk)
            saves.append(perf_counter() - start)
        connection.close()

    thread = threading.Thread(target=referee)
    thread.start()
    took = timed(work)
    is_over.set()
    thread.join()
    return took, max(saves)


def timed(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def sizes(repeats: int) -> None:
    print(f"{'':<24}{'a tenth':>9}{'whole':>9}{'ratio':>7}{'slowest save':>14}")
    cases: list[tuple[str, Case, int]] = [
        ("20,000 rows of results", results, 20_000),
        ("20 years of 1,000 rows", history, 20_000),
        ("20,000 entrants", entrants, 20_000),
        ("1,000 namesakes", namesakes, 1000),
    ]
    for label, case, size in cases:
        small, large = (
            statistics.median(timed(partial(load, *case(rows))) for _ in range(repeats))
            for rows in (size // 10, size)
        )
        save = statistics.median(
            with_a_referee(partial(load, *case(size)))[1] for _ in range(repeats)
        )
        print(f"{label:<24}{small:8.2f}s{large:8.2f}s{large / small:7.1f}{save:13.2f}s")


def with_rows(row: bytes, times: int) -> bytes:
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook([["name"], ["Anna"]]))) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        rows = b"".join(row.replace(b"#", b"%d" % n) for n in range(3, times))
        for part in old.namelist():
            new.writestr(part, old.read(part).replace(b"</sheetData>", rows + b"</sheetData>"))
    return out.getvalue()


def answers(repeats: int) -> None:
    event = make_event(next(slugs))

    def answer(data: bytes) -> str:
        try:
            return str(load(event, data, dry_run=True).summary)
        except Refusal as refusal:
            return refusal.code

    for label, data in {
        "XLSX, a million empty rows": with_rows(b'<row r="#" s="1" customFormat="1"/>', 10**6),
        "XLSX, 200,000 rows": with_rows(b'<row r="#"><c r="A#"><v>#</v></c></row>', 200_000),
        "CSV, a million empty rows": b"name,,\nAnna,,\n" + b",,\r\n" * 10**6,
        "CSV, 200,000 rows": b"name\n" + b"Anna Ozola\n" * 200_000,
    }.items():
        took = statistics.median(timed(partial(answer, data)) for _ in range(repeats))
        print(f"{label:<28}{took:6.2f}s  {answer(data)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the median of these is shown")
    repeats = parser.parse_args().repeats
    call_command("migrate", verbosity=0)
    answers(repeats)
    sizes(repeats)


if __name__ == "__main__":
    main()
