"""Elo-scale ratings, within a field or against a ladder, and the sequential test of two agents."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from meeplesim._stats.intervals import Z_95, Interval

if TYPE_CHECKING:
    from numpy.typing import NDArray

# This turns the logarithm of the odds into Elo, where a gap of 400 means odds of ten to one.
ELO = 400 / math.log(10)
MAX_NEWTON_STEPS = 200
# Newton's method ends at a step that is smaller than this.
CONVERGED = 1e-10
# No number of games could put a rating further from a ladder than this.
FURTHEST = 10_000
# The spread of the results is taken as if so much more variance had come from all-or-nothing deals.
ASSUMED_VARIANCE = 2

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


def rating_on_ladder(rungs: NDArray[np.float64], shares: NDArray[np.float64]) -> Interval:
    """The rating at which an agent would be expected to win as much in all as it did.

    ``rungs`` has the opponents' ratings. ``shares`` is (rungs, deals), with the agent's share of
    each deal's games. The interval has the ratings that this total does not rule out, as Wilson's
    does for one share. It lacks an end if the agent has won next to nothing, or next to all.
    """
    from scipy.optimize import brentq
    from scipy.special import expit

    deals = shares.shape[1]
    won = float(shares.sum())
    lowest, highest = rungs.min() - FURTHEST, rungs.max() + FURTHEST

    def expected(rating: float) -> float:
        return float(deals * expit((rating - rungs) / ELO).sum())

    def variance(rating: float) -> float:
        """That of the total, if each deal were wholly won or lost."""
        chances = expit((rating - rungs) / ELO)
        return float(deals * (chances * (1 - chances)).sum())

    def solve(surplus: Callable[[float], float], low: float, high: float) -> float | None:
        return float(brentq(surplus, low, high)) if surplus(low) < 0 < surplus(high) else None

    # Half a deal keeps the rating of an unbeaten agent finite.
    finite = min(max(won, 0.5), shares.size - 0.5)
    mean = float(brentq(lambda rating: expected(rating) - finite, lowest, highest))
    # The games of a deal cancel some of its luck, so the true variance is a part of that above.
    seen = deals * float(shares.var(axis=1, ddof=1).sum())
    part = (seen + ASSUMED_VARIANCE) / (variance(mean) + ASSUMED_VARIANCE)

    def reach(rating: float) -> float:
        # The half is the correction for continuity.
        return Z_95 * math.sqrt(part * variance(rating)) + 0.5

    return Interval(
        mean=mean,
        low=solve(lambda rating: expected(rating) + reach(rating) - won, lowest, mean),
        high=solve(lambda rating: expected(rating) - reach(rating) - won, mean, highest),
    )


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
