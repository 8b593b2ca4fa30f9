"""What the writer and the reader of a pack's workbook agree on.

This is its format 2, in which a cell may hold a whole table or list as TOML. Format 1 had a column
for each single value. Both ways are read in either.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from meeplesim._base.sheets.cells import without_invisible_ends
from meeplesim._base.text import as_spaced_toml

FORMAT = 2
READABLE_FORMATS = (1, 2)
# This sheet has the pack's name, and every section that is not one of components.
RULES_SHEET = "rules"
ORIGINAL_SHEET = "meeplesim_original"
HELP_SHEET = "help"
EXAMPLES_SHEET = "examples"
CHOICES_SHEET = "meeplesim_choices"
# Its sign makes it a column of notes, so it is never read.
READS = "# what it read when this was written"
ID = "id"
KEY = "key"
VALUE = "value"
# The row of the rules' sheet that has the number of this format.
FORMAT_KEY = "workbook_format"
# The engine keeps this key of a component by itself.
BOOKKEEPING = "original_count"
# A component's exceptions to its `source` share one cell, as in "count: printed; stage: reported".
SOURCES = "sources"
# Blank cells under these columns mean "nothing", and not that the key is left out.
MAY_BE_EMPTY = ("cost", "reward")
GOODS_SHEET = "goods"
COLUMNS_OF_GOODS = ("points", "every")
TRUE_IF_BLANK = ("enabled", "solo")
# Where a key is known to be true or false, these mean true too.
TICKS = ("x", "yes", "y", "1", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")
# These keys of a component have a column for each of their parts. Any other has one cell.
SPREAD_OUT = ("cost", "pay", "own", "reward", "goals", "rows")
TOML_OPENERS = ("{", "[")

Tree: TypeAlias = dict[str, Any]
# The keys and places that lead to a value.
Path: TypeAlias = tuple[str | int, ...]


def component_sections(tree: Mapping[str, Any]) -> list[str]:
    """Any other section is one entry, and so has a ``source`` of its own."""
    return [name for name, it in tree.items() if isinstance(it, dict) and "source" not in it]


def dotted(path: Path) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return "".join(parts).removeprefix(".")


def quoted_if_odd(text: str) -> str:
    """Text that a cell would not give back as it is goes in as a JSON string."""
    opens_a_value = text.startswith(('"', *TOML_OPENERS))
    is_odd = not text or opens_a_value or text != without_invisible_ends(text.strip())
    if is_odd or re.search(r"[\ufffe\uffff]|_x[0-9A-Fa-f]{4}_", text):
        return json.dumps(text).replace("_x", "\\u005fx")
    return text


def shown_entry(entry: Tree) -> Tree:
    """A component without what its row leaves out."""
    shown = {key: it for key, it in entry.items() if key not in MAY_BE_EMPTY or it != {}}
    shown.pop(BOOKKEEPING, None)
    return shown


def as_cell(value: Any, path: Path) -> object:
    if path[-1:] == (SOURCES,) and len(path) <= 2 and value:
        return "; ".join(f"{key}: {source}" for key, source in value.items())
    if isinstance(value, str):
        return quoted_if_odd(value)
    return as_spaced_toml(value) if isinstance(value, dict | list) else value


def cells_of(
    value: Any, path: Path, spreads: Callable[[Path], bool]
) -> Iterator[tuple[Path, object]]:
    """A value's cells. A table or a list has one for each part if it ``spreads``."""
    is_whole = path[-1:] == (SOURCES,) and len(path) <= 2
    if is_whole or not (isinstance(value, dict | list) and value and spreads(path)):
        yield path, as_cell(value, path)
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from cells_of(item, (*path, key), spreads)


def unquoted(text: str) -> str | None:
    """The text in such a JSON string, or None if it is none."""
    try:
        value = json.loads(text) if text.startswith('"') else None
        # Half of a surrogate pair is valid JSON, but it is no text. Encoding finds it.
        return value.encode().decode() if isinstance(value, str) else None
    except ValueError:
        return None
