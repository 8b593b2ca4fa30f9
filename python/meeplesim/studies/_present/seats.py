"""Says whether the seats are fair, and which start points would be."""

from __future__ import annotations

import math
from collections.abc import Sequence

import polars as pl

from meeplesim._base.text import listed, ordinal
from meeplesim.studies._measured import Advice, Seats
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import (
    CHANGE,
    SEAT,
    SHARE,
    Column,
    Row,
    error_columns,
    format_estimate,
)
from meeplesim.studies._present.charts import DotChart, Reference, dots_of

QUESTION = "Are the seats fair?"
COLUMNS = [
    Column("Seat", "seat", SEAT),
    Column("Win share", "win_share", SHARE, main=True),
    *error_columns(),
    Column("Verdict", "verdict"),
    Column("Margin", "margin", CHANGE),
    Column("Start points", "start_points", ".0f"),
    Column("Advice", "offset", "+.0f"),
    Column("Win share then", "confirmed", SHARE),
]
METHOD = (
    "The same agent plays every seat. A margin is a seat's score less the mean of the others. "
    "The advice is the change of start points that evens the win shares best when the games are "
    "scored again; it is then played on fresh deals."
)


def present_seats(seats: Seats) -> Answer:
    sentences = [_verdict(seats.table, seats.tolerance)]
    if seats.advice is not None:
        sentences.append(_advice(seats.table, seats.advice))
    return Answer(QUESTION, sentences, seats.table, Layout(COLUMNS, [_chart(seats)], METHOD))


def _verdict(table: pl.DataFrame, tolerance: float) -> str:
    rows = table.rows(named=True)
    if len(rows) == 1:
        return f"A solo player meets the goal in {format_estimate(rows[0], 'win_share')} of games."
    fair = 1 / len(rows)
    rows.sort(key=lambda row: abs(row["win_share"] - fair), reverse=True)
    unfair = [row for row in rows if row["verdict"] == "unfair"]
    undecided = [row for row in rows if row["verdict"] == "undecided"]

    fair_within = f"fair to within {100 * tolerance:g} points of win share"
    if unfair:
        return f"The seats are unfair: {_wins(unfair)}, where {fair:.1%} would be fair."
    if undecided:
        return (
            f"It is undecided whether the seats are {fair_within}: {_wins(undecided)}, where "
            f"{fair:.1%} would be fair. {_what_would_decide(undecided, fair, tolerance)}"
        )
    return f"The seats are {fair_within}: {_wins(rows)}."


def _wins(rows: Sequence[Row]) -> str:
    return listed(
        f"the {ordinal(row['seat'])} seat wins {format_estimate(row, 'win_share')}" for row in rows
    )


def _what_would_decide(undecided: Sequence[Row], fair: float, tolerance: float) -> str:
    def games_needed(row: Row) -> float:
        return row["games_to_decide"] or math.inf

    # One unfair seat decides the question. But for the seats to be fair, every one must be.
    heading_for_unfair = [row for row in undecided if abs(row["win_share"] - fair) > tolerance]
    if heading_for_unfair:
        games = min(map(games_needed, heading_for_unfair))
    else:
        games = max(map(games_needed, undecided))
    if games == math.inf:
        return "It lies too near the limit to say how many games would decide it."
    return f"About {games:,} games would decide it."


def _advice(table: pl.DataFrame, advice: Advice) -> str:
    if "unfair" in advice.verdicts:
        outcome = "which is still unfair"
    elif "undecided" in advice.verdicts:
        outcome = "and whether that is fair is undecided"
    else:
        outcome = "which is fair"
    # Advice helps if it takes away more than a third of the worst seat's distance from even.
    helps = worst_gap(table["confirmed"]) < worst_gap(table["win_share"]) * 2 / 3
    if not helps:
        outcome += "; that is hardly more even than now"
    opening = "Try" if helps and "unfair" in table["verdict"] else "The evenest would be"
    win_shares = listed(format(share, SHARE) for share in table["confirmed"])
    return (
        f"{opening} the start points {advice.start_points} in place of "
        f"{table['start_points'].to_list()} ({advice.key}). On fresh deals the seats then win "
        f"{win_shares}, {outcome}."
    )


def _chart(seats: Seats) -> DotChart:
    players = len(seats.table)
    series = {"as it is": dots_of(seats.table, "win_share")}
    if seats.advice is not None:
        series["with the advice"] = dots_of(seats.table, "confirmed")
    return DotChart(
        title="Wins by seat",
        axis="Win share",
        labels=[f"{ordinal(seat)} seat" for seat in range(players)],
        series=series,
        reference=Reference(1 / players, "fair", seats.tolerance) if players > 1 else None,
    )


def worst_gap(win_shares: pl.Series) -> float:
    """How far the least fair seat is from an even share."""
    even = 1 / len(win_shares)
    return float(max(abs(share - even) for share in win_shares))
