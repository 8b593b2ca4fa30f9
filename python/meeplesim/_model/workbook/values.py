"""Builds an entry of a pack from its cells, in the order and the types of the original."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from meeplesim._base.checks import short_repr
from meeplesim._base.sheets.cells import Cell, as_number
from meeplesim._model.workbook import layout
from meeplesim._model.workbook.cells import text_of
from meeplesim._model.workbook.layout import Path

TRUTHS = {"true": True, "false": False}
# Where a key is known to be true or false, these say so too.
ANSWERS = dict.fromkeys(layout.TICKS, True) | dict.fromkeys(("no", "n", "0"), False)
SWITCHES = (
    "enabled",
    "start_player",
    "ignore_walls",
    "once",
    "start",
    "solo",
    "through_walls",
    "building",
    "limits_are_rules",
)
# These are text, even if they look like a number.
TEXTS = ("name", "new_names", "movement", "take", "arrives", "per")
MAX_DEPTH = 12
MAX_CAUSE = 80
TRUTH_IN_TOML = re.compile(r"= *(true|false)\b", re.IGNORECASE)
# A spreadsheet curls the quotes and lengthens the hyphens that are typed into it.
AS_TYPED = str.maketrans("“”„«»‘’‚–−\n\r\xa0", '"""""\'\'\'--   ')  # noqa: RUF001


def built(cells: Mapping[Path, Cell], original: Any, depth: int = 0) -> Any:
    """The value that these cells make up. Their paths are alike in their first ``depth`` parts."""
    (path, cell), *others = sorted(cells.items(), key=lambda pair: len(pair[0]))
    if len(path) == depth:
        value = _typed(cell, path)
        if not others:
            return value
        # Values that are filled in later take the place of an empty table.
        if value in ({}, []):
            return built({key: it for key, it in cells.items() if key != path}, original, depth)
        for other_path, other in others:
            if not _add_to(value, other_path[depth:], _typed(other, other_path)):
                raise other.error(
                    f"`{layout.dotted(other_path)}` cannot be filled as well as cell {cell.name}"
                )
        return value
    if depth > MAX_DEPTH:
        raise cell.error("no key of a pack has so many parts")

    groups: dict[str | int, dict[Path, Cell]] = {}
    for path, cell in cells.items():
        if groups and type(path[depth]) is not type(next(iter(groups))):
            raise cell.error(f"`{layout.dotted(path[:depth])}` cannot be a list and a table too")
        groups.setdefault(path[depth], {})[path] = cell
    places = sorted(key for key in groups if isinstance(key, int))
    if places:
        return _list_of({place: groups[place] for place in places}, original, depth)
    known = original if isinstance(original, dict) else {}
    keys = [*(key for key in known if key in groups), *(key for key in groups if key not in known)]
    return {key: built(groups[key], known.get(key), depth + 1) for key in keys}


def _add_to(whole: Any, path: Path, value: Any) -> bool:
    """A column may add to what a cell holds as TOML. It returns False if the two disagree."""
    *way, last = path
    if len(path) > MAX_DEPTH:
        return False
    for key in way:
        if isinstance(whole, dict) and isinstance(key, str):
            whole = whole.setdefault(key, {})
        elif isinstance(whole, list) and isinstance(key, int) and key < len(whole):
            whole = whole[key]
        else:
            return False
    is_a_table = isinstance(whole, dict) and isinstance(last, str)
    return is_a_table and bool(whole.setdefault(last, value) == value)


def _list_of(groups: dict[int, dict[Path, Cell]], original: Any, depth: int) -> list[Any]:
    """A gap in a list of goals or parts is closed. In any other, each place has a meaning."""
    known = dict(enumerate(original)) if isinstance(original, list) else {}
    items: list[Any] = []
    for place, cells in groups.items():
        path, cell = next(iter(cells.items()))
        if place != len(items) and path[depth - 1] not in ("goals", "parts"):
            missing = layout.dotted((*path[:depth], len(items)))
            raise cell.error(f"`{missing}` comes before this value, and is blank")
        items.append(built(cells, known.get(place), depth + 1))
    return items


def _typed(cell: Cell, path: Path) -> Any:
    value = cell.value
    assert value is not None, "only filled cells have paths"
    text = text_of(value)
    # A name is text whatever it begins with.
    is_toml = isinstance(value, str) and value.lstrip().startswith(layout.TOML_OPENERS)
    if is_toml and path[-1] != "name":
        return _toml_in(cell, text)
    if path[-1] in TEXTS or (isinstance(value, str) and layout.unquoted(value) is not None):
        return text
    if path[-1] == layout.SOURCES:
        return _sources(cell, text)
    truths = TRUTHS | ANSWERS if path[-1] in SWITCHES else TRUTHS
    if text.lower() in truths:
        return truths[text.lower()]
    number = as_number(value)
    return text if number is None else number


def _toml_in(cell: Cell, text: str) -> Any:
    try:
        typed = TRUTH_IN_TOML.sub(lambda truth: truth[0].lower(), text.translate(AS_TYPED))
        value = tomllib.loads(f"value = {typed}")["value"]
        # TOML also has dates, which no pack takes.
        json.dumps(value)
    except (ValueError, TypeError, RecursionError) as error:
        cause = re.sub(r" \(at .*", "", str(error))[:MAX_CAUSE].lower()
        raise cell.error(
            f"{short_repr(text)} cannot be read ({cause}); write it as on the sheet of examples, "
            'with words in quotes, such as { gain = { gold = { per = "round" } } }'
        ) from None
    return value


def _sources(cell: Cell, text: str) -> dict[str, str]:
    pairs = [each.rpartition(":") for each in text.split(";") if each.strip()]
    if not all(key.strip() for key, _, _ in pairs):
        raise cell.error(
            "expected keys with their sources, as in `count: printed; stage: reported`"
        )
    return {key.strip(): source.strip() for key, _, source in pairs}
