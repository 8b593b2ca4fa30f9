"""Reads the filled cells of a pack's sheets, each under the path of its value."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from meeplesim import _core
from meeplesim._base.checks import short_repr
from meeplesim._base.sheets.cells import Cell, Sheet, Value, as_number
from meeplesim._core import InputError
from meeplesim._model.workbook import layout
from meeplesim._model.workbook.layout import Path

# A column with such a header is the user's own.
_NOTES = re.compile(r"(#.*|(notes?|comments?|remarks?)([\W_].*)?)", re.DOTALL)
_DOTTED_KEY = re.compile(r"[a-z_]+(\.\w+|\[\d+\])+")
# A narrower row above the headers is a title or a note.
MIN_ROW_WIDTH = 3
_TOTAL = re.compile(r"((grand |sub ?)?totals?|sum|average):?")


class Row(NamedTuple):
    """One component."""

    id: Cell
    filled: dict[Path, Cell]


class Table(NamedTuple):
    """The sheet of one kind of component."""

    id: Cell
    """The header of the ids."""
    columns: dict[Path, Cell]
    """The cell of each other header."""
    rows: dict[str, Row]
    """By the components' ids."""


def sheet_named(sheets: Sequence[Sheet], name: str) -> Sheet | None:
    found = [sheet for sheet in sheets if _core.normalize(sheet.name or "") == name]
    if len(found) > 1:
        raise InputError(f"{found[1].place}: the sheet {found[0].name} has the same name")
    return found[0] if found else None


def read_components(
    sheet: Sheet,
    known_ids: Container[str],
    bare_ids: Container[str],
    is_own: Callable[[Cell], bool],
) -> Table:
    """A row with nothing but an id is a heading, unless that is one of ``bare_ids``."""
    header_row, headers = _header(sheet, [layout.ID], is_own)
    id_header = headers.pop((layout.ID,))
    id_column = id_header.column
    _check_none_is_above(id_header, known_ids.__contains__)
    # A column without a header is the user's own if it lies beside the table, but not within it.
    named = sheet.rows[header_row]
    unnamed = set(range(min(named), max(named))) - named.keys()
    rows: dict[str, Row] = {}
    for number in _rows_below(sheet, header_row):
        cells = {path: Cell(sheet, number, it.column) for path, it in headers.items()}
        id_cell = Cell(sheet, number, id_column)
        # A heading between the rows is text in their first column, and may be merged across them.
        is_bare = sheet.rows[number].keys() == {id_column}
        if is_bare and _core.normalize(text_of(id_cell.value or "")) not in bare_ids:
            continue
        if _sums_up(sheet, number, id_column, [cell.column for cell in headers.values()]):
            continue
        strays = sheet.rows[number].keys() & unnamed
        # A number right after the last column may be a new value whose header was forgotten.
        if type(sheet.rows[number].get(max(named) + 1)) in (int, float):
            strays.add(max(named) + 1)
        if strays:
            raise Cell(sheet, header_row, min(strays)).error(
                f"this column has a value in row {number}, so it needs a header, such as notes"
            )
        filled = {path: cell for path, cell in cells.items() if cell.value is not None}
        # Checkboxes may run down a whole column, far below the last component.
        has_only_checkboxes = all(isinstance(cell.value, bool) for cell in filled.values())
        if not (filled or is_bare) or (id_cell.value is None and has_only_checkboxes):
            continue
        if id_cell.value is None:
            raise id_cell.error("this row has values, so it needs an id")
        id = _core.normalize(text_of(id_cell.value))
        if re.search(r"[.\[\]]", id) or not id:
            raise id_cell.error("an id has no dot or square bracket, and is not empty")
        if id in rows:
            raise id_cell.error(f"the id `{id}` is also in cell {rows[id].id.name}")
        rows[id] = Row(id_cell, filled)
    table = Table(id_header, headers, rows)
    _check_no_blank_among_ticks(table, known_ids)
    return table


