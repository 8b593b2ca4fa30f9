"""Says whether the seats are fair, and what would make them so."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from meeplesim._base.text import listed, ordinal
from meeplesim._stats.verdicts import Verdict, worst_gap
from meeplesim.studies._commands import Commands, set_flags
from meeplesim.studies._present.answer import Answer, Headline, Layout, Topic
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
from meeplesim.studies._present.words import percentage_points

QUESTION = "Are the seats fair?"
COLUMNS = [
    Column("Seat", "seat", SEAT),
    Column("Verdict", "verdict"),
    Column("Games won", "win_share", SHARE, main=True),
    *error_columns(),
    Column("VP ahead of the others", "margin", CHANGE),
    Column("Starts with VP", "start_points", ".0f"),
    Column("VP to add", "offset", "+.0f"),
    Column("Games won then", "confirmed", SHARE),
]
METHOD = (
    "The same agent plays every seat. The finished games are scored again with other starting VP, "
    "and the evenest are then played on fresh deals. If those are not fair either, other "
    "tie-breaks are scored, and then one good more for the weakest seat is played. The best of "
    "these finer levers is played on fresh deals too."
)
# Advice helps if it leaves at most this part of the worst seat's distance from even.
LEFT_BY_HELP = 2 / 3


@dataclass(frozen=True)
class Advice:
    """A change that evens the seats, and how they fared with it on fresh deals."""

    words: str
    """Such as "the 2nd seat starts with 1 food more"."""
    changes: dict[str, object]
    table: pl.DataFrame
    """It has a row for each seat, with its ``win_share`` as the main value."""
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Seats:
    table: pl.DataFrame
    tolerance: float
    commands: Commands
    start_points: Advice | None
    """It is None if the pack's own start points are the evenest."""
    finer: Advice | None = None
    """The best of the finer levers. They are tried only if no start points are fair."""
    figures: pl.DataFrame | None = None


def present_seats(seats: Seats) -> Answer:
    verdict, games_to_decide = _verdict(seats)
    sentences = [verdict + _what_would_decide(games_to_decide, seats), *_advice(seats)]
    heading = "Seats" if len(seats.table) > 1 else "The goal"
    layout = Layout(COLUMNS, [_chart(seats)], METHOD)
    topic = Topic(heading, sentences)
    headlines = [_headline(verdict, games_to_decide, seats)]
    return Answer(QUESTION, [topic], seats.table, layout, seats.figures, headlines=headlines)


def _headline(verdict: str, games_to_decide: float | None, seats: Seats) -> Headline:
    if "unfair" in seats.table["verdict"]:
        advice = ""
        if (best := _helpful(seats)) is not None:
            advice = f"{_outcome(best, seats)} {_trial(best, seats)}"
        return Headline(verdict, worst_gap(seats.table["win_share"]), advice)
    if games_to_decide in (None, math.inf):
        return Headline(verdict)
    command = seats.commands.longer_study(games_to_decide or 0)
    return Headline(verdict, advice=f"More games would probably decide the seats: {command}")


def _verdict(seats: Seats) -> tuple[str, float | None]:
    """One sentence, and if it is undecided the games that would decide it."""
    rows = seats.table.rows(named=True)
    if len(rows) == 1:
        share = format_estimate(rows[0], "win_share")
        return f"A solo player meets the goal in {share} of games.", None
    fair = 1 / len(rows)
    rows.sort(key=lambda row: abs(row["win_share"] - fair), reverse=True)
    if len(rows) == 2:
        # The other seat's share only mirrors that of the better one.
        rows = [max(rows, key=lambda row: row["win_share"])]
    unfair = [row for row in rows if row["verdict"] == "unfair"]
    undecided = [row for row in rows if row["verdict"] == "undecided"]

    fair_within = f"fair to within {percentage_points(seats.tolerance, 'g')}"
    of_games = f"of games, where {fair:.1%} would be fair."
    if unfair:
        return f"The seats are unfair: {_wins(unfair)} {of_games}", None
    if undecided:
        opening = f"It is undecided whether the seats are {fair_within}"
        if any(row["low"] > fair or row["high"] < fair for row in undecided):
            limit = percentage_points(seats.tolerance, "g")
            opening = f"The seats are uneven, but perhaps by less than {limit}"
        in_order = sorted(undecided, key=lambda row: row["seat"])
        return f"{opening}: {_wins(in_order)} {of_games}", _games_to_decide(undecided, seats)
    return f"The seats are {fair_within}: {_wins(rows)} of games.", None


