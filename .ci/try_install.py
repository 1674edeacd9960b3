"""Runs deploy/install.sh as root, uses the site over HTTPS, and upgrades it.

It works in namespaces of its own. They have no network but loopback, and whatever is written to the
system's folders stays in memory, so every process and file goes when the trial ends.
"""

import argparse
import gzip
import io
import os
import re
import shutil
import ssl
import subprocess
import sys
import tempfile
import time
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
from pypdf import PdfReader

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.servers import ROOT, Postbox, wait_for

HOST = "cards.localhost"  # For such a name, Caddy is its own certificate authority.
SITE = f"https://{HOST}"
PLAYER, ADDRESS = "Jānis Bērziņš", "janis@example.org"
SENDER = "Cūkas klubs <klubs@example.org>"
PASSWORD = "trumpis ir pīķis"
SETTINGS, CURRENT = Path("/etc/cccj.env"), Path("/opt/cccj")
BACKUPS, JOURNAL = Path("/var/lib/cccj/backups"), Path("/var/log/trial")
AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
WEB = ["cccj-web@8001", "cccj-web@8002"]
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
MOST_SECONDS = 1800
STARTED = time.monotonic()


def say(text: str) -> None:
    print(f"{text} (at {time.monotonic() - STARTED:.0f} s)", flush=True)


def run(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def fetch_packages(wheels: Path) -> None:
    """Everything that install.sh would download, while there is still a network."""
    packages = [*(ROOT / "deploy/packages.txt").read_text().split(), "iproute2", "systemd"]
    query = ["dpkg-query", "--show", "--showformat", "${db:Status-Status}\n", *packages]
    states = subprocess.run(query, capture_output=True, text=True).stdout.split()
    if states != ["installed"] * len(packages):
        apt = [
            "env",
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
            "-qqo",
            "DPkg::Lock::Timeout=300",
        ]
        run(*apt, "update")
        run(*apt, "install", "--no-install-recommends", "--no-upgrade", *packages)
    builders = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    pip = [sys.executable, "-m", "pip", "--python", "/usr/bin/python3", "wheel", "-qq"]
    run(*pip, "--wheel-dir", wheels, "--requirement", ROOT / "requirements/base.txt", *builders)


def make_server(folder: Path) -> None:
    """Turns these namespaces into a server that has Debian's packages, and no data."""
    layers = folder / "layers"
    layers.mkdir()
    run("mount", "-t", "tmpfs", "tmpfs", layers)
    for name in ("etc", "opt", "usr/local", "var"):
        upper, work = layers / name / "upper", layers / name / "work"
        upper.mkdir(parents=True)
        work.mkdir()
        options = f"lowerdir=/{name},upperdir={upper},workdir={work}"
        run("mount", "-t", "overlay", "-o", options, "overlay", f"/{name}")
    for name in ("/run", "/dev/shm"):
        run("mount", "-t", "tmpfs", "tmpfs", name)
    for name, user in [
        ("/etc/postgresql", "postgres"),
        ("/var/lib/postgresql", "postgres"),
        ("/var/log/postgresql", "postgres"),
        ("/var/lib/redis", "redis"),
        ("/var/lib/caddy", "caddy"),
    ]:
        run("mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", name)
        shutil.chown(name, user, user)
    run("ip", "link", "set", "lo", "up")
    Path("/etc/hosts").write_text(f"127.0.0.1 localhost {HOST} {os.uname().nodename}\n")
    version = max(int(path.name) for path in Path("/usr/lib/postgresql").iterdir())
    run("pg_createcluster", "--locale=C", "--encoding=SQL_ASCII", str(version), "main")
    Path("/run/systemd/system").mkdir(parents=True)
    JOURNAL.mkdir()
    run("install", "-D", ROOT / ".ci/systemctl.py", "/usr/local/sbin/systemctl")


def install(checkout: Path = ROOT, status: int = 0) -> str:
    command = [str(checkout / "deploy/install.sh"), HOST]
    ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert ended.returncode == status, ended.stdout
    return ended.stdout


def browser() -> httpx.Client:
    trust = ssl.create_default_context(cafile=AUTHORITY)
    headers = {"Origin": SITE, "Accept-Language": "en"}
    return httpx.Client(
        base_url=SITE, verify=trust, headers=headers, follow_redirects=True, timeout=60
    )


def submit(visitor: httpx.Client, path: str, **fields: str) -> httpx.Response:
    visitor.get(path).raise_for_status()
    fields["csrfmiddlewaretoken"] = visitor.cookies["csrftoken"]
    answer = visitor.post(path, data=fields).raise_for_status()
    assert answer.history, f"{path} did not take the form: {answer.text}"
    return answer


def backups(occasion: str) -> list[bytes]:
    return [gzip.decompress(path.read_bytes()) for path in BACKUPS.glob(f"*-{occasion}.cccj")]


def has_player(owner: httpx.Client) -> bool:
    return PLAYER in owner.get("/events/cup/entries/").raise_for_status().text


def try_first_install() -> str:
    """Returns the owner's link."""
    (link,) = re.findall(rf"{SITE}/welcome/\S+", install())
    enabled = {path.stem for path in Path("/run/systemd/system").glob("*.enabled")}
    assert enabled >= {*WEB, "cccj-jobs", "cccj-backup.timer", "caddy"}, enabled
    units = sorted(Path("/etc/systemd/system").glob("cccj-*"))
    verdict = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert "cccj" not in verdict.stderr, verdict.stderr
    assert not SETTINGS.stat().st_mode & 0o007
    return str(link)


def try_registration(postbox: Postbox) -> str:
    """Returns the player's private link."""
    with SETTINGS.open("a") as file:
        file.write(f"EMAIL_URL=smtp://127.0.0.1:{postbox.port}\nCCCJ_FROM_EMAIL={SENDER}\n")
    run("systemctl", "restart", *WEB, "cccj-jobs")
    shown = "from django.conf import settings; print(settings.DEFAULT_FROM_EMAIL)"
    assert run("cccj", "shell", "--verbosity", "0", "--command", shown) == SENDER
    run("cccj", "create_event", "cup", "--date", str(datetime.now(UTC).date() + timedelta(days=30)))
    with browser() as player:
        wait_for(lambda: player.get("/healthz").is_success)
        link = str(submit(player, "/events/cup/register/", name=PLAYER, email=ADDRESS).url)
    (letter,) = wait_for(lambda: postbox.letters)
    assert letter["To"] == ADDRESS, letter
    assert letter["From"].endswith("<klubs@example.org>"), letter
    assert link in letter.get_body(("plain",)).get_content(), letter
    return link


def try_pdf(owner: httpx.Client) -> None:
    paper = owner.get("/competitions/cup/papers/door-list/").raise_for_status()
    text = PdfReader(io.BytesIO(paper.content)).pages[0].extract_text()
    assert PLAYER in text, text


def try_nightly_backup() -> None:
    before = len(backups("daily"))
    run("systemctl", "start", "cccj-backup")
    assert len(backups("daily")) > before
    assert any(ADDRESS.encode() in backup for backup in backups("daily"))


def try_upgrade(owner: httpx.Client) -> None:
    settings, release = SETTINGS.read_text(), CURRENT.resolve()
    assert "/welcome/" not in install()
    (backup,) = backups("upgrade")
    assert ADDRESS.encode() in backup
    assert SETTINGS.read_text() == settings
    assert CURRENT.resolve() != release
    assert has_player(owner)


def try_failing_upgrades(owner: httpx.Client, folder: Path) -> None:
    release = CURRENT.resolve()
    releases = set(release.parent.iterdir())
    faults = {
        "requirements/base.txt": ("django==0.1", "is still running"),
        "cccj/database.py": ("def prepare(*, upgrade): assert not upgrade", "running again"),
        "cccj/management/commands/serve.py": ("Command.handle = None", "running again"),
    }
    for number, (file, (line, outcome)) in enumerate(faults.items()):
        checkout = folder / f"broken-{number}"
        shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "tests", "docs"))
        with (checkout / file).open("a") as source:
            source.write(f"{line}\n")
        output = install(checkout, status=1)
        assert outcome in output, output
        assert (CURRENT.resolve(), set(release.parent.iterdir())) == (release, releases)
        assert has_player(owner)
        say(f"With a fault in {file}, the old site went on.")


