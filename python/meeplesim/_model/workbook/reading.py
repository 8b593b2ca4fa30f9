"""Reads a workbook as its original pack and some changes, and traces an error back to its cell."""

from __future__ import annotations

import base64
import json
import logging
import re
import tomllib
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from meeplesim import _core
from meeplesim._base.checks import short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.sheets.cells import Cell, Sheet, as_number
from meeplesim._base.sheets.reading import read_sheets
from meeplesim._base.text import component_of, listed, plain
from meeplesim._core import InputError, PackError
from meeplesim._model.workbook import layout
from meeplesim._model.workbook.cells import Table, read_components, read_rules, sheet_named, text_of
from meeplesim._model.workbook.layout import Path, Tree
from meeplesim._model.workbook.values import built

MAX_PACK_BYTES = 1 << 20
# No game takes so many components of one kind.
MAX_COMPONENTS = 1000
MAX_ERRORS = 10
# The engine's errors begin with where the value was written, and its key.
_FAULT = re.compile(r"(?:changes|stored pack)(?:, line \d+)?: (?P<rest>.*)", re.DOTALL)


def game_of(path: PathLike) -> str:
    """The id of the game that a workbook is for."""
    try:
        return Workbook(path).game
    except InputError as error:
        raise PackError(str(error)) from None


def pack_text_of(path: PathLike, game: str, players: int | None, *, tells: bool = False) -> str:
    """The pack in a workbook, as it is stored. It raises PackError unless so many can play it.

    If it ``tells``, it logs what it has taken for the user's own, in case that was not meant.
    """
    try:
        book = Workbook(path)
        text = book.pack_text(game, players)
    except InputError as error:
        raise PackError(str(error)) from None
    for what, names in book.unread().items():
        if names and tells:
            logging.getLogger("meeplesim").warning(
                "Note: %s: these %s are your own, and are not read: %s",
                path,
                what,
                plain(listed(names)),
            )
    return text


