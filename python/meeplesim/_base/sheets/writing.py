"""Writing workbooks, in which all text stays text."""

from __future__ import annotations

import io
import math
import re
import zipfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from meeplesim._base.outputs.writing import write_bytes
from meeplesim._base.text import plain
from meeplesim._core import InputError

# Column widths are in letters.
MIN_WIDTH = 7
MAX_WIDTH = 48
HEADER_WIDTH = 16
MAX_TEXT_LENGTH = 32_767
TEXT_FORMAT = "@"
HEADER_FILL = "E4EEF5"
# A column offers its choices in so many rows below the last.
SPARE_ROWS = 200
# The part of a workbook that has its seal, and what stands there until that is known.
PROPERTIES = "docProps/core.xml"
UNSEALED = "unsealed"


class NewSheet(NamedTuple):
    """One sheet to write. Its first row is the header, and its first column stays in sight."""

    name: str
    rows: Sequence[Sequence[object]]
    is_hidden: bool = False
    wraps: bool = False
    choices: Mapping[str, str] = {}
    """For some headers, the range of cells that the column offers. Other values may be typed."""


def write_workbook(path: Path, kind: str, new_sheets: Sequence[NewSheet], *, force: bool) -> None:
    check_may_replace(path, kind, force=force)
    book = _book_of(new_sheets)
    book.properties.identifier = UNSEALED
    write_bytes(path, _sealed(io.BytesIO(bytes_of(book)), kind))


def _sealed(saved: io.BytesIO, kind: str) -> bytes:
    """The seal follows from the saved cells, so it goes into the saved file."""
    sealed = io.BytesIO()
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(sealed, "w") as new:
        for part in old.infolist():
            content = old.read(part)
            if part.filename == PROPERTIES:
                content = content.replace(UNSEALED.encode(), _seal(saved, kind).encode())
            new.writestr(part, content)
    return sealed.getvalue()


def check_may_replace(path: Path, kind: str, *, force: bool) -> None:
    """Without ``force``, only a workbook of this kind that nobody has changed is replaced."""
    if not force and path.exists() and not _is_as_we_wrote_it(path, kind):
        raise InputError(
            f"{path} is not as we wrote it, so its contents would be lost; "
            "choose another name, or give force=True"
        )


def _is_as_we_wrote_it(path: Path, kind: str) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return _seal(path, kind).encode() in archive.read(PROPERTIES)
    return path.stat().st_size == 0


def _seal(file: Path | io.BytesIO, kind: str) -> str:
    """Text that changes with any cell. A workbook keeps it among its properties."""
    with zipfile.ZipFile(file) as archive:
        sums = [part.CRC for part in archive.infolist() if part.filename.startswith("xl/")]
    return f"meeplesim {kind} {sum(sums):x}"


def bytes_of(book: Any) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _book_of(new_sheets: Sequence[NewSheet]) -> Any:
    import openpyxl
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "meeplesim"
    for new in new_sheets:
        sheet = book.create_sheet(new.name)
        for row, values in enumerate(new.rows, start=1):
            for column, value in enumerate(values, start=1):
                if value is not None:
                    fill(sheet.cell(row, column), value)
        for column, heading in enumerate(sheet[1]):
            heading.font = Font(bold=True)
            heading.fill = PatternFill("solid", fgColor=HEADER_FILL)
            heading.alignment = Alignment(wrap_text=True, vertical="top")
            letter = get_column_letter(column + 1)
            sheet.column_dimensions[letter].width = _width(new, column)
            if heading.value in new.choices:
                offer = DataValidation(type="list", formula1=new.choices[heading.value])
                offer.add(f"{letter}2:{letter}{len(new.rows) + SPARE_ROWS}")
                sheet.add_data_validation(offer)
        for cells in sheet.iter_rows(min_row=2) if new.wraps else ():
            for cell in cells:
                cell.alignment = Alignment(wrap_text=True, vertical="top")
        sheet.freeze_panes = "B2"
        if new.is_hidden:
            sheet.sheet_state = "hidden"
    return book


def fill(cell: Any, value: object) -> None:
    """What is neither text nor a finite number leaves the cell blank."""
    if isinstance(value, str):
        cell.value = _storable(value)
        # Otherwise a name such as `=1+1` would be a formula, now or once it is edited.
        cell.data_type = "s"
        cell.number_format = TEXT_FORMAT
    else:
        cell.value = value if isinstance(value, int | float) and math.isfinite(value) else None


def _storable(text: str) -> str:
    """A workbook would read `_x0041_` as the letter A, unless its underscore is written so too."""
    return re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", plain(text))[:MAX_TEXT_LENGTH]


def _width(new: NewSheet, column: int) -> int:
    header, *rows = new.rows
    texts = [row[column] for row in rows if column < len(row) and isinstance(row[column], str)]
    longest = max((len(str(text)) for text in texts), default=0)
    return min(max(longest, min(len(str(header[column])), HEADER_WIDTH), MIN_WIDTH), MAX_WIDTH) + 2
