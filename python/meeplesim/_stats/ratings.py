"""Elo-scale ratings from pairwise results, and the sequential test between two agents."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

ELO = 400 / math.log(10)
# The test tells a lead in win share of this much from one of minus this much, erring in 5%.
LEAD = 0.04
BOUND = math.log(0.95 / 0.05)


def ratings(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Bradley-Terry ratings with mean 0, from ``wins[i, j]`` of i over j.

    Each pair gets one more drawn game, which keeps the rating of an unbeaten agent finite.
    """
    wins = wins + (1 - np.eye(len(wins))) / 2
    met, strength = wins + wins.T, np.zeros(len(wins))
    for _ in range(200):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = met * chance * (1 - chance)
        # Newton's step. The added ones fix the mean, which the results leave open.
        step = np.linalg.solve(np.diag(weight.sum(1)) - weight + 1, (wins - met * chance).sum(1))
        strength += np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-10:
            break
    centred: NDArray[np.float64] = (strength - strength.mean()) * ELO
    return centred


def rating_errors(blocks: NDArray[np.float64]) -> NDArray[np.float64]:
    """Standard errors by the jackknife, from the wins of each block of deals."""
    total = blocks.sum(0)
    without = np.array([ratings(total - block) for block in blocks])
    errors: NDArray[np.float64] = np.sqrt((len(blocks) - 1) * without.var(0))
    return errors


def first_decision(leads: NDArray[np.float64]) -> tuple[int, bool] | None:
    """Wald's test on each deal's lead of the first agent, in order.

    Returns how many deals decide it, and whether the first agent is the stronger.
    """
    count, total = np.arange(1, len(leads) + 1), np.cumsum(leads)
    # As if two more deals had gone wholly one way each, so that a few alike do not decide it.
    variance = (np.cumsum(leads**2) - total**2 / count + 2) / (count + 1)
    evidence = 2 * LEAD * total / variance
    decided = np.flatnonzero(np.abs(evidence) >= BOUND)
    return (int(decided[0]) + 1, bool(evidence[decided[0]] > 0)) if len(decided) else None