class Workbook:
    def __init__(self, path: PathLike) -> None:
        self._file = str(path)
        self._sheets = read_sheets(path)
        self._rules_sheet = self.sheet(layout.RULES_SHEET)
        self.rules, self._blank_rules = read_rules(self._rules_sheet)
        self.tables: dict[str, Table] = {}
        self._errors: list[str] = []
        self._own_columns: list[Cell] = []
        self._check_format(self.rules.pop((layout.FORMAT_KEY,), None))
        self._game_cell = self.rules.pop(("game",), None)
        self.game = self._read_game()

    def sheet(self, name: str) -> Sheet:
        sheet = sheet_named(self._sheets, name)
        if sheet is None:
            raise InputError(
                f"{self._file}: there is no sheet {name}; begin with a workbook from "
                "`meeplesim pack export GAME --out FILE.xlsx`, and keep its sheets' names"
            )
        return sheet

    @staticmethod
    def _check_format(cell: Cell | None) -> None:
        if cell is not None and as_number(cell.value or 0) not in layout.READABLE_FORMATS:
            raise cell.error(f"this meeplesim reads workbooks up to format {layout.FORMAT} only")

    def _read_game(self) -> str:
        games = listed(_core.games())
        if self._game_cell is None:
            raise InputError(f"{self._rules_sheet.place}: it needs a row `game`, one of {games}")
        named = text_of(self._game_cell.value or "")
        for game in _core.games():
            if _core.normalize(game) == _core.normalize(named):
                return game
        raise self._game_cell.error(f"{short_repr(named)} is no game; there are {games}")

    def pack_text(self, game: str, players: int | None) -> str:
        # This also refuses a bad game or number of players, which is no fault of any cell.
        built_in = _core.Engine(game, players)
        if built_in.id != self.game and self._game_cell is not None:
            raise self._game_cell.error(f"this pack is for {self.game}, not {built_in.id}")
        text = self._original_text() or built_in.pack_text()
        original = _tree_of(text, built_in, self._file)
        changes = self._changes(original)
        left_out: list[str] = []
        # Each faulty component is left out in turn, so that one run tells of several.
        while len(self._errors) < MAX_ERRORS:
            encoded = [(key, json.dumps(value)) for key, value in changes.items()]
            try:
                engine = _core.Engine(game, players, stored=text, changes=encoded)
            except PackError as error:
                message = _cause_in(str(error))
                key = component_of(re.split(r"[:\[]", message)[0])
                follows = any(f"`{id}`" in message for id in left_out)
                if not (self._errors and (follows or key not in changes)):
                    self._errors.append(self._traced(message))
                if key not in changes:
                    break
                del changes[key]
                left_out.append(key.partition(".")[2])
            else:
                break
        if self._errors:
            raise PackError("\n".join(self._errors[:MAX_ERRORS]))
        return engine.pack_text()

    def unread(self) -> dict[str, list[str]]:
        """The user's own sheets and columns that look as if they belonged to the pack."""
        sheets = [
            str(sheet.name)
            for sheet in self._sheets
            if _core.normalize(sheet.name or "") not in (*self.tables, layout.RULES_SHEET)
            and any(
                layout.ID in map(_core.normalize, sheet.texts(it).values()) for it in sheet.rows
            )
        ]
        columns = [f"{cell.value} in {cell.sheet.name}" for cell in self._own_columns]
        return {"sheets": sheets, "columns": columns}

    def cells(self) -> Iterator[Cell]:
        """All that the pack was read from."""
        yield from self.rules.values()
        for table in self.tables.values():
            yield from table.columns.values()
            for row in table.rows.values():
                yield row.id
                yield from (header._replace(row=row.id.row) for header in table.columns.values())

    def _is_own_column(self, section: str, original: Tree, header: Cell) -> bool:
        """It is, unless the engine knows its header or one like it, or it may be a renamed one."""
        path = _core.key_segments(str(header.value)) or ()
        keys = {key for entry in original.values() for key in layout.shown_entry(entry)}
        if path and (path[0] in keys or _may_be_a_key(self.game, section, str(path[0]))):
            return False
        # `Cost Food` may well be meant as `cost.food`.
        cells = (layout.cells_of(entry, (), lambda _: True) for entry in original.values())
        words = {word for of_entry in cells for key, _ in of_entry for word in key}
        head, _, rest = _core.normalize(str(header.value)).partition("_")
        if head in keys and rest in words:
            raise header.error(
                f"write `{head}.{rest}`; if the column is your own, begin its header with #"
            )
        row = header.sheet.texts(header.row).values()
        heads = {(_core.key_segments(text) or [""])[0] for text in row}
        if keys - heads - {layout.SOURCES}:
            return False
        self._own_columns.append(header)
        return True

    def _original_text(self) -> str | None:
        sheet = sheet_named(self._sheets, layout.ORIGINAL_SHEET)
        if sheet is None:
            return None
        parts = [(as_number(row.get(1, "")), row.get(2)) for row in _plain_rows(sheet)]
        packed = "".join(str(data) for _, data in sorted(it for it in parts if it[0] is not None))
        unpacker = zlib.decompressobj()
        try:
            text = unpacker.decompress(base64.b64decode(packed), MAX_PACK_BYTES).decode()
        except (ValueError, zlib.error):
            raise _damaged(self._file) from None
        if not unpacker.eof:
            raise _damaged(self._file)
        return text

    def _changes(self, original: Tree) -> dict[str, Any]:
        """Each entry that differs from the original, whole. None stands for one that is gone."""
        sections = layout.component_sections(original)
        changes: dict[str, Any] = {}
        for path, cell in self.rules.items():
            if path[0] in (*sections, "format", "extends", "replace"):
                raise cell.error(f"`{layout.dotted(path)}` does not belong on this sheet")
        # The engine gives the other seats no extra goods, if it is told of one seat's alone.
        by_seat = {path: it for path, it in self.rules.items() if _is_of_one_seat(path, original)}
        others = {path: cell for path, cell in self.rules.items() if path not in by_seat}
        rest = built(others, original) if others else {}
        for key in dict.fromkeys([*original, *rest]):
            if key not in (*sections, "format", "game") and rest.get(key) != original.get(key):
                changes[key] = rest.get(key)
        # A seat's empty table must not take the place of goods that are filled in beside it.
        for path, cell in sorted(by_seat.items(), key=lambda pair: len(pair[0])):
            changes[layout.dotted(path)] = built({path: cell}, None, len(path))
        for section in sections:
            # A sheet for a kind of which the pack has none may be missing.
            if not original[section] and sheet_named(self._sheets, section) is None:
                continue
            # A new good needs no value, so its id alone counts if another sheet has a use for it.
            bare_ids = self._words_outside(section) if section == layout.GOODS_SHEET else ()
            is_own = partial(self._is_own_column, section, original[section])
            table = read_components(self.sheet(section), original[section], bare_ids, is_own)
            self.tables[section] = table
            changes |= _changed_components(section, table, original[section], self._errors)
        return changes

    def _words_outside(self, section: str) -> set[str]:
        """On all other sheets: the later parts of dotted keys, and the words of effects."""
        others = [sheet for sheet in self._sheets if sheet is not self.sheet(section)]
        others = [sheet for sheet in others if sheet.name != layout.EXAMPLES_SHEET]
        texts = [text for it in others for row in it.rows for text in it.texts(row).values()]
        words = [part for text in texts for part in text.split(".")[1:]]
        effects = (text for text in texts if text.startswith(layout.TOML_OPENERS))
        words += [word for text in effects for word in re.findall(r"[\w-]+", text)]
        return set(map(_core.normalize, words))

    def _traced(self, message: str) -> str:
        """The engine's error, with the cell that is nearest to its key."""
        path = tuple(_core.key_segments(message.partition(": ")[0]) or ())
        is_a_column = len(path) == 3 and "unknown key" in message
        hint = "; if the column is your own, begin its header with #" if is_a_column else ""
        return f"{self._place_of(path, message)}: {message}{hint}"

    def _place_of(self, path: Path, message: str) -> str:
        section = str(path[0]) if path else ""
        missing = (*path, *re.findall(r"`([^`]+)` is missing", message))
        if section not in self.tables:
            cell = self._blank_rules.get(missing) or _nearest(self.rules, path, message)
            return self._file if cell is None else cell.place
        table = self.tables[section]
        row = table.rows.get(str(path[1])) if len(path) > 1 else None
        if row is None:
            return self.sheet(section).place
        # A key that is missing belongs in its blank cell.
        if header := table.columns.get(missing[2:]):
            return header._replace(row=row.id.row).place
        if cell := _nearest(row.filled, path[2:], message):
            return cell.place
        header = _nearest(table.columns, path[2:], message)
        return (row.id if header is None else header._replace(row=row.id.row)).place


