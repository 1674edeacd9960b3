"""Keeps private links and emails out of the log, and a machine in trouble from filling it."""

import logging
import re
import time

from tournaments.core import trouble
from tournaments.core.discretion import without_addresses

# The shape of `core.models.new_token`, as a part of an address, plain or quoted.
TOKEN = re.compile(r"(/|=|%2F)[\w-]{22}(?![\w-])", re.ASCII)
QUIET_SECONDS = 60


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_addresses(TOKEN.sub(r"\1[private]", super().format(record)))


class TroubleFilter(logging.Filter):
    """One line a minute, where every phone's every retry would write a traceback."""

    quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        cause = trouble.behind(record.exc_info[1]) if record.exc_info else None
        if not cause and getattr(record, "status_code", None) != 503:
            return True
        if time.monotonic() < self.quiet_until:
            return False
        self.quiet_until = time.monotonic() + QUIET_SECONDS
        if cause:
            record.msg = f"{record.getMessage()}: {' '.join(str(cause).split())}"
            record.args = record.exc_info = record.exc_text = None
        return True
