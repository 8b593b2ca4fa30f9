"""Says how much the deal explains."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from meeplesim.studies._present.answer import Answer, Layout, without_heading
from meeplesim.studies._present.cells import SHARE, Column, format_estimate
from meeplesim.studies._present.charts import DotChart, Reference, dots_of

QUESTION = "How much is luck?"
COLUMNS = [
    Column("Outcome", "outcome"),
    Column("Decided by the shuffle", "explained", SHARE, main=True),
]
METHOD = (
    "Each deal is played several times, each time by the next member of the ensemble, with a few "
    "random steps. The variance of the deals' means, less its sampling noise, is set against the "
    "whole variance. The share depends on the agents: without any variety it would be 100%."
)


@dataclass(frozen=True)
class Luck:
    table: pl.DataFrame
    repeats: int


def present_luck(luck: Luck) -> Answer:
    winning, score = luck.table.rows(named=True)
    shares = [
        f"{format_estimate(row, 'explained')} of {what}"
        for row, what in [(winning, "who wins"), (score, "the differences in score")]
        if row["explained"] is not None
    ]
    sentences = []
    if shares:
        sentences.append(
            f"The shuffle decides {', and '.join(shares)}. The rest comes from how the game is "
            f"played. At 100%, all {luck.repeats} games with each shuffle would have ended alike."
        )
    if winning["explained"] is None:
        sentences.append("Every game had the same winner or outcome, so no luck shows in that.")
    chart = DotChart(
        title="The shuffle's part",
        axis="Share that the shuffle decides",
        labels=luck.table["outcome"].to_list(),
        series={"explained": dots_of(luck.table, "explained")},
        reference=Reference(0, "none"),
    )
    return Answer(
        QUESTION, without_heading(*sentences), luck.table, Layout(COLUMNS, [chart], METHOD)
    )