def _cause_in(message: str) -> str:
    fault = _FAULT.fullmatch(message)
    return fault["rest"] if fault else message


@lru_cache(maxsize=256)
def _may_be_a_key(game: str, section: str, word: str) -> bool:
    """Whether the engine takes a word for a key of such a component, or for a slip of one."""
    try:
        _core.Engine(game, None, changes=[(f"{section}.probe", json.dumps({word: 0}))])
    except PackError as error:
        return "unknown key; expected" not in str(error)
    return True


def _is_of_one_seat(path: Path, original: Tree) -> bool:
    """Whether it is a seat's extra goods, and the original has none for so many players."""
    if path[:2] != ("rules", "extra_goods") or len(path) < 4:
        return False
    return path[2] not in original.get("rules", {}).get("extra_goods", {})


def _plain_rows(sheet: Sheet) -> list[dict[int, Any]]:
    rows = sheet.rows.values()
    return [{n: it for n, it in row.items() if isinstance(it, str | int | float)} for row in rows]


def _damaged(file: str) -> InputError:
    return InputError(
        f"{file}: its hidden sheet {layout.ORIGINAL_SHEET} has been changed; delete that sheet, "
        "and the workbook is read against the built-in pack"
    )


def _tree_of(text: str, built_in: _core.Engine, file: str) -> Tree:
    try:
        tree = tomllib.loads(text)
    except (ValueError, RecursionError):
        raise _damaged(file) from None
    # A kind without any component has no header in the text.
    sections = layout.component_sections(json.loads(built_in.pack_json()))
    tree = {section: {} for section in sections} | tree
    is_sound = tree.get("game") == built_in.id and layout.component_sections(tree) == sections
    if not is_sound or not all(
        isinstance(it, dict) for key in sections for it in tree[key].values()
    ):
        raise _damaged(file)
    return tree


def _changed_components(
    section: str, table: Table, original: Tree, errors: list[str]
) -> dict[str, Any]:
    """A row that cannot be read is left as it was, and adds to the ``errors``."""
    if len(table.rows) > MAX_COMPONENTS:
        last = list(table.rows.values())[MAX_COMPONENTS]
        raise last.id.error(f"a sheet has at most {MAX_COMPONENTS:,} components")
    changes: dict[str, Any] = {f"{section}.{id}": None for id in original if id not in table.rows}
    has_columns = [key for key in layout.MAY_BE_EMPTY if any(it[0] == key for it in table.columns)]
    old_ids = [id for id in original if id in table.rows]
    # New components follow the others by their ids, so that sorting the rows changes nothing.
    new_ids = sorted(table.rows.keys() - original)
    for id in old_ids + new_ids:
        before = {key: it for key, it in original.get(id, {}).items() if key != layout.BOOKKEEPING}
        filled = table.rows[id].filled.items()
        cells = {path: it for path, it in filled if not _is_idle_zero(path, it, before)}
        try:
            entry = built(cells, before) if cells else {}
        except InputError as error:
            errors.append(str(error))
            continue
        # Deleting this column makes no value more certain.
        if (layout.SOURCES,) not in table.columns and entry.get("source") == before.get("source"):
            entry |= {key: it for key, it in before.items() if key == layout.SOURCES}
        had = [key for key in layout.MAY_BE_EMPTY if key in before]
        for key in had if before else has_columns:
            entry.setdefault(key, {})
        if id not in original or entry != before:
            changes[f"{section}.{id}"] = {key: entry[key] for key in before if key in entry} | entry
    return changes


def _is_idle_zero(path: Path, cell: Cell, before: Tree) -> bool:
    """People fill the blank cells of a price or a reward with 0, which changes nothing."""
    is_an_amount = len(path) == 2 and path[0] in layout.MAY_BE_EMPTY
    was_blank = is_an_amount and path[1] not in before.get(str(path[0]), {})
    return was_blank and cell.value is not None and as_number(cell.value) == 0


def _nearest(cells: dict[Path, Cell], path: Sequence[str | int], message: str) -> Cell | None:
    """The cell at a path, or else one below it. Of those, one that the message names is best."""
    below = {key: cell for key, cell in cells.items() if key[: len(path)] == tuple(path)}
    words = re.findall(r"`([^`]+)`", message)[:1]
    named = [cell for key, cell in below.items() if list(key[len(path) :][:1]) == words]
    if named:
        return named[0]
    if not below and len(path) > 1:
        return _nearest(cells, path[:-1], "")
    return next(iter(below.values()), None) if path else None
