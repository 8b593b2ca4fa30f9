"""What a chart shows, as plain data. ``_output.drawing`` draws it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import polars as pl

# A chart with more rows than this is too long to take in.
MAX_ROWS = 24
EDITED = "\N{BLACK STAR} "


class Dot(NamedTuple):
    """A value and its interval. Each is None if it could not be estimated."""

    value: float | None
    low: float | None
    high: float | None


class Reference(NamedTuple):
    """A dashed line at a value to compare with."""

    value: float
    name: str
    tolerance: float = 0
    """In a dot chart, a band reaches this far to each side of the line."""


class Bar(NamedTuple):
    left: float
    width: float
    share: float


@dataclass(frozen=True, kw_only=True)
class DotChart:
    """It has a row for each label, and in each row a dot with its interval for each series."""

    title: str
    axis: str
    labels: Sequence[str]
    series: dict[str, list[Dot]]
    unit: Literal["share", "percentage points", "number"] = "share"
    reference: Reference | None = None
    flagged: Sequence[bool] = ()
    """For each row, whether it is marked as standing out."""
    pale: Sequence[bool] = ()
    """For each row, whether it is drawn pale, since chance can explain where it lies."""

    @property
    def shows_only_chance(self) -> bool:
        return bool(self.pale) and all(self.pale)


@dataclass(frozen=True, kw_only=True)
class CurveChart:
    """A share over the course of a game, with its interval as a band."""

    title: str
    x_axis: str
    y_axis: str
    rounds: Sequence[int]
    dots: list[Dot]
    reference: Reference | None = None


@dataclass(frozen=True, kw_only=True)
class BarChart:
    """A histogram."""

    title: str
    x_axis: str
    y_axis: str
    bars: Sequence[Bar]


ChartSpec: TypeAlias = DotChart | CurveChart | BarChart


def dots_of(table: pl.DataFrame, name: str) -> list[Dot]:
    """One column's values with their intervals."""
    prefix = f"{name}_" if f"{name}_low" in table.columns else ""
    return [Dot(*row) for row in table.select(name, f"{prefix}low", f"{prefix}high").rows()]


def labels_of(rows: pl.DataFrame) -> list[str]:
    """The components' names, with a mark on those that are new or changed."""
    return [EDITED * is_edited + name for name, is_edited in rows.select("name", "edited").rows()]


def both_ends(ranking: pl.DataFrame, title: str) -> tuple[pl.DataFrame, str]:
    """The rows of a ranking that fit in a chart, with every edit, and a title that says so."""
    half = MAX_ROWS // 2
    is_edited = pl.col("edited") if "edited" in ranking.columns else pl.lit(value=False)
    is_in_the_middle = pl.int_range(pl.len()).is_between(half, len(ranking) - half - 1)
    rows = ranking.filter(is_edited | ~is_in_the_middle)
    if len(rows) == len(ranking):
        return rows, title
    and_yours = ", and yours" if len(rows) > MAX_ROWS else ""
    return rows, f"{title}: top and bottom {half} of {len(ranking)}{and_yours}"
