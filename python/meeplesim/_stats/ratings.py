"""Elo-scale ratings from pairwise results, and the sequential test between two agents."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

# This turns the logarithm of the odds into Elo, where a gap of 400 means odds of ten to one.
ELO = 400 / math.log(10)
MAX_NEWTON_STEPS = 200
# Newton's method ends at a step that is smaller than this.
CONVERGED = 1e-10

# By default the sequential test tells these two leads in win share apart.
EVEN_BOUNDS = (-0.04, 0.04)
# It stops at this much evidence for either lead, and so it errs in 5% of such matches.
BOUND = math.log(0.95 / 0.05)


class Decided(NamedTuple):
    """The outcome of the sequential test."""

    deals: int
    passed: bool
    """Whether the evidence is for the higher of the two leads."""


def ratings(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Bradley-Terry ratings with mean 0, from ``wins[i, j]`` of i over j.

    In that model each agent has a strength, and the difference of two is the logarithm of the odds
    that the first wins. Newton's method finds the strengths under which each agent is expected to
    win as often as it did.
    """
    agents = len(wins)
    # Each pair gets one more drawn game, which keeps the rating of an unbeaten agent finite.
    wins = wins + (1 - np.eye(agents)) / 2
    games = wins + wins.T
    strength = np.zeros(agents)
    for _ in range(MAX_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        unexpected_wins = (wins - games * chance).sum(1)
        variance = games * chance * (1 - chance)
        # The added ones fix the mean strength, which the results leave open.
        curvature = np.diag(variance.sum(1)) - variance + 1
        step = np.linalg.solve(curvature, unexpected_wins)
        # A long step could overshoot.
        strength += np.clip(step, -1, 1)
        if np.abs(step).max() < CONVERGED:
            break
    centred: NDArray[np.float64] = (strength - strength.mean()) * ELO
    return centred


def rating_errors(blocks: NDArray[np.float64]) -> NDArray[np.float64]:
    """The ratings' standard errors, from the wins of each block of deals.

    This is the jackknife: the ratings are worked out again with each block left out in turn, and
    how much they move shows how much they owe to chance.
    """
    total = blocks.sum(0)
    without_one = np.array([ratings(total - block) for block in blocks])
    errors: NDArray[np.float64] = np.sqrt((len(blocks) - 1) * without_one.var(0))
    return errors


def first_decision(
    leads: NDArray[np.float64], bounds: tuple[float, float] = EVEN_BOUNDS
) -> Decided | None:
    """Wald's sequential test on the first agent's lead in each deal, or None if it is still open.

    After each deal, the evidence is the logarithm of how much likelier the leads so far are if the
    true lead is the higher of the ``bounds`` than if it is the lower. The first deal at which it
    reaches ``BOUND``, in either direction, decides.
    """
    deals = np.arange(1, len(leads) + 1)
    total = np.cumsum(leads)
    squared_deviations = np.cumsum(leads**2) - total**2 / deals
    # Two more deals are assumed, one won by each agent, so that a few alike do not decide it.
    variance = (squared_deviations + 2) / (deals + 1)
    low, high = bounds
    evidence = (high - low) * (total - deals * (low + high) / 2) / variance
    deciding = np.flatnonzero(np.abs(evidence) >= BOUND)
    if not len(deciding):
        return None
    first = int(deciding[0])
    return Decided(deals=first + 1, passed=bool(evidence[first] > 0))
