"""What presenting a question gives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from meeplesim.studies._present.cells import BY_UNIT, Column, ShownTable, show_table
from meeplesim.studies._present.charts import ChartSpec

FIGURES_COLUMNS = [Column("", "metric", is_long=True), Column("Value", "value", BY_UNIT, main=True)]


class Topic(NamedTuple):
    """Sentences that belong together. The heading may be empty."""

    heading: str
    sentences: Sequence[str]


class Headline(NamedTuple):
    """One sentence that the top of a study may have."""

    sentence: str
    gravity: float = 0
    """How much it matters, as a win share. It is 0 for what is no fault."""
    advice: str = ""
    """A sentence that ends in the command to run next, if this is the gravest."""
    is_closing: bool = False
    """Whether it counts what is still undecided. That one is always told, and comes last."""


def sentences_of(topics: Iterable[Topic]) -> list[str]:
    return [sentence for topic in topics for sentence in topic.sentences]


@dataclass(frozen=True)
class Layout:
    """What an output shows beside an answer's sentences."""

    columns: Sequence[Column]
    """Without any, the answer's own table is not shown."""
    charts: Sequence[ChartSpec]
    method: str
    """The paragraph that a report has for it under "Methods"."""
    leading_tables: Sequence[ShownTable] = ()
    """They stand before the charts."""
    shows_figures: bool = True
    """Whether the figures have a table of their own."""


@dataclass(frozen=True)
class Answer:
    """The answer to one question, ready for a terminal, a notebook or a report."""

    question: str
    topics: Sequence[Topic]
    table: pl.DataFrame
    layout: Layout
    figures: pl.DataFrame | None = None
    notes: Sequence[str] = ()
    """They are added to the notes that limit the finding."""
    headlines: Sequence[Headline] = ()

    @property
    def sentences(self) -> list[str]:
        return sentences_of(self.topics)

    def shown_tables(self) -> list[ShownTable]:
        tables = [show_table(self.table, self.layout.columns)] if self.layout.columns else []
        if self.figures is not None and self.layout.shows_figures:
            tables.append(show_table(self.figures, FIGURES_COLUMNS))
        return tables


def without_heading(*sentences: str) -> list[Topic]:
    return [Topic("", sentences)]
