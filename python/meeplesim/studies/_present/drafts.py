"""Sets several drafts side by side, and says which is better balanced."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from meeplesim._base.text import NO_VALUE, listed
from meeplesim.studies._present.answer import Answer, Layout, Topic
from meeplesim.studies._present.cells import PERCENTAGE_POINTS, Column, Row, ShownTable
from meeplesim.studies._present.charts import DotChart, dots_of
from meeplesim.studies._present.edits import edits_table

QUESTION = "Which draft is better balanced?"
METHOD = (
    "All drafts are played on the same deals, by agents that have practised on each. The spread is "
    "the root mean square of the components' distances from a typical one, less what the noise of "
    "the games adds. One draft is better than another if its spread is smaller, of all or "
    "of the edited components, or its seats are less unfair, and Holm's correction leaves that "
    "significant. It must be clearly worse in none. "
    "Luck and skill are matters of taste, so they decide nothing."
)
TITLES = {
    "seats": "Least fair seat, percentage points from even",
    "goal": "Games that meet the goal",
    "spread": "Spread of strength",
    "edited": "Spread of your components",
    "strength": "Above a typical one",
    "broken": "Too strong",
    "weak": "Too weak",
    "dead": "Hardly ever taken",
    "luck": "The shuffle's part in who wins",
    "skill": "A good player beats casual ones",
}
MERITS = {
    "seats": "fairer seats",
    "spread": "more even components",
    "edited": "better balanced edits",
}


class Edge(NamedTuple):
    """One draft is clearly better than another in this measure."""

    measure: str
    better: str
    worse: str


@dataclass(frozen=True, kw_only=True)
class Drafts:
    table: pl.DataFrame
    edges: Sequence[Edge]
    edits: Sequence[Sequence[Row]]
    """Those from each draft to the next."""

    @property
    def names(self) -> list[str]:
        return self.table["draft"].unique(maintain_order=True).to_list()

    def merits(self, one: str, other: str) -> list[str]:
        return [MERITS[it.measure] for it in self.edges if (it.better, it.worse) == (one, other)]

    def beats(self, one: str, other: str) -> bool:
        return bool(self.merits(one, other)) and not self.merits(other, one)

    @property
    def unbeaten(self) -> list[str]:
        return [it for it in self.names if not any(self.beats(other, it) for other in self.names)]

    @property
    def best(self) -> str | None:
        wins = {one: sum(self.beats(one, other) for other in self.names) for one in self.names}
        return next((name for name in wins if wins[name] == len(wins) - 1), None)


def present_drafts(drafts: Drafts) -> Answer:
    steps = zip(itertools.pairwise(drafts.names), drafts.edits, strict=True)
    edits = [edits_table(each, f"From “{old}” to “{new}”") for (old, new), each in steps if each]
    in_order = drafts.table.sort(pl.col("measure").cast(pl.Enum(list(TITLES))), maintain_order=True)
    measures = in_order.partition_by("measure", "component", maintain_order=True)
    charts = [_chart(rows) for rows in measures if rows["measure"][0] in MERITS]
    layout = Layout([], charts, METHOD, [_side_by_side(drafts, measures), *edits])
    topics = [Topic("", [_verdict(drafts), *_reasons(drafts), *_still_open(drafts)])]
    return Answer(QUESTION, topics, drafts.table, layout)


def _quoted(names: Sequence[str]) -> str:
    return listed(f"“{name}”" for name in names)


def _verdict(drafts: Drafts) -> str:
    if drafts.best is not None:
        return f"“{drafts.best}” is the best balanced."
    unbeaten = drafts.unbeaten
    if len(unbeaten) == 1:
        return f"No draft is clearly better than “{unbeaten[0]}”, but nor does it beat them all."
    if any(drafts.merits(*pair) for pair in itertools.permutations(unbeaten, 2)):
        return f"Of {_quoted(unbeaten)}, none is better balanced in every way."
    named = _quoted(unbeaten)
    return f"These games cannot tell which of {named} is better balanced. More `--games` may."


def _reasons(drafts: Drafts) -> list[str]:
    """What each unbeaten draft has over the others."""
    sentences = []
    for name in drafts.unbeaten:
        clauses = []
        for measure, merit in MERITS.items():
            edges = [it for it in drafts.edges if (it.measure, it.better) == (measure, name)]
            if edges:
                clauses.append(f"{merit} than {_quoted([edge.worse for edge in edges])}")
        if clauses:
            sentences.append(f"“{name}” has {', and '.join(clauses)}.")
    return sentences


def _still_open(drafts: Drafts) -> list[str]:
    """The better of some drafts need not be a good one."""
    name = drafts.best or drafts.names[-1]
    faults = drafts.table.filter(draft=name, unit="count").drop_nulls("names").rows(named=True)
    return [f"{TITLES[row['measure']]} in “{name}”: {row['names']}." for row in faults]


def _side_by_side(drafts: Drafts, measures: Sequence[pl.DataFrame]) -> ShownTable:
    columns = [Column(title, "", is_long=True) for title in ("", *drafts.names)]
    rows = []
    for each in measures:
        cells = {row["draft"]: _cell(row) for row in each.rows(named=True)}
        rows.append([_title(each), *(cells.get(name, NO_VALUE) for name in drafts.names)])
    return ShownTable(columns, rows, "Side by side")


def _title(rows: pl.DataFrame) -> str:
    measure, unit = rows["measure"][0], rows["unit"][0]
    title = TITLES[measure]
    if measure == "strength":
        title = f"{rows['names'][-1]}: {title.lower()}"
    if measure in ("spread", "edited", "strength"):
        return f"{title}, in {'percentage points' if unit == 'share' else 'VP'}"
    return title


def _cell(row: Row) -> str:
    if row["unit"] == "count":
        names = row["names"] or "None"
        open_ones = row["high"] - row["value"]
        return f"{names}; {open_ones:.0f} undecided" if open_ones else names
    style = PERCENTAGE_POINTS if row["measure"] in (*MERITS, "strength") else ".0%"
    return Column("", "value", style if row["unit"] == "share" else ".2f", main=True).cell(row)


def _chart(rows: pl.DataFrame) -> DotChart:
    return DotChart(
        title=_title(rows),
        axis="Less is better",
        labels=rows["draft"].to_list(),
        series={"value": dots_of(rows, "value")},
        unit="percentage points" if rows["unit"][0] == "share" else "number",
    )
