"""Each game crate's index leads from every rule and ruling to functions and tests that exist.

The index is the Markdown tables at the top of `rust/<id>/src/rules/mod.rs`. A row looks like this:

    //! | Ruling 3: text | `play.rs`: `function`, `other` | `test_rules.py`: `test_name` |

A cell may name several files, each followed by its names. A Rust file lies in `rules/`, and a
Python file in the game's folder of tests.
"""

import re
from typing import NamedTuple

import pytest

import meeplesim as ms
from tests.support import manual
from tests.support.fixtures import folder_of
from tests.support.helpers import ROOT

each_game = pytest.mark.parametrize("game_id", ms.games())


class Row(NamedTuple):
    rule: str
    functions: str
    tests: str


class Reference(NamedTuple):
    file: str
    name: str


def rules_folder(game_id):
    return ROOT / "rust" / game_id / "src" / "rules"


def rows_of(game_id):
    text = (rules_folder(game_id) / "mod.rs").read_text(encoding="utf-8")
    # A table's rows are the lines that follow the dashes under its heading.
    bodies = re.findall(r"^//! \|[-:| ]+\|\n((?://! \|.*\n)+)", text, re.MULTILINE)
    lines = "".join(bodies).splitlines()
    assert lines, "the index has no rows"
    return [Row(*map(str.strip, line.split("|")[1:-1])) for line in lines]


def references_in(cell):
    references = []
    file = None
    for word in re.findall(r"`([^`]+)`", cell):
        if word.endswith((".rs", ".py")):
            file = word
        else:
            assert file, f"`{word}` follows no file"
            references.append(Reference(file, word))
    assert references, f"this cell names nothing: {cell!r}"
    return references


def is_defined(game_id, reference, *, as_a_test):
    if reference.file.endswith(".py"):
        path = folder_of(game_id) / reference.file
        opening = r"^def (?=test_)"
    else:
        path = rules_folder(game_id) / reference.file
        opening = r"#\[test\]\s+fn " if as_a_test else r"^[\w() ]*\bfn "
    definition = re.compile(rf"{opening}{re.escape(reference.name)}\b", re.MULTILINE)
    return path.is_file() and bool(definition.search(path.read_text(encoding="utf-8")))


def missing(game_id, cells, *, as_a_test):
    references = [reference for cell in cells for reference in references_in(cell)]
    return [each for each in references if not is_defined(game_id, each, as_a_test=as_a_test)]


def documented_rulings(game_id):
    """The numbers in the list under the heading "Rulings" of the game's page."""
    text = manual.prose(ROOT / "docs" / f"{game_id}.md")
    section = re.search(r"^## Rulings\n(.*?)(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)
    assert section, "the game's page has no rulings"
    return set(re.findall(r"^(\d+)\. ", section[1], re.MULTILINE))


@each_game
def test_every_function_in_the_index_exists(game_id):
    assert missing(game_id, [row.functions for row in rows_of(game_id)], as_a_test=False) == []


@each_game
def test_every_test_in_the_index_exists(game_id):
    assert missing(game_id, [row.tests for row in rows_of(game_id)], as_a_test=True) == []


@each_game
def test_the_index_has_just_the_rulings_of_the_games_page(game_id):
    rules = "\n".join(row.rule for row in rows_of(game_id))
    indexed = set(re.findall(r"^Ruling (\d+):", rules, re.MULTILINE))
    assert indexed == documented_rulings(game_id)
