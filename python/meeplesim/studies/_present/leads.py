"""Says how early a game is decided."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from meeplesim.studies._present.answer import Answer, Layout, without_heading
from meeplesim.studies._present.cells import NUMBER, SHARE, Column, error_columns, format_estimate
from meeplesim.studies._present.charts import CurveChart, Reference, dots_of

QUESTION = "Is it decided early?"
COLUMNS = [
    Column("The leader wins", "leader_wins", SHARE, main=True),
    *error_columns(),
    Column("Lead in VP", "lead", NUMBER),
    Column("The lead changed", "changed", SHARE),
]
METHOD = (
    "The leader after a {round} is the seat whose final score the agents expect to be highest, "
    "since the visible score hides much. A draw counts as its share of a win. Seats that are "
    "level share the lead, and it changes when no earlier leader is among the new ones. In solo "
    "the rival is the goal: the player leads while expected to meet it."
)
# A game counts as decided once its leader wins this often.
DECIDED = 0.8


@dataclass(frozen=True)
class Leads:
    table: pl.DataFrame
    figures: pl.DataFrame
    players: int
    round: str
    """What the rulebook calls a round."""


def present_leads(leads: Leads) -> Answer:
    columns = [Column(f"After {leads.round}", "round"), *COLUMNS]
    layout = Layout(columns, [_chart(leads)], METHOD.format(round=leads.round))
    return Answer(QUESTION, without_heading(_sentence(leads)), leads.table, layout, leads.figures)


def _sentence(leads: Leads) -> str:
    rounds = len(leads.table)
    half_time = leads.table.row((rounds - 1) // 2, named=True)
    if leads.players == 1:
        outcome = "the forecast of the goal is right in"
    else:
        outcome = "the leader goes on to win"
    decided = leads.table.filter(pl.col("leader_wins") >= DECIDED)["round"].first()
    if decided is None:
        when = f"never reaches {DECIDED:.0%}, since so many games are drawn"
    else:
        at = "only at the end" if decided == rounds else f"after {leads.round} {decided!s}"
        when = f"reaches {DECIDED:.0%} {at}"
    changes = leads.figures.row(by_predicate=pl.col("metric") == "lead changes a game", named=True)
    return (
        f"After {leads.round} {half_time['round']} of {rounds}, {outcome} "
        f"{format_estimate(half_time, 'leader_wins')} of games. That {when}. "
        f"The lead changes {format_estimate(changes, 'value', NUMBER)} times a game."
    )


def _chart(leads: Leads) -> CurveChart:
    is_solo = leads.players == 1
    return CurveChart(
        title="How safe a lead is",
        x_axis=f"After {leads.round}",
        y_axis="The forecast is right" if is_solo else "The leader wins",
        rounds=leads.table["round"].to_list(),
        dots=dots_of(leads.table, "leader_wins"),
        reference=None if is_solo else Reference(1 / leads.players, "any seat"),
    )
