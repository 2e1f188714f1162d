"""The pages of the manual, and the code in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("docs/formats/*.md")),
]

_FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return [code for kind, code in _FENCED.findall(text_of(page)) if kind == language]


def spans(page):
    """The code within sentences and tables."""
    return re.findall(r"`([^`]+)`", _FENCED.sub("", text_of(page)))
