"""Scripts, stylesheets and pages use nothing well known to be newer than Safari 15.4."""

import re

import pytest

from tests.servers import ROOT

NEWER = {
    ".js": r"""
        requestSubmit | AbortSignal\.(timeout|any) | \.to(Sorted|Reversed|Spliced)\( | \.with\(
        | \.groupBy | fromAsync | withResolvers | URL\.(canParse|parse) | checkVisibility
        | show(Picker|Popover) | requestIdleCallback | startViewTransition | \.inert\b
        | \.(union|intersection|difference|isSubsetOf)\( | \(\?<[=!] | \bstatic\ \{
    """,
    ".css": r"""
        color-mix\( | light-dark\( | subgrid | @container | @property | @scope | @starting-style
        | :user-(in)?valid | :nth-child\([^)]*\ of\  | @media[^{]*[<>] | & | \dr?lh\b
        | (?<!\(width:\ )(?<!--hundredth:\ )\b[\d.]+cq(w|h|i|b|min|max)\b
    """,
    ".html": r"<search\b | <[^>]*\s(popover(target)?|inert)[\s=>] | type=\"importmap\"",
}


@pytest.mark.parametrize("suffix", NEWER)
def test_nothing_is_newer(suffix):
    folders = ("cccj", "templates", "tournaments")
    paths = [path for folder in folders for path in (ROOT / folder).rglob(f"*{suffix}")]
    found = [
        f"{path.name}: {use[0]}"
        for path in paths
        for use in re.finditer(NEWER[suffix], path.read_text("utf-8"), re.VERBOSE)
    ]
    assert paths
    assert found == []