def logs() -> dict[Path, str]:
    paths = [*JOURNAL.iterdir(), *Path("/var/log/postgresql").iterdir()]
    return {path: path.read_text(errors="replace") for path in paths}


def try_logs(link: str) -> None:
    token = link.split("/")[-2]
    refused = f"SELECT 1 / 0, '{token}'"
    subprocess.run(["runuser", "-u", "cccj", "--", "psql", "-c", refused], capture_output=True)
    written = "".join(logs().values())
    assert "division by zero" in written
    assert token not in written
    assert "/welcome/" not in written


def try_site(folder: Path, with_failures: bool) -> None:
    link = try_first_install()
    say("Installed.")
    postbox = Postbox()
    postbox.start()
    with browser() as owner:
        submit(owner, link, username="olga", password1=PASSWORD, password2=PASSWORD)
        private_link = try_registration(postbox)
        say("A player registered over HTTPS, and got the mail.")
        try_pdf(owner)
        try_nightly_backup()
        say("The door list's PDF and the nightly backup have the player.")
        try_upgrade(owner)
        say("Upgraded after a backup, with the data, settings and sign-in kept.")
        if with_failures:
            try_failing_upgrades(owner, folder)
    try_logs(private_link)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failures", action="store_true", help="also try upgrades that fail")
    parser.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.inside:
        assert os.getppid() == 1, "Only for the trial's own namespaces."
        make_server(options.inside)
        try:
            try_site(options.inside, options.failures)
        except BaseException:
            for path, text in logs().items():
                print(f"\n-- {path}\n{text[-4000:]}", file=sys.stderr)
            raise
        return
    with tempfile.TemporaryDirectory(prefix="cccj-install-") as name:
        wheels = Path(name, "wheels")
        fetch_packages(wheels)
        say("Fetched the packages.")
        env = {"PATH": PATH, "LANG": "C", "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheels)}
        env["PIP_CONFIG_FILE"] = os.devnull
        apart = ["unshare", "--mount", "--net", "--ipc", "--pid", "--mount-proc", "--kill-child"]
        # As the first process, the shell reaps the services that have ended.
        shell = ["bash", "-c", '"$@"; exit', "trial"]
        inside = [sys.executable, str(Path(__file__).resolve()), *sys.argv[1:], "--inside", name]
        ended = subprocess.run([*apart, *shell, *inside], env=env, cwd="/", timeout=MOST_SECONDS)
    sys.exit(ended.returncode)


if __name__ == "__main__":
    main()
