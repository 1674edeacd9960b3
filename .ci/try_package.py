"""Installs a wheel or git URL in a clean environment, and visits its demo away from here."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parent.parent
PATIENCE_SECONDS = 180


def fetch(url: str, language: str = "en") -> str:
    """A page's text. Any status but success raises."""
    request = Request(url, headers={"Accept-Language": language})
    with build_opener(ProxyHandler({})).open(request, timeout=30) as response:
        return str(response.read().decode())


def wait_for(site: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            fetch(f"{site}/healthz")
        except URLError:
            time.sleep(0.5)
        else:
            return
    sys.exit("The demo did not start.")


def visit(site: str) -> None:
    competitions = set(re.findall(r'href="(/(?:events|seasons)/[^"]+)"', fetch(site)))
    pages = [fetch(site + path) for path in (*competitions, "/api/v1/docs")]
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages)))
    if not competitions or not files:
        sys.exit("The demo has no competitions or no static files.")
    for path in files:
        fetch(site + path)
    for catalogue in ROOT.glob("cccj/locale/*/LC_MESSAGES/django.po"):
        if "Skip to the content" in fetch(site, catalogue.parent.parent.name):
            sys.exit(f"The package lacks {catalogue.relative_to(ROOT)}, compiled.")
    print(f"Served {len(pages)} pages and {len(files)} static files.")


def main(package: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        pinned = ["--constraint", str(ROOT / "requirements" / "base.txt")]
        install = [f"{folder}/bin/pip", "install", "--quiet", "--no-compile", *pinned, package]
        subprocess.run(install, check=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        serve = [f"{folder}/bin/cccj", "serve", "--demo", "--port", str(port)]
        clean = {"PATH": os.defpath, "HOME": folder}
        with subprocess.Popen(serve, cwd=folder, env=clean, stdout=subprocess.DEVNULL) as server:
            try:
                wait_for(f"http://127.0.0.1:{port}", server)
                visit(f"http://127.0.0.1:{port}")
            finally:
                server.terminate()


if __name__ == "__main__":
    main(sys.argv[1])
