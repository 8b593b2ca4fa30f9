"""Spreadsheets as plain cells: reading workbooks and CSV files within limits."""

from __future__ import annotations

import codecs
import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from meeplesim._base.checks import short_repr
from meeplesim._base.files import PathLike, is_workbook, read_bytes
from meeplesim._core import InputError

MAX_FILE_BYTES = 8 << 20
# A workbook is a ZIP file, and its sheets may take this much once they are unpacked.
MAX_UNPACKED_BYTES = 16 << 20
MAX_SHEETS = 100
MAX_ROWS = 50_000
MAX_COLUMNS = 1000
MAX_CELLS = 300_000
DELIMITERS = ",;\t|"
# A formula's result may miss a whole number by so much.
ROUNDING = 1e-9

_MERGED = re.compile(rb'mergeCell\s+ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
# Three digits after the mark may be meant as thousands, so such a number stays text.
_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d{1,2})?")
# This is read after a CSV file, to see whether it gets a row of its own. It is no character.
_AFTER_THE_END = "\uffff\uffff"


class Unreadable(NamedTuple):
    """What stands in a cell that has no value to go by. It is an error only if the cell is used."""

    cause: str
    date: str | None = None


Value: TypeAlias = bool | int | float | str


class Cell(NamedTuple):
    """Rows and columns count from 1, as a spreadsheet shows them."""

    sheet: Sheet
    row: int
    column: int

    @property
    def value(self) -> Value | None:
        """It is None if the cell is blank."""
        value = self.sheet.rows.get(self.row, {}).get(self.column)
        for top, left, bottom, right in self.sheet.merged if value is None else ():
            is_within = top <= self.row <= bottom and left <= self.column <= right
            if is_within and self.sheet.rows.get(top, {}).get(left) is not None:
                raise self.error("it is merged with other cells; give each its own value")
        if isinstance(value, Unreadable):
            raise self.error(value.cause)
        return value

    @property
    def place(self) -> str:
        """Such as "rooms.xlsx, sheet rooms, cell C4"."""
        return f"{self.sheet.place}, cell {self.name}"

    @property
    def name(self) -> str:
        letters = ""
        rest = self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")


