"""How a table's values are written, in its cells and in sentences."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import polars as pl

from meeplesim._base.text import ordinal

# One row of a table, by the names of its columns.
Row: TypeAlias = Mapping[str, Any]

# A style is any of Python's formats for a number, such as these.
SHARE = ".1%"
NUMBER = ".2f"
CHANGE = "+.2f"
# Or it is one of these. The last is a share or a number, as the row's `unit` says.
TEXT = "text"
SEAT = "seat"
PERCENTAGE_POINTS = "percentage points"
BY_UNIT = "unit"


@dataclass(frozen=True)
class Column:
    """How one column of a table is shown, with its interval if it has one."""

    title: str
    name: str
    style: str = TEXT
    main: bool = False
    """Whether its interval is ``low`` and ``high``, rather than ``NAME_low`` and ``NAME_high``."""
    is_long: bool = False
    """Whether its cells are wrapped."""

    @property
    def is_text(self) -> bool:
        return self.style == TEXT

    def cell(self, row: Row) -> str:
        value = row[self.name]
        if value is None:
            return "-"
        if isinstance(value, bool):
            return "yes" if value else "no"
        if self.style == TEXT:
            return str(value)
        if self.style == SEAT:
            return ordinal(value)
        style = self.style
        if style == BY_UNIT:
            style = SHARE if row["unit"] == "share" else NUMBER
        prefix = "" if self.main else f"{self.name}_"
        return format_interval(value, row.get(f"{prefix}low"), row.get(f"{prefix}high"), style)


class ShownTable(NamedTuple):
    columns: list[Column]
    rows: list[list[str]]
    title: str = ""
    examples: Sequence[str] = ()
    """For each row, the label of a game to watch, if the finding has that game."""


def error_columns() -> list[Column]:
    """The two parts of the interval of a main value that is a share."""
    return [
        Column("± from luck", "sampling_error", SHARE),
        Column("± from the agents", "agent_error", SHARE),
    ]


def show_table(table: pl.DataFrame, columns: Sequence[Column], title: str = "") -> ShownTable:
    """A table's cells as text. A column without any value is left out."""
    shown = [column for column in columns if table[column.name].is_not_null().any()]
    rows = [[column.cell(row) for column in shown] for row in table.iter_rows(named=True)]
    return ShownTable(shown, rows, title)


def format_estimate(row: Row, name: str, style: str = SHARE) -> str:
    """One of a row's values with its interval, for a sentence."""
    return Column("", name, style, main=f"{name}_low" not in row).cell(row)


def format_interval(value: float, low: float | None, high: float | None, style: str) -> str:
    """Such as ``40.1% (39.6% to 40.6%)``, or the value alone if it has no interval."""
    if style == PERCENTAGE_POINTS:
        low, high = (None if end is None else 100 * end for end in (low, high))
        return format_interval(100 * value, low, high, ".1f")
    # The option z keeps a tiny negative number from showing as -0.0. It must follow the sign.
    sign = "+" if style.startswith("+") else ""
    style = f"{sign}z{style.removeprefix('+')}"
    if low is None or high is None or math.isnan(low):
        return f"{value:{style}}"
    return f"{value:{style}} ({low:{style}} to {high:{style}})"
