"""Says whether any strategy dominates, which ones work, and what cannot be done without."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from meeplesim._base.text import listed
from meeplesim.studies._present.answer import Answer, Layout, Topic
from meeplesim.studies._present.cells import CHANGE, SHARE, Column, Row, format_estimate
from meeplesim.studies._present.charts import DotChart, Reference, dots_of
from meeplesim.studies._present.words import listed_briefly, percent, percentage_points

QUESTION = "Does one strategy dominate?"
COLUMNS = [
    Column("Lean", "strategy"),
    Column("Verdict", "verdict"),
    Column("Games won", "win_share", SHARE, main=True),
    Column("VP ahead", "margin", CHANGE),
    Column("It gets", "amount", ".1f"),
    Column("Usual play gets", "usual", ".1f"),
    Column("Counted in", "unit"),
]
METHOD = (
    "A strategy is a lean towards one source of VP or one group of components, or away from it. "
    "The agents practise with a bonus for it, which fades to half of its first size. They then "
    "count each VP from the source as 1.5 or as 0.5, or each pick from the group as 2% of a mean "
    "score more or less. One such player takes each seat in turn against usual players, who have "
    "practised for as long, and the games are scored by the true rules. Solo, both play each deal, "
    "and the higher score wins. A strategy dominates if it wins more than an even share and the "
    "tolerance, after Holm's correction. Good players already lean as far as pays, so most leans "
    "lose a little. How little they lose shows how many ways there are to play."
)
MAX_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class Strategies:
    table: pl.DataFrame
    tolerance: float
    even_share: float
    players: int


def present_strategies(strategies: Strategies) -> Answer:
    dominant = strategies.table.filter(verdict="dominates").rows(named=True)
    sentences = [
        *(_dominant(dominant, strategies) if dominant else [_none_dominates(strategies)]),
        *_viable(strategies),
        *_needed(strategies),
        *_without_a_lean(strategies),
    ]
    topic = Topic("", sentences)
    layout = Layout(COLUMNS, [_wins_chart(strategies), *_lean_charts(strategies)], METHOD)
    return Answer(QUESTION, [topic], strategies.table, layout)


def _how_it_fares(row: Row, strategies: Strategies) -> str:
    what = "VP from there" if row["unit"] == "points" else "picks of those"
    wins = "beats usual play in" if strategies.players == 1 else "wins"
    return (
        f"a player who leans {row['strategy']} gets {row['amount']:.1f} {what} instead of "
        f"{row['usual']:.1f}, and {wins} {format_estimate(row, 'win_share')} of games"
    )


def _dominant(rows: Sequence[Row], strategies: Strategies) -> list[str]:
    top, *others = rows
    sentences = [
        f"One strategy beats usual play: {_how_it_fares(top, strategies)}, where "
        f"{percent(strategies.even_share)} would be even. So the usual agents have missed "
        "something, and other studies of this pack may misjudge it. More `--training` helps them."
    ]
    return sentences + ([f"So does a lean {_listed(others)}."] if others else [])


def _best(strategies: Strategies) -> Row:
    """A lean that came to nothing is no strategy, so it is the best only if all did."""
    leaned = strategies.table.filter("has_leaned")
    return (strategies.table if leaned.is_empty() else leaned).row(0, named=True)


def _none_dominates(strategies: Strategies) -> str:
    limit = percentage_points(strategies.tolerance, "g")
    opening = f"No strategy dominates: no lean beats usual play by more than {limit}."
    if (strategies.table["high"] > strategies.even_share + strategies.tolerance).any():
        opening = "No strategy clearly dominates, but more `--games` might show that one does."
    return (
        f"{opening} At best, {_how_it_fares(_best(strategies), strategies)}, where "
        f"{percent(strategies.even_share)} would be even."
    )


def _viable(strategies: Strategies) -> list[str]:
    rows = strategies.table.filter("has_leaned", verdict="holds its own").rows(named=True)
    return [f"It costs next to nothing to lean {_listed(rows)}."] if rows else []


def _needed(strategies: Strategies) -> list[str]:
    """The lean that loses most in each direction."""
    openings = {"towards": "Going too far costs most here", "away from": "Neglect costs most here"}
    sentences = []
    for direction, opening in openings.items():
        rows = strategies.table.filter("has_leaned", verdict="loses", direction=direction)
        if not rows.is_empty() and rows["strategy"][-1] != _best(strategies)["strategy"]:
            sentences.append(f"{opening}: {_how_it_fares(rows.row(-1, named=True), strategies)}.")
    return sentences


def _without_a_lean(strategies: Strategies) -> list[str]:
    sentences = []
    if rows := strategies.table.filter(~pl.col("has_leaned")).rows(named=True):
        sentences.append(
            f"The players who were to lean {_listed(rows)} did not clearly do so. That leaves open "
            "how such a strategy would fare."
        )
    if aims := strategies.table.filter(pl.col("has_leaned").is_null())["aim"].unique().to_list():
        sentences.append(f"No VP come from {listed(sorted(aims))}, so no lean can show there.")
    return sentences


def _listed(rows: Sequence[Row]) -> str:
    return listed_briefly([row["strategy"] for row in rows], MAX_NAMED)


def _wins_chart(strategies: Strategies) -> DotChart:
    table = strategies.table
    return DotChart(
        title="How each lean fares against usual play",
        axis="Games won",
        labels=table["strategy"].to_list(),
        series={"wins": dots_of(table, "win_share")},
        reference=Reference(strategies.even_share, "even", strategies.tolerance),
        flagged=(table["verdict"] == "dominates").to_list(),
    )


def _lean_charts(strategies: Strategies) -> list[DotChart]:
    return [
        DotChart(
            title="How far each really leaned",
            axis=f"{'VP' if unit == 'points' else 'Picks'} more than in usual play",
            labels=rows["strategy"].to_list(),
            series={"lean": dots_of(rows, "lean")},
            unit="number",
            reference=Reference(0, "usual play"),
        )
        for unit in ("points", "picks")
        if not (rows := strategies.table.filter(unit=unit)).is_empty()
    ]