def _wins(rows: Sequence[Row]) -> str:
    return listed(
        f"the {ordinal(row['seat'])} seat wins {format_estimate(row, 'win_share')}" for row in rows
    )


def _games_to_decide(undecided: Sequence[Row], seats: Seats) -> float:
    def games_needed(row: Row) -> float:
        return row["games_to_decide"] or math.inf

    # One unfair seat decides the question. But for the seats to be fair, every one must be.
    fair = 1 / len(seats.table)
    heading_for_unfair = [
        row for row in undecided if abs(row["win_share"] - fair) > seats.tolerance
    ]
    if heading_for_unfair:
        return min(map(games_needed, heading_for_unfair))
    return max(map(games_needed, undecided))


def _what_would_decide(games: float | None, seats: Seats) -> str:
    if games is None:
        return ""
    if games == math.inf:
        return " It lies so near the limit that more games would hardly decide it."
    return f" With {seats.commands.more_games(games)} it would probably be decided."


def _tested(seats: Seats) -> list[Advice]:
    """The best comes last."""
    tested = [advice for advice in (seats.start_points, seats.finer) if advice is not None]
    return sorted(tested, key=lambda advice: worst_gap(advice.table["win_share"]), reverse=True)


def _helpful(seats: Seats) -> Advice | None:
    enough = LEFT_BY_HELP * worst_gap(seats.table["win_share"])
    return next(
        (it for it in _tested(seats)[-1:] if worst_gap(it.table["win_share"]) < enough), None
    )


def _trial(advice: Advice, seats: Seats) -> str:
    return f"This tries it: {seats.commands.line('study', *set_flags(advice.changes))}"


def _advice(seats: Seats) -> list[str]:
    sentences = [_outcome(advice, seats) for advice in _tested(seats)]
    if not sentences:
        return []
    if seats.finer is not None:
        sentences[0] = f"No whole number of starting VP is clearly fair. {sentences[0]}"
    if (best := _helpful(seats)) is None:
        sentences[-1] += " That is not clearly more even than now."
    elif set(seats.table["verdict"]) != {"fair"}:
        sentences[-1] += f" {_trial(best, seats)}"
    return sentences


def _outcome(advice: Advice, seats: Seats) -> str:
    """How the seats fared with an advice."""
    shares = advice.table["win_share"]
    best_now = seats.table["win_share"].arg_max() or 0
    if set(advice.verdicts) == {"fair"}:
        verdict = "is fair"
    elif advice.table["high"][best_now] < 1 / len(shares):
        verdict = "overshoots"
    elif "unfair" in advice.verdicts:
        verdict = "is still unfair"
    elif worst_gap(shares) > seats.tolerance:
        verdict = "may still be unfair"
    else:
        verdict = "may be fair"
    won = listed(format(share, SHARE) for share in shares)
    return f"If {advice.words}, the seats win {won}, which {verdict}."


def _chart(seats: Seats) -> DotChart:
    players = len(seats.table)
    series = {"as it is": dots_of(seats.table, "win_share")}
    for name, advice in {
        "other starting VP": seats.start_points,
        "a finer lever": seats.finer,
    }.items():
        if advice is not None:
            series[f"with {name}"] = dots_of(advice.table, "win_share")
    return DotChart(
        title="Wins by seat",
        axis="Games won",
        labels=[f"{ordinal(seat)} seat" for seat in range(players)],
        series=series,
        reference=Reference(1 / players, "fair", seats.tolerance) if players > 1 else None,
    )
