"""Says what moves from pack A to pack B."""

from __future__ import annotations

import json

import polars as pl

from meeplesim._base.text import listed
from meeplesim.studies._measured import Comparison, Difference
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import BY_UNIT, Column, error_columns, format_estimate
from meeplesim.studies._present.charts import DotChart, Reference, dots_of
from meeplesim.studies._present.seats import worst_gap
from meeplesim.studies._present.words import listed_briefly

QUESTION = "What moves from A to B?"
COLUMNS = [
    Column("Metric", "metric"),
    Column("A", "a", BY_UNIT),
    Column("B", "b", BY_UNIT),
    Column("B less A", "difference", BY_UNIT, main=True),
    *error_columns(BY_UNIT),
    Column("Moved", "moved"),
    Column("Pairing gain", "pairing_gain", ".1f"),
]
METHOD = (
    "Both packs are played on the same deals, and differences are taken by deal. The agents of "
    "both sides get the same further training, each on its own pack. A metric has moved if Holm's "
    "correction over all metrics leaves it significant. The pairing gain is how many times more "
    "games the same precision would have taken on unrelated deals."
)
# The sentences take the groups of metrics in this order.
GROUP_TITLES = {
    "own": "Your metrics",
    "seats": "Seats",
    "scores": "Scores",
    "picks": "Picks a game",
}
MAX_EDITS_NAMED = 4
MAX_MOVES_A_GROUP = 3
MAX_ROWS_A_CHART = 12


def present_comparison(comparison: Comparison) -> Answer:
    table = comparison.table
    sentences = [_edits(comparison.differences), *comparison.warnings]
    if comparison.players > 1:
        sentences.append(_fairness(table.filter(group="seats")))
    sentences += _moves(table.filter("moved"))
    sentences += _certainty(table)
    groups = table.group_by("group", "unit", maintain_order=True)
    charts = [_chart(rows, str(group), str(unit)) for (group, unit), rows in groups]
    return Answer(QUESTION, sentences, table, Layout(COLUMNS, charts, METHOD))


def _edits(differences: list[Difference]) -> str:
    if not differences:
        return "A and B have the same values."
    edits = [
        f"{each['key']} from {json.dumps(each['a'])} to {json.dumps(each['b'])}"
        for each in differences
    ]
    return f"B changes {listed_briefly(edits, MAX_EDITS_NAMED, 'other value')}."


def _fairness(seats: pl.DataFrame) -> str:
    sentence = (
        f"The least fair seat is {100 * worst_gap(seats['a']):.1f} points of win share from even "
        f"in A, and {100 * worst_gap(seats['b']):.1f} in B."
    )
    if not seats["moved"].any():
        sentence += " Chance can explain the change."
    return sentence


def _moves(moved: pl.DataFrame) -> list[str]:
    """A sentence for each group in which something moved, with its greatest moves."""
    sentences = []
    for group in GROUP_TITLES:
        ranking = moved.filter(group=group).sort(pl.col("difference").abs(), descending=True)
        moves = [
            f"{row['metric']} by {format_estimate(row, 'difference', BY_UNIT)}"
            for row in ranking.head(MAX_MOVES_A_GROUP).rows(named=True)
        ]
        if moves:
            sentences.append(f"B moves {listed(moves)}.")
    return sentences


def _certainty(table: pl.DataFrame) -> list[str]:
    moved = len(table.filter("moved"))
    sentences = [f"{moved} of {len(table)} metrics moved by more than chance explains."]
    leaves_out_zero = (pl.col("low") > 0) | (pl.col("high") < 0)
    nearly_moved = len(table.filter(~pl.col("moved"), leaves_out_zero))
    if nearly_moved:
        sentences.append(
            f"For {nearly_moved} more the interval leaves out 0, but among so many metrics that is "
            "not enough; more games would tell."
        )
    gain = table.filter(group="scores", metric="mean score")["pairing_gain"].item()
    if gain is not None:
        sentences.append(f"For the mean score, sharing deals was worth {gain:.1f} times the games.")
    return sentences


def _chart(metrics: pl.DataFrame, group: str, unit: str) -> DotChart:
    rows = metrics.head(MAX_ROWS_A_CHART)
    title = "Shares of games" if group == "scores" and unit == "share" else GROUP_TITLES[group]
    if len(rows) < len(metrics):
        title += f": the largest {len(rows)} of {len(metrics)}"
    return DotChart(
        title=title,
        axis="B less A",
        labels=[_short_label(metric) for metric in rows["metric"]],
        series={"B less A": dots_of(rows, "difference")},
        in_percent=unit == "share",
        reference=Reference(0, "no change"),
        flagged=rows["moved"].to_list(),
    )


def _short_label(metric: str) -> str:
    """Leave out the words that a chart's title has already."""
    return metric.removeprefix("picks of ").removeprefix("win share of the ")
