"""The answer to one question: sentences, a table and charts."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from meeplesim._base import text as _text
from meeplesim._base.files import PathLike
from meeplesim.studies._panels import Panel

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHARE, NUMBER, CHANGE = ".1%", ".2f", "+.2f"
ROWS_IN_A_TERMINAL = 40


@dataclass(frozen=True)
class Column:
    """How one column of a table is shown, with its interval if it has one."""

    title: str
    name: str
    # A format; "text", "seat", or "unit" to follow the row's unit.
    style: str = "text"
    main: bool = False

    def cell(self, row: Mapping[str, Any]) -> str:
        value, style = row[self.name], self.style
        if isinstance(value, bool):
            return "yes" if value else "no"
        if value is None or style == "text":
            return "-" if value is None else str(value)
        if style == "seat":
            return _text.ordinal(value)
        if style == "unit":
            style = SHARE if row["unit"] == "share" else NUMBER
        prefix = "" if self.main else f"{self.name}_"
        return ranged(value, row.get(f"{prefix}low"), row.get(f"{prefix}high"), style)


ERRORS = [
    Column("Error from deals", "sampling_error", SHARE),
    Column("Error from agents", "agent_error", SHARE),
]


def ranged(value: float, low: float | None, high: float | None, style: str) -> str:
    """Such as ``40.1% (39.6% to 40.6%)``."""
    style = f"+z{style[1:]}" if style.startswith("+") else f"z{style}"
    if low is None or high is None or math.isnan(low):
        return f"{value:{style}}"
    return f"{value:{style}} ({low:{style}} to {high:{style}})"


def said(row: Mapping[str, Any], name: str, style: str = SHARE) -> str:
    """A row's value with its interval, for a sentence."""
    return Column("", name, style, main=f"{name}_low" not in row).cell(row)


def frame(columns: Mapping[str, Any]) -> pl.DataFrame:
    """A table in which what cannot be estimated is null."""
    return pl.DataFrame(dict(columns)).fill_nan(None)


@dataclass(frozen=True, repr=False)
class Finding:
    """The answer to one question. Print it, or show it in a notebook."""

    question: str
    sentences: list[str]
    """The answer in plain words."""
    table: pl.DataFrame
    """Shares run from 0 to 1. ``low`` and ``high`` are the 95% interval of the main value."""
    about: dict[str, Any]
    """Pack, agents, seed, games, version, notes, and the command that repeats it."""
    _columns: Sequence[Column]
    _panels: Sequence[Panel]
    _method: str
    figures: pl.DataFrame | None = field(default=None, kw_only=True)
    """Further values, if the question has any: metric, unit, value, low, high."""

    def plot(self) -> Figure:
        """Its charts, as one matplotlib figure."""
        from meeplesim.studies._charts import figure

        return figure(self._panels, caption(self.about))

    def summary(self) -> dict[str, Any]:
        """What ``--json`` prints: ``about``, the sentences, and the tables as rows."""
        further = None if self.figures is None else self.figures.to_dicts()
        tables = {"table": self.table.to_dicts(), "figures": further}
        return {**self.about, "question": self.question, "sentences": self.sentences, **tables}

    def save(self, path: PathLike) -> Path:
        """Write a report of it alone, as :meth:`Study.save` does."""
        from meeplesim.studies._study import Study

        name = self.about["name"]
        return Study(self.question, self.sentences, {name: self}, self.about).save(path)

    def _tables(self) -> list[tuple[list[Column], list[list[str]]]]:
        further = [Column("", "metric"), Column("Value", "value", "unit", main=True)]
        shown = []
        for table, columns in ((self.table, self._columns), (self.figures, further)):
            if table is not None:
                used = [column for column in columns if table[column.name].is_not_null().any()]
                rows = [[each.cell(row) for each in used] for row in table.iter_rows(named=True)]
                shown.append((used, rows))
        return shown

    def __repr__(self) -> str:
        parts = [self.question, paragraphs(self.sentences)]
        for columns, rows in self._tables():
            text = _text.table([column.title for column in columns], rows[:ROWS_IN_A_TERMINAL])
            more = len(rows) - ROWS_IN_A_TERMINAL
            parts.append(text + f"\n... and {more} more rows in the table" * (more > 0))
        return "\n\n".join([*parts, footer(self.about)])

    def _repr_html_(self) -> str:
        from meeplesim.studies._report import fragment

        return fragment(self)


def paragraphs(sentences: Sequence[str]) -> str:
    return "\n".join(textwrap.fill(_text.plain(each), 100) for each in sentences)


def caption(about: Mapping[str, Any]) -> str:
    packs = [about["pack"], *([about["variant"]["pack"]] if "variant" in about else [])]
    named = " against ".join(
        f"{_text.pack_line(pack).removeprefix('Pack: ')}, "
        f"{pack['sources']['reconstructed']:.0%} reconstructed"
        for pack in packs
    )
    return (
        f"{about['game']}, {_text.counted(about['players'], 'player')}. Pack: {named}. "
        f"Agents: {', '.join(dict.fromkeys(about['agents']))}. Seed {about['seed']}, "
        f"{about['games']:,} games. meeplesim {about['version']}."
    )


def footer(about: Mapping[str, Any]) -> str:
    command = _text.plain(about["command"])
    return f"{paragraphs([caption(about), *about['notes']])}\nTo repeat: {command}"
