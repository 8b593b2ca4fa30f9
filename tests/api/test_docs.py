"""The docs' examples run as they stand, and their links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.helpers import command

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_is_true_to_the_product(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {}
    for target in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / target).exists()
    for block in BLOCK.finditer(text):
        language, code = block.groups()
        if language == "python":
            exec(code, names)
        elif language == "toml":
            name = re.findall(r"Save this as `(.+?)`", text[: block.start()])[-1]
            Path(name).write_text(code, encoding="utf-8")
        elif language == "sh":
            for line in code.splitlines():
                done = command(*shlex.split(line, comments=True)[1:])
                assert done.returncode == 0, done.stderr
        elif all(line.startswith("$ ") for line in code.splitlines()):
            # Interactive or long, so only their commands and flags are checked.
            for line in re.findall(r"^\$ meeplesim (.*)", code, re.MULTILINE):
                done = command(*shlex.split(line, comments=True), "--help")
                assert done.returncode == 0, done.stderr
        elif code.startswith("$ meeplesim"):
            line, printed = code.split("\n", 1)
            done = command(*shlex.split(line)[2:])
            assert printed in done.stdout + done.stderr
