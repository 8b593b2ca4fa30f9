"""What a chart shows, as plain data. Drawing it needs matplotlib, which is slow to import."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import polars as pl

# A value and its interval; None where there is none.
Point: TypeAlias = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class Dots:
    """A row for each label, with a dot and an interval for each series."""

    title: str
    axis: str
    labels: Sequence[str]
    series: dict[str, list[Point]]
    percent: bool = True
    # A value to compare with, its name, and the tolerance around it.
    line: tuple[float, str, float] | None = None
    flagged: Sequence[bool] = field(default=())


@dataclass(frozen=True)
class Curve:
    title: str
    axes: tuple[str, str]
    steps: Sequence[int]
    points: list[Point]
    line: tuple[float, str] | None = None


@dataclass(frozen=True)
class Bars:
    """A histogram: each bar is its lowest value, width and share."""

    title: str
    axes: tuple[str, str]
    bars: Sequence[tuple[float, float, float]]


Panel: TypeAlias = Dots | Curve | Bars
MOST_ROWS = 24


def points_of(table: pl.DataFrame, name: str) -> list[Point]:
    prefix = f"{name}_" if f"{name}_low" in table.columns else ""
    return table.select(name, f"{prefix}low", f"{prefix}high").rows()


def ends(table: pl.DataFrame, title: str) -> tuple[pl.DataFrame, str]:
    """Of a long ranking, a chart shows both ends."""
    if len(table) <= MOST_ROWS:
        return table, title
    half = MOST_ROWS // 2
    both = pl.concat([table.head(half), table.tail(half)])
    return both, f"{title}: top and bottom {half} of {len(table)}"


def heading(kind: str) -> str:
    return kind.replace("_", " ").capitalize()
