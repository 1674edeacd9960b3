"""Installs a wheel or git URL with only its own dependencies, and runs it away from here."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import venv
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.live.phones import Phone
from tests.servers import ROOT, Postbox, Process, Redis, Site

HANDED, SWEPT = "anna@example.org", "biel@example.org"
# A shell tells no worker of the job that it makes, so only a sweep finds it.
SET_UP = f"""
from tournaments.core.services import accounts
for address in {[HANDED, SWEPT]}:
    User.objects.create(username=address, email=address)
accounts.request_reset({SWEPT!r})
"""


def install(package: str, folder: Path) -> None:
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--python", str(folder), "install", "--quiet"]
    pinned = ["--constraint", str(ROOT / "requirements" / "base.txt")]
    subprocess.run([*pip, "--no-compile", *pinned, package], check=True)


def try_demo(folder: Path) -> None:
    env = {"PATH": os.defpath, "HOME": str(folder)}
    with Site(env, "--demo", program=[folder / "bin/cccj"]) as site, Phone(site) as phone:

        def fetch(path: str, language: str = "en") -> str:
            answer = phone.get(path, headers={"Accept-Language": language}, follow_redirects=True)
            return str(answer.raise_for_status().text)

        competitions = set(re.findall(r'href="(/(?:events|seasons)/[^"]+)"', fetch("/")))
        pages = [fetch(path) for path in (*competitions, "/api/v1/docs")]
        files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
        if not competitions or not files:
            sys.exit("The demo has no competitions or no static files.")
        for path in files:
            fetch(path)
        for catalogue in ROOT.glob("cccj/locale/*/LC_MESSAGES/django.po"):
            if "Skip to the content" in fetch("/", catalogue.parent.parent.name):
                sys.exit(f"The package lacks {catalogue.relative_to(ROOT)}, compiled.")
    print(f"Served {len(pages)} pages and {len(files)} static files.")


def try_jobs(folder: Path) -> None:
    """Mails two password links: `serve` hands one to the worker, and beat's sweep the other."""
    cccj, celery = [folder / "bin/cccj"], [folder / "bin/celery", "-A", "cccj"]
    with ExitStack() as running:
        postbox = Postbox()
        postbox.start()
        running.callback(postbox.stop)
        env = {
            "PATH": os.defpath,
            "HOME": str(folder),
            "CCCJ_SITE_URL": "http://127.0.0.1",
            "REDIS_URL": running.enter_context(Redis()).url,
            "EMAIL_URL": f"smtp://127.0.0.1:{postbox.port}",
        }
        subprocess.run([*cccj, "shell", "-v0", "--command", SET_UP], env=env, check=True)

        def mailed() -> list[str]:
            return [letter["To"] for letter in postbox.letters]

        worker = running.enter_context(Process([*celery, "worker", "--concurrency", "1"], env=env))
        with Site(env, program=cccj) as site, Phone(site) as phone:
            phone.submit("/password/forgotten/", {"email": HANDED})
            worker.wait_for(lambda: mailed() == [HANDED])
        with Process([*celery, "beat"], env=env) as beat:
            beat.wait_for(lambda: mailed() == [HANDED, SWEPT])
    print("The worker sent a mail for `serve`, and another for beat's sweep.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package")
    parser.add_argument("--jobs", action="store_true", help="also run the worker and beat")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install(options.package, folder)
        try_demo(folder)
        if options.jobs:
            try_jobs(folder)


if __name__ == "__main__":
    main()
