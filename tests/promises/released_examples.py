"""Keeps a release's Python examples, with the files and commands that their pages rely on."""

import doctest
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path

import meeplesim as ms
from tests.support import manual

STORED = Path(__file__).with_name("examples")
DOCSTRINGS = "docstrings.txt"


def write(folder):
    folder.mkdir(parents=True)
    for name, text in todays().items():
        (folder / name).write_text(text, encoding="utf-8")


@cache
def todays():
    """The text of each file that this version would keep."""
    texts = {DOCSTRINGS: "\n".join(docstring_examples())}
    for page in manual.PAGES:
        blocks = list(manual.code_blocks(page))
        if any(block.language == "python" for block in blocks):
            kept = [as_markdown(block) for block in blocks if block.language in manual.RUNNABLE]
            texts[page.name] = "\n".join(kept)
    return texts


def as_markdown(block):
    heading = f"Save this as `{block.file_name}`.\n" if block.language == "toml" else ""
    return f"{heading}```{block.language}\n{block.code}```\n"


def docstring_examples():
    for module in pkgutil.walk_packages(ms.__path__, "meeplesim."):
        # The second can be imported on Windows alone.
        if module.name.endswith(("__main__", "job_object")):
            continue
        for docstring in doctest.DocTestFinder().find(import_module(module.name)):
            if docstring.examples:
                yield "".join(map(as_doctest, docstring.examples))


def as_doctest(example):
    source = example.source.rstrip("\n").replace("\n", "\n... ")
    return f">>> {source}\n{example.want}"
