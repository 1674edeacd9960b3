"""Keeping text from being taken for a formula or a number, in a way that an import undoes."""

import re

# A spreadsheet that expects the other separator starts a new cell in the middle of ours.
_RISK = r"""(?:^{0}(?='*[-+=@\d])|(?<=[;,]){0}(?='*[ "]*[-+=@]))"""
_NEEDS_MARK = re.compile(_RISK.format(""))
_HAS_MARK = re.compile(_RISK.format("'"))


def escape(text: str) -> str:
    """Put an apostrophe, the spreadsheets' own mark of text, before whatever they would compute."""
    return _NEEDS_MARK.sub("'", text)


def unescape(text: str) -> str:
    return _HAS_MARK.sub("", text)
