"""Is it decided early?"""

from __future__ import annotations

import numpy as np

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._api.results import Results, played_of
from meeplesim.studies._finding import ERRORS, NUMBER, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import Lab, StageProgress
from meeplesim.studies._panels import Curve, points_of
from meeplesim.studies._points import figures
from meeplesim.studies._tally import Floats

COLUMNS = [
    Column("After round", "round"),
    Column("The leader wins", "leader_wins", SHARE, main=True),
    *ERRORS,
    Column("Lead in points", "lead", NUMBER),
    Column("The lead changed", "changed", SHARE),
]
METHOD = (
    "The leader after a round is the seat whose final score the evaluator expects to be highest, "
    "since the visible score hides much. Seats that are level share the lead, and it changes when "
    "no earlier leader is among the new ones. In solo the rival is the goal: the player leads "
    "while expected to meet it."
)
DECIDED = 0.8


def leads(
    game: Game,
    games: int = 10_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """Is it decided early? A row for each round or phase, with the chance that its leader wins.

    ``figures`` has the lead changes in a game, and the final margin.
    """
    return ask(Lab.open("leads", game, agents, seed, threads, progress, games=games), games)


def paths(standings: Floats, win_shares: Floats) -> tuple[Floats, Floats, Floats]:
    """From (games, rounds, seats): the leader's share of the win, its lead, and changes of lead."""
    leaders, ranked = standings == standings.max(2, keepdims=True), np.sort(standings, axis=2)
    leaders[:, -1] = win_shares > 0
    wins = (leaders * (win_shares > 0)[:, None]).sum(2) / leaders.sum(2)
    changed = np.zeros_like(wins)
    changed[:, 1:] = ~(leaders[:, 1:] & leaders[:, :-1]).any(2)
    return wins, ranked[:, :, -1] - ranked[:, :, -2], changed


def race(results: Results) -> tuple[Floats, Floats]:
    events, won = played_of(results).events, results.win_shares
    standings = events.amount[events.of_kind("standing")[0]].astype(np.float64)
    standings = standings.reshape(len(results), -1, results.game.players)
    if results.game.players > 1:
        return standings, won
    goal = np.full_like(standings, results.game.pack["rules.solo.goal"] - 0.5)
    return np.concatenate([standings, goal], 2), np.column_stack([won, 1 - won])


def ask(lab: Lab, games: int) -> Finding:
    tallies, overall = [lab.tally() for _ in range(3)], lab.tally()
    for results in lab.results("Leads", lab.deals(games), events=True):
        values = paths(*race(results))
        for tally, value in zip(tallies, values, strict=True):
            tally.add(results.first_deal, value)
        overall.add(results.first_deal, np.column_stack([values[2].sum(1), values[1][:, -1]]))
    wins, lead, changed = (tally.estimate() for tally in tallies)
    rounds = range(1, len(wins.mean) + 1)
    table = frame(
        {
            "round": rounds,
            **wins.as_shares().columns("leader_wins", main=True),
            **lead.columns("lead"),
            **changed.as_shares().columns("changed"),
        }
    )
    further = figures([("lead changes a game", "number"), ("final margin", "number")], overall)
    half = table.row((len(rounds) - 1) // 2, named=True)
    decided = next(row for row in table.rows(named=True) if row["leader_wins"] >= DECIDED)
    solo, late = lab.game.players == 1, decided["round"] == len(rounds)
    sentences = [
        f"After round {half['round']} of {len(rounds)}, "
        f"{'the forecast of the goal is right in' if solo else 'the leader goes on to win'} "
        f"{said(half, 'leader_wins')} of games. That reaches {DECIDED:.0%} "
        f"{'only at the end' if late else 'after round ' + str(decided['round'])}. The lead "
        f"changes {said(further.row(0, named=True), 'value', NUMBER)} times a game."
    ]
    axes = ("After round", "The forecast is right" if solo else "The leader wins")
    line = None if solo else (1 / lab.game.players, "any seat")
    chart = Curve("How safe a lead is", axes, rounds, points_of(table, "leader_wins"), line)
    question = "Is it decided early?"
    return Finding(
        question, sentences, table, lab.about(), COLUMNS, [chart], METHOD, figures=further
    )
