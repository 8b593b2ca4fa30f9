"""What presenting a question gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from meeplesim.studies._present.cells import BY_UNIT, Column, ShownTable, show_table
from meeplesim.studies._present.charts import ChartSpec

FIGURES_COLUMNS = [Column("", "metric"), Column("Value", "value", BY_UNIT, main=True)]


@dataclass(frozen=True)
class Layout:
    """What an output shows beside an answer's sentences."""

    columns: Sequence[Column]
    charts: Sequence[ChartSpec]
    method: str
    """The paragraph that a report has for it under "Methods"."""


@dataclass(frozen=True)
class Answer:
    """The answer to one question, ready for a terminal, a notebook or a report."""

    question: str
    sentences: list[str]
    table: pl.DataFrame
    layout: Layout
    figures: pl.DataFrame | None = None
    notes: Sequence[str] = ()
    """They are added to the notes that limit the finding."""

    def shown_tables(self) -> list[ShownTable]:
        tables = [show_table(self.table, self.layout.columns)]
        if self.figures is not None:
            tables.append(show_table(self.figures, FIGURES_COLUMNS))
        return tables
