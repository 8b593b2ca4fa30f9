"""Says how much the deal explains."""

from __future__ import annotations

from meeplesim.studies._measured import Luck
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import SHARE, Column, format_estimate
from meeplesim.studies._present.charts import DotChart, Reference, dots_of

QUESTION = "How much is luck?"
COLUMNS = [
    Column("Outcome", "outcome"),
    Column("Share explained by the deal", "explained", SHARE, main=True),
]
METHOD = (
    "Each deal is played several times, each time by the next member of the panel, and with a few "
    "random steps. The variance of the deals' means, less its sampling noise, is set against the "
    "whole variance. The share depends on the agents: without any variety it would be 100%."
)


def present_luck(luck: Luck) -> Answer:
    winning, score = luck.table.rows(named=True)
    sentence = (
        f"The deal explains {format_estimate(winning, 'explained')} of the variation in winning, "
        f"and {format_estimate(score, 'explained')} of that in scores, when {luck.agent} plays "
        f"each deal {luck.repeats} times. The rest comes from how the game is played."
    )
    chart = DotChart(
        title="The deal's part",
        axis="Share of variance",
        labels=luck.table["outcome"].to_list(),
        series={"explained": dots_of(luck.table, "explained")},
        reference=Reference(0, "none"),
    )
    return Answer(QUESTION, [sentence], luck.table, Layout(COLUMNS, [chart], METHOD))
