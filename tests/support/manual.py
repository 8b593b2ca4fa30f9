"""Reads the pages of the manual."""

import re
from typing import NamedTuple

from tests.support.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CODE_BLOCK = re.compile(r"^```(?P<language>\w*)\n(?P<code>.*?)^```", re.MULTILINE | re.DOTALL)


class CodeBlock(NamedTuple):
    language: str
    code: str
    text_before: str


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def code_blocks(page):
    text = page.read_text(encoding="utf-8")
    for found in CODE_BLOCK.finditer(text):
        yield CodeBlock(found["language"], found["code"], text[: found.start()])


def prose(page):
    """The page without its code blocks."""
    return CODE_BLOCK.sub("", page.read_text(encoding="utf-8"))
