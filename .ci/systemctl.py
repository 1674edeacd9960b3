#!/usr/bin/python3
"""Stands in for systemctl in try_install.py: it runs a unit's own commands, as the unit's user.

It knows nothing of order, restarts or sandboxes. A timer is started, and never fires.
"""

import os
import pwd
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

FOLDERS = [Path("/etc/systemd/system"), Path("/lib/systemd/system")]
STATE = Path("/run/systemd/system")
JOURNAL = Path("/var/log/trial")
STOP_SECONDS = 30


def pairs(text: str) -> list[tuple[str, str]]:
    lines = (line.partition("=") for line in text.splitlines() if not line.startswith("#"))
    return [(name, value) for name, sign, value in lines if sign]


class Unit:
    def __init__(self, name: str) -> None:
        if name == "postgresql":  # Debian's unit of this name only starts each cluster's own.
            (cluster,) = Path("/etc/postgresql").glob("*/main")
            name = f"postgresql@{cluster.parent.name}-main"
        kind, at, instance = name.partition("@")
        file = name if name.endswith(".timer") else f"{kind}{at}.service"
        paths = [folder / file for folder in FOLDERS if (folder / file).exists()]
        if not paths:
            sys.exit(f"Unit {file} not found.")
        self.lines = pairs(paths[0].read_text().replace("%i", instance))
        self.options = dict(self.lines)
        self.name, self.started = name, STATE / f"{name}.started"

    def spawn(self, line: str) -> subprocess.Popen[bytes]:
        user = pwd.getpwnam(self.options.get("User", "root"))
        env = {"PATH": os.defpath, "HOME": user.pw_dir, "LANG": "C"}
        if file := self.options.get("EnvironmentFile"):
            env |= {name: value.strip("'") for name, value in pairs(Path(file).read_text())}
        if folder := self.options.get("RuntimeDirectory"):
            Path("/run", folder).mkdir(exist_ok=True)
            os.chown(Path("/run", folder), user.pw_uid, user.pw_gid)
        become = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}", "--init-groups"]
        if "CAP_NET_BIND_SERVICE" in self.options.get("AmbientCapabilities", ""):
            become += ["--inh-caps=+net_bind_service", "--ambient-caps=+net_bind_service"]
        with (JOURNAL / self.name).open("a") as log:
            return subprocess.Popen(
                [*become, *shlex.split(line.removeprefix("-"))],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if self.options.get("StandardOutput") == "null" else log,
                stderr=log,
                env=env,
                cwd="/",
                umask=int(self.options.get("UMask", "022"), 8),
                start_new_session=True,
            )

    def run(self, key: str) -> None:
        for name, line in self.lines:
            if name == key and self.spawn(line).wait() and not line.startswith("-"):
                sys.exit(f"{self.name} failed: {line}")

    def start(self) -> None:
        if self.started.exists():
            return
        self.run("ExecStartPre")
        if self.name.endswith(".timer"):
            self.started.touch()
        elif self.options.get("Type") == "oneshot":
            self.run("ExecStart")
        elif self.options.get("Type") == "forking":
            self.run("ExecStart")
            self.started.touch()
        else:
            self.started.write_text(str(self.spawn(self.options["ExecStart"]).pid))

    def stop(self) -> None:
        if not self.started.exists():
            return
        self.run("ExecStop")
        if pid := self.started.read_text():
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGTERM)
                for _ in range(STOP_SECONDS * 10):
                    os.kill(int(pid), 0)
                    time.sleep(0.1)
            with suppress(ProcessLookupError):
                os.killpg(int(pid), signal.SIGKILL)
        self.started.unlink()


def main() -> None:
    verb, *names = (word for word in sys.argv[1:] if word not in {"--quiet", "--now"})
    if verb not in {"daemon-reload", "enable", "disable", "start", "stop", "restart"}:
        sys.exit(f"The stand-in for systemctl does not know “{verb}”.")
    is_now = "--now" in sys.argv
    for unit in map(Unit, names):
        enabled = STATE / f"{unit.name}.enabled"
        if verb == "enable":
            enabled.touch()
        if verb == "disable":
            enabled.unlink(missing_ok=True)
        if verb in {"stop", "restart"} or (verb == "disable" and is_now):
            unit.stop()
        if verb in {"start", "restart"} or (verb == "enable" and is_now):
            unit.start()


if __name__ == "__main__":
    main()