def _check_none_is_above(key_header: Cell, is_known: Callable[[str], bool]) -> None:
    """Sorting a sheet together with its header leaves some of its rows where titles belong."""
    sheet = key_header.sheet
    below = [sheet.rows[row].keys() for row in _rows_below(sheet, key_header.row)]
    widths = sorted(map(len, below))
    usual_width = max(widths[len(widths) // 2], MIN_ROW_WIDTH) if widths else MIN_ROW_WIDTH
    for row in sorted(number for number in sheet.rows if number < key_header.row):
        key = sheet.rows[row].get(key_header.column)
        under_headers = sheet.rows[row].keys() & sheet.rows[key_header.row].keys()
        has_a_number = any(not isinstance(sheet.rows[row][it], str) for it in under_headers)
        looks_like_the_others = has_a_number and len(under_headers) >= usual_width
        is_named = isinstance(key, str) and is_known(_core.normalize(key))
        if key is not None and len(under_headers) > 1 and (is_named or looks_like_the_others):
            raise Cell(sheet, row, key_header.column).error(
                f"this row stands above the headers in row {key_header.row}, as after sorting "
                "them along; move the headers back to the top"
            )


def _check_no_blank_among_ticks(table: Table, known_ids: Container[str]) -> None:
    """A blank means true under these headers, but one among ticks may be meant as false."""
    for path in [(key,) for key in layout.TRUE_IF_BLANK if (key,) in table.columns]:
        column = table.columns[path]
        cells = {id: column._replace(row=row.id.row) for id, row in table.rows.items()}
        ticks = [it for it in cells.values() if text_of(it.value or "").lower() in layout.TICKS]
        # Among TRUEs, a new row may leave it to the default, but an old one has been cleared.
        trues = [it for it in cells.values() if it.value is True]
        for id, cell in cells.items():
            if cell.value is None and (others := ticks or (trues if id in known_ids else [])):
                raise cell.error(
                    f"it is blank, while cell {others[0].name} has a tick; write TRUE or FALSE here"
                )


def _sums_up(sheet: Sheet, row: int, id_column: int, columns: list[int]) -> bool:
    """A component of such a name would have some text too, if only its source."""
    texts = sheet.texts(row)
    if not _TOTAL.fullmatch(texts.get(id_column, "").strip().lower()):
        return False
    return all(as_number(texts[column]) is not None for column in columns if column in texts)


def read_rules(sheet: Sheet) -> tuple[dict[Path, Cell], dict[Path, Cell]]:
    """The cell of each key that has a value, and of each that has none."""
    header_row, headers = _header(sheet, [layout.KEY, layout.VALUE], lambda _cell: True)
    _check_none_is_above(headers[(layout.KEY,)], _is_a_key_of_the_rules)
    filled: dict[Path, Cell] = {}
    blank: dict[Path, Cell] = {}
    for number in _rows_below(sheet, header_row):
        key, value = (
            Cell(sheet, number, headers[(it,)].column) for it in (layout.KEY, layout.VALUE)
        )
        if value.column not in sheet.rows[number]:
            _check_is_not_misplaced(key, value, header_row)
            text = sheet.texts(number).get(key.column, "")
            blank[tuple(_core.key_segments(text) or ())] = value
            continue
        if key.value is None:
            raise key.error("this row has a value, so it needs a key")
        path = _path_in(key)
        if path in filled:
            raise key.error(f"`{layout.dotted(path)}` is also in row {filled[path].row}")
        filled[path] = value
    return filled, blank


def _is_a_key_of_the_rules(text: str) -> bool:
    return text in ("game", layout.FORMAT_KEY) or _DOTTED_KEY.fullmatch(text) is not None


def _check_is_not_misplaced(key: Cell, value: Cell, header_row: int) -> None:
    """A key without a value is a heading, unless something stands right after the last column."""
    rows = key.sheet.rows
    stray = Cell(key.sheet, key.row, max(rows[header_row]) + 1)
    if {key.column, stray.column} <= rows[key.row].keys():
        raise stray.error(f"this column has no header; a value belongs in cell {value.name}")


def text_of(value: Value) -> str:
    """A cell's value where text is due. Someone may call a component 12."""
    if isinstance(value, str):
        quoted = layout.unquoted(value)
        return value.strip() if quoted is None else quoted
    number = as_number(value)
    return str(value if number is None else number)


def _rows_below(sheet: Sheet, header_row: int) -> Iterator[int]:
    return (number for number in sorted(sheet.rows) if number > header_row)


def _header(
    sheet: Sheet, needed: list[str], is_own: Callable[[Cell], bool]
) -> tuple[int, dict[Path, Cell]]:
    """The first row that has these headers. Any title above it is left alone."""
    for row in sorted(sheet.rows):
        texts = sheet.texts(row)
        if not set(needed) <= set(map(_core.normalize, texts.values())):
            continue
        headers: dict[Path, Cell] = {}
        for column in sheet.rows[row]:
            cell = Cell(sheet, row, column)
            text = str(cell.value).strip().lower()
            if _NOTES.fullmatch(text) or (_core.normalize(text) not in needed and is_own(cell)):
                continue
            path = _path_in(cell)
            if path in headers:
                raise cell.error(f"`{layout.dotted(path)}` is also in cell {headers[path].name}")
            headers[path] = cell
        return row, headers
    raise InputError(f"{sheet.place}: no row has the header {' and '.join(needed)}")


def _path_in(cell: Cell) -> Path:
    segments = _core.key_segments(str(cell.value))
    if not segments or not isinstance(segments[0], str):
        raise cell.error(
            f"{short_repr(cell.value)} is no key such as cost.wood; "
            "if the column is your own, begin its header with #"
        )
    return tuple(segments)
