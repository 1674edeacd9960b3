"""Keeping email addresses out of logs and stored errors, where erasure would miss them."""

import re

_EMAIL = re.compile(r"[^\s@<>'\"(\[]{1,64}@[\w.-]{1,253}")


def without_addresses(text: str) -> str:
    return _EMAIL.sub("[address]", text)
