"""Runs a command with DATABASE_URL naming a PostgreSQL server of its own."""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.servers import postgres

with postgres() as server:
    status = subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": server.url})
sys.exit(status)
