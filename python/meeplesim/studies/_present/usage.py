"""Says which components are taken most and least."""

from __future__ import annotations

import polars as pl

from meeplesim.studies._measured import Usage
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import NUMBER, SHARE, Column, format_estimate
from meeplesim.studies._present.charts import DotChart, both_ends, dots_of
from meeplesim.studies._present.words import heading, listed_briefly

QUESTION = "Which components get used?"
COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Offered", "offered", SHARE),
    Column("Taken when offered", "taken", SHARE, main=True),
    Column("Picks for each offer", "pick_rate", SHARE),
    Column("Mean round", "round", NUMBER),
    Column("Win share when taken (observed)", "win_share", SHARE),
]
METHOD = (
    "Offered is the share of players to whom a component lay open at some time, and taken the "
    "share of those who picked it at least once. An offer is one turn in which it lay open. All of "
    "this is observed: a worthless prize that only leaders can take has a high win share too."
)
CAVEAT = "This is observed use, which does not show what a component is worth."
# A component is rarely taken if its whole interval lies below this share.
RARELY = 0.05
MAX_NAMED = 6


def present_usage(usage: Usage) -> Answer:
    charts = [_chart(usage.table, kind) for kind in usage.kinds]
    return Answer(QUESTION, _sentences(usage.table), usage.table, Layout(COLUMNS, charts, METHOD))


def _sentences(table: pl.DataFrame) -> list[str]:
    sentences = []
    for (kind,), ranking in table.drop_nulls("taken").group_by("kind", maintain_order=True):
        most = ranking.row(0, named=True)
        least = ranking.row(-1, named=True)
        sentences.append(
            f"{heading(str(kind))}: {most['name']} is taken most, by "
            f"{format_estimate(most, 'taken')} of those offered it, and {least['name']} least, by "
            f"{format_estimate(least, 'taken')}."
        )
    rare = table.filter(pl.col("high") < RARELY)["name"].to_list()
    if rare:
        rarest = listed_briefly(rare, MAX_NAMED, from_end=True)
        sentences.append(f"Under {RARELY:.0%} of those offered them take {rarest}.")
    return [*sentences, CAVEAT]


def _chart(table: pl.DataFrame, kind: str) -> DotChart:
    rows, title = both_ends(table.filter(kind=kind), heading(kind))
    return DotChart(
        title=title,
        axis="Taken when offered",
        labels=rows["name"].to_list(),
        series={"taken": dots_of(rows, "taken")},
    )
