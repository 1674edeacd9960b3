"""Keeps private links out of the log."""

import logging
import re

# The shape of `core.models.new_token`, as a part of an address, plain or quoted.
TOKEN = re.compile(r"(/|=|%2F)[\w-]{22}(?![\w-])", re.ASCII)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub(r"\1[private]", super().format(record))