@dataclass(eq=False)
class Sheet:
    file: str
    name: str | None
    """A CSV file has none."""
    rows: dict[int, dict[int, Value | Unreadable]] = field(default_factory=dict)
    """The cells that are not blank, by row and column."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """The top, left, bottom and right of each range of merged cells."""

    @property
    def place(self) -> str:
        return self.file if self.name is None else f"{self.file}, sheet {self.name}"

    def label(self, row: int, column: int) -> str:
        """A cell that only names something, which a date may do as well as a number or a word."""
        value = self.rows[row][column]
        if isinstance(value, Unreadable) and value.date is not None:
            return value.date
        value = Cell(self, row, column).value or 0
        number = as_number(value) if type(value) is not str else None
        return str(value if number is None else number).strip().casefold()

    def texts(self, row: int) -> dict[int, str]:
        """The cells of a row that hold text, by their columns."""
        return {column: it for column, it in self.rows[row].items() if isinstance(it, str)}


def as_number(value: Value) -> int | float | None:
    """The number in a cell, also if it is stored as text. A whole one is an int."""
    if isinstance(value, str):
        text = value.strip().replace("\N{MINUS SIGN}", "-")
        if not _NUMBER.fullmatch(text):
            return None
        value = float(text.replace(",", "."))
    if isinstance(value, bool) or not abs(value) < 2**53:
        return None
    return round(value) if abs(value - round(value)) < ROUNDING else value


def read_sheets(path: PathLike) -> list[Sheet]:
    """The sheets of a workbook, or a file of any other name as the one sheet of a CSV file."""
    is_csv = not is_workbook(path)
    data = read_bytes(path, MAX_FILE_BYTES)
    if is_csv:
        return [_csv_sheet(data, str(path))]
    try:
        with warnings.catch_warnings():
            # openpyxl warns of every feature of Excel that it would not write back.
            warnings.simplefilter("ignore")
            return _workbook_sheets(data, str(path))
    except InputError:
        raise
    # A damaged file can make the reader fail in almost any way.
    except Exception as cause:
        reason = short_repr(str(cause) or type(cause).__name__)
        raise InputError(
            f"{path}: this is no workbook, or is damaged or locked: {reason}"
        ) from None


def _workbook_sheets(data: bytes, file: str) -> list[Sheet]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise InputError(f"{file}: a workbook unpacks to at most {MAX_UNPACKED_BYTES >> 20} MiB")

    # One reading has what the formulas gave, and the other tells which cells have formulas.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
        for only in (True, False)
    )
    if len(values.worksheets) > MAX_SHEETS:
        raise InputError(f"{file}: a workbook has at most {MAX_SHEETS} sheets")
    sheets = []
    cells_left = MAX_CELLS
    for with_values, with_formulas in zip(values.worksheets, formulas.worksheets, strict=True):
        sheet = Sheet(file, with_values.title, merged=_merged_ranges(with_values))
        for cell, formula in _cell_pairs(with_values, with_formulas, sheet):
            if (value := _value_of(cell, formula)) is not None:
                sheet.rows.setdefault(formula.row, {})[formula.column] = value
                cells_left -= 1
            if cells_left < 0:
                raise InputError(f"{file}: a workbook has at most {MAX_CELLS:,} filled cells")
        sheets.append(sheet)
    return sheets


def _cell_pairs(with_values: Any, with_formulas: Any, sheet: Sheet) -> Iterator[tuple[Any, Any]]:
    for each in (with_values, with_formulas):
        # Some programs state a wrong size, by which cells would be left out in silence.
        each.reset_dimensions()
    rows = zip(with_values.iter_rows(), with_formulas.iter_rows(), strict=True)
    cells_seen = 0
    for number, (values, formulas) in enumerate(rows, start=1):
        cells_seen += len(values) + 1
        if cells_seen > 10 * MAX_CELLS:
            raise _too_large(sheet)
        for cell, formula in zip(values, formulas, strict=True):
            if formula.value is not None:
                if number > MAX_ROWS or formula.column > MAX_COLUMNS:
                    raise _too_large(sheet)
                yield cell, formula


def _too_large(sheet: Sheet) -> InputError:
    limits = f"{MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns"
    return InputError(f"{sheet.place}: a sheet has at most {limits}, and {MAX_CELLS:,} cells")


def _value_of(cell: Any, formula: Any) -> Value | Unreadable | None:
    value = cell.value
    if cell.data_type == "e":
        return Unreadable(f"its formula gives the error {value}")
    # A formula that gives empty text is stored as one of the type `str`, without a value.
    if value is None and formula.data_type == "f" and cell.data_type != "str":
        return Unreadable("its formula has no stored value; open the workbook, and save it again")
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    if isinstance(value, bool | int | float | str):
        return value
    remedy = "format the cell as text or as a number, and type it anew"
    return Unreadable(f"it holds a date or a time ({value}); {remedy}", date=str(value))


def _merged_ranges(worksheet: Any) -> list[tuple[int, int, int, int]]:
    from openpyxl.utils import range_boundaries

    # openpyxl reads these only in its other mode, which makes an object for every merged cell.
    with worksheet._get_source() as source:  # noqa: SLF001
        references = _MERGED.findall(source.read())[:MAX_COLUMNS]
    ranges: list[Any] = [range_boundaries(reference.decode()) for reference in references]
    return [(top, left, bottom, right) for left, top, right, bottom in ranges]


def _csv_sheet(data: bytes, file: str) -> Sheet:
    text = _decoded(data)
    # Excel reads a first line such as `sep=;` as the delimiter, and shows no row for it.
    if stated := re.match(r"sep=(.)\r?\n", text):
        delimiter, text = stated[1], text[stated.end() :]
    else:
        delimiter = _delimiter_of(text)
    sheet = Sheet(file, None)
    cells = 0
    try:
        for number, line in _csv_rows(text, delimiter, file):
            filled: dict[int, Any] = {n: it for n, it in enumerate(line, start=1) if it.strip()}
            cells += len(filled)
            if filled and (number > MAX_ROWS or max(filled) > MAX_COLUMNS or cells > MAX_CELLS):
                raise _too_large(sheet)
            if filled:
                sheet.rows[number] = filled
    except (csv.Error, ValueError) as cause:
        if isinstance(cause, InputError):
            raise
        raise InputError(f"{file}: this is no CSV file: {cause}") from None
    return sheet


def _csv_rows(text: str, delimiter: str, file: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number. A quote that is never closed would swallow all later rows."""
    lines = itertools.chain(io.StringIO(text, newline=""), [_AFTER_THE_END])
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(rows, start=1):
        if row and row[-1].endswith(_AFTER_THE_END):
            if row != [_AFTER_THE_END]:
                raise InputError(f'{file}, row {number}: a " opens here and is never closed')
            return
        yield number, row


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # This is what Excel writes as plain "CSV" in the West.
        return data.decode("cp1252", errors="replace")


def _delimiter_of(text: str) -> str:
    """The sign that most of the first lines have. A comma may be a decimal one, so it is last."""
    lines = text.splitlines()[:200]
    return max(reversed(DELIMITERS), key=lambda sign: sum(sign in line for line in lines))
