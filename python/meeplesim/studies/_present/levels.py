"""Says whether a study's headlines depend on who plays."""

from __future__ import annotations

import polars as pl

from meeplesim._base.text import listed
from meeplesim.studies._measured import Levels
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import BY_UNIT, Column
from meeplesim.studies._present.charts import DotChart, dots_of

QUESTION = "Does it hold at every level of skill?"
COLUMNS = [
    Column("Headline", "headline"),
    Column("Agent", "agent"),
    Column("Value", "value", BY_UNIT, main=True),
    Column("Disagrees", "disagrees"),
]
METHOD = (
    "The headlines are measured again on fresh deals, with a careless greedy, greedy and search in "
    "all seats. A level disagrees if it differs from greedy by more than the tolerance, and Holm's "
    "correction leaves that significant. Search is slow, so it plays fewer games."
)


def present_levels(levels: Levels) -> Answer:
    table = levels.table
    groups = table.group_by("group", maintain_order=True)
    charts = [_chart(str(group), rows) for (group,), rows in groups]
    return Answer(QUESTION, [_sentence(table)], table, Layout(COLUMNS, charts, METHOD))


def _sentence(table: pl.DataFrame) -> str:
    disputed = table.filter("disagrees")["headline"].unique(maintain_order=True)
    if disputed.is_empty():
        return "No headline clearly differs between careless, greedy and searching players."
    quoted = listed(f"“{headline}”" for headline in disputed)
    return f"Skill levels disagree on {quoted}: there the answer depends on who plays."


def _chart(group: str, rows: pl.DataFrame) -> DotChart:
    agents = rows["agent"].unique(maintain_order=True)
    return DotChart(
        title=group,
        axis="Win share",
        labels=rows.filter(agent=agents[0])["headline"].to_list(),
        series={agent: dots_of(rows.filter(agent=agent), "value") for agent in agents},
    )
