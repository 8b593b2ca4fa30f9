"""How much is luck?"""

from __future__ import annotations

import numbers
from dataclasses import replace
from typing import Any

import numpy as np

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._base.checks import check_int, short_repr
from meeplesim._core import InputError
from meeplesim._model.agents import Seating
from meeplesim.studies._finding import SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import Lab, StageProgress
from meeplesim.studies._panels import Dots, points_of
from meeplesim.studies._tally import Estimates, Floats, Tally

COLUMNS = [
    Column("Outcome", "outcome"),
    Column("Share explained by the deal", "explained", SHARE, main=True),
]
METHOD = (
    "Each deal is played several times, each time by the next member of the panel, and with a few "
    "random steps. The variance of the deals' means, less its sampling noise, is set against the "
    "whole variance. The share depends on the agents: without any variety it would be 100%."
)
REPEATS, EXPLORE = 8, 0.01


def luck(
    game: Game,
    games: int = 16_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    repeats: int = REPEATS,
    explore: float = EXPLORE,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """How much of who wins, and of the score, is explained by the deal?

    Each deal is played ``repeats`` times. A built-in agent that names no exploration of its own
    makes a random step with the chance ``explore``.
    """
    options: dict[str, Any] = {"games": games, "repeats": repeats, "explore": explore}
    lab = Lab.open("luck", game, agents, seed, threads, progress, **options)
    if not isinstance(explore, numbers.Real) or not 0 <= explore <= 1:
        raise InputError(f"explore is a chance from 0 to 1, not {short_repr(explore)}")
    return ask(lab, games, check_int(repeats, "repeats", 2, 1000), explore)


def moments(outcomes: Floats) -> Floats:
    """From (deals, repeats, seats): each seat's mean, and their summed squares and variances."""
    means, variances = outcomes.mean(1), outcomes.var(1, ddof=1)
    return np.column_stack([means, np.square(means).sum(1), variances.sum(1)])


def explained(tally: Tally, repeats: int) -> Estimates:
    def share(terms: Floats) -> Floats:
        spread = terms[:, -2] - np.square(terms[:, :-2]).sum(1)
        by_deal = spread * tally.deals / (tally.deals - 1) - terms[:, -1] / repeats
        return np.asarray(by_deal / (by_deal + terms[:, -1]))

    return tally.estimate(share)


def _exploring(agent: Seating, chance: float) -> Seating:
    if agent.built_in is None or agent.built_in.spec.explore:
        return agent
    return agent.in_style(f"{agent.style}:explore={chance:f}")


def ask(lab: Lab, games: int, repeats: int = REPEATS, explore: float = EXPLORE) -> Finding:
    lab = replace(lab, agents=tuple(_exploring(agent, explore) for agent in lab.agents))
    # Every deal meets all members, so their differences are part of the noise.
    tally, jobs = Tally(1), [lab.job(repeat=repeat) for repeat in range(repeats)]
    for chunk in lab.play("Luck", jobs, lab.deals(games, repeats)):
        runs = list(chunk)
        wins = np.stack([results.win_shares for results in runs], 1)
        scores = np.stack([results.scores for results in runs], 1).astype(np.float64)
        tally.add(runs[0].first_deal, np.stack([moments(wins), moments(scores)], 1))
    found = explained(tally, repeats).columns("explained", main=True)
    table = frame({"outcome": ["winning", "score"], **found})
    wins_row, score_row = table.rows(named=True)
    sentence = (
        f"The deal explains {said(wins_row, 'explained')} of the variation in winning, and "
        f"{said(score_row, 'explained')} of that in scores, when {lab.agents[0].name} plays each "
        f"deal {repeats} times. The rest comes from how the game is played."
    )
    series = {"explained": points_of(table, "explained")}
    chart = Dots(
        "The deal's part", "Share of variance", ["winning", "score"], series, line=(0, "none", 0)
    )
    return Finding("How much is luck?", [sentence], table, lab.about(), COLUMNS, [chart], METHOD)
