"""Writes a pack into a copy of the workbook that it came from, and leaves the user's own alone."""

from __future__ import annotations

import io
import json
import pathlib
import tempfile
import warnings
from collections.abc import Mapping
from typing import Any

from meeplesim import _core
from meeplesim._base.sheets.cells import Cell
from meeplesim._base.sheets.writing import bytes_of, fill
from meeplesim._core import InputError, PackError
from meeplesim._model.workbook import layout
from meeplesim._model.workbook.cells import Table
from meeplesim._model.workbook.layout import Path, Tree
from meeplesim._model.workbook.reading import Workbook, pack_text_of
from meeplesim._render.pictures import picture_of
from meeplesim._render.scene import PackScene


def what_it_reads(pack: PackScene, section: str, id: str) -> str | None:
    values = pack.values[section][id]
    is_in_play = values.get("enabled", True) and values.get("count", 1)
    return picture_of(pack).full_text(pack, f"{section}.{id}") or None if is_in_play else None


def updated(source: pathlib.Path, engine: _core.Engine, pack: PackScene) -> bytes | None:
    """It is None if the workbook is gone or broken by now, or cannot be made to hold the pack."""
    try:
        old = Workbook(source)
        before = _core.Engine(
            engine.id, engine.players, stored=old.pack_text(engine.id, engine.players)
        )
    except (InputError, PackError):
        return None
    book = _opened(source)
    _freeze_formulas(book, old)
    was, now = (json.loads(each.pack_json()) for each in (before, engine))
    for section, table in old.tables.items():
        sheet = book[old.sheet(section).name]
        _update_components(sheet, table, was[section], now[section])
        _update_readings(sheet, table, section, pack)
    sections = layout.component_sections(now)
    was, now = ({key: it for key, it in tree.items() if key not in sections} for tree in (was, now))
    _update_rules(book[old.sheet(layout.RULES_SHEET).name], old.rules, was, now)
    data = bytes_of(book)
    return data if _holds(data, engine) else None


def _opened(source: pathlib.Path) -> Any:
    import openpyxl

    with warnings.catch_warnings():
        # openpyxl warns of every feature of Excel that it does not write back.
        warnings.simplefilter("ignore")
        book = openpyxl.load_workbook(io.BytesIO(source.read_bytes()), rich_text=True)
    # It has the user's work in it, so nothing may take it for one that is safe to replace.
    book.properties.identifier = None
    return book


def _holds(data: bytes, engine: _core.Engine) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "pack.xlsx")
        path.write_bytes(data)
        try:
            text = pack_text_of(path, engine.id, engine.players)
        except PackError:
            return False
    # Its hash may differ, since that depends on the order of a row's columns.
    again = _core.Engine(engine.id, engine.players, stored=text)
    return _without_zeros(again) == _without_zeros(engine)


def _without_zeros(engine: _core.Engine) -> Tree:
    """A workbook takes a 0 in a price or a reward for a blank."""
    tree: Tree = json.loads(engine.pack_json())
    for section in layout.component_sections(tree):
        for entry in tree[section].values():
            for key in entry.keys() & layout.MAY_BE_EMPTY:
                entry[key] = {good: it for good, it in entry[key].items() if it != 0}
    return tree


def _freeze_formulas(book: Any, old: Workbook) -> None:
    """We cannot work formulas out, so each in the pack's cells becomes its value and a comment."""
    from openpyxl.comments import Comment

    for read in old.cells():
        cell = book[read.sheet.name].cell(read.row, read.column)
        if cell.data_type == "f":
            earlier = f"{cell.comment.text}\n" if cell.comment else ""
            formula = getattr(cell.value, "text", cell.value)
            cell.comment = Comment(f"{earlier}This was the formula {formula}", "meeplesim")
            fill(cell, read.value)


def _changed_cells(
    before: Tree, after: Tree, filled: Mapping[Path, Cell], known: Mapping[Path, Cell]
) -> dict[Path, object]:
    """The new contents of each cell that differs. A table is spread out if the sheet has it so."""

    def spreads(path: Path) -> bool:
        if path in filled and filled[path].value not in ("{}", "[]"):
            return False
        has_parts = any(len(it) > len(path) and it[: len(path)] == path for it in known)
        return not path or has_parts or (path[-1] in layout.SPREAD_OUT and path not in known)

    old, new = (dict(layout.cells_of(each, (), spreads)) for each in (before, after))
    changes = {path: new.get(path) for path in old | new if old.get(path) != new.get(path)}
    # A whole cell now says what further columns had added to it.
    added = [it for it in filled if any(it[:end] in changes for end in range(1, len(it)))]
    return dict.fromkeys(added) | changes


def _update_components(sheet: Any, table: Table, before: Tree, after: Tree) -> None:
    columns = {path: cell.column for path, cell in table.columns.items()}
    for id in before | after:
        row = table.rows.get(id)
        number = sheet.max_row + 1 if row is None else row.id.row
        if row is None or id not in after:
            fill(
                sheet.cell(number, table.id.column),
                layout.quoted_if_odd(id) if id in after else None,
            )
        old, new = (layout.shown_entry(each.get(id, {})) for each in (before, after))
        changes = _changed_cells(old, new, row.filled if row else {}, table.columns)
        # An entry without any value is no cell of its own.
        changes.pop((), None)
        for path, value in changes.items():
            if path not in columns and value is not None:
                columns[path] = _last_filled_column(sheet) + 1
                fill(sheet.cell(table.id.row, columns[path]), layout.dotted(path))
            if path in columns:
                fill(sheet.cell(number, columns[path]), value)


def _last_filled_column(sheet: Any) -> int:
    filled = (cell for row in sheet.iter_rows() for cell in row if cell.value is not None)
    return max(int(cell.column) for cell in filled)


def _update_readings(sheet: Any, table: Table, section: str, pack: PackScene) -> None:
    for header in sheet[table.id.row]:
        if header.value == layout.READS:
            for id, row in table.rows.items():
                words = what_it_reads(pack, section, id) if id in pack.values[section] else None
                fill(sheet.cell(row.id.row, header.column), words)


def _update_rules(sheet: Any, rules: Mapping[Path, Cell], before: Tree, after: Tree) -> None:
    key_column, value_column = _columns_of_the_rules(sheet)
    for path, value in _changed_cells(before, after, rules, rules).items():
        if path in rules:
            fill(sheet.cell(rules[path].row, value_column), value)
        elif value is not None:
            number = sheet.max_row + 1
            fill(sheet.cell(number, key_column), layout.dotted(path))
            fill(sheet.cell(number, value_column), value)


def _columns_of_the_rules(sheet: Any) -> tuple[int, int]:
    for row in sheet.iter_rows():
        by_text = {_core.normalize(str(cell.value)): cell.column for cell in row}
        if layout.KEY in by_text and layout.VALUE in by_text:
            return by_text[layout.KEY], by_text[layout.VALUE]
    raise AssertionError("the workbook has been read, so it has these headers")
