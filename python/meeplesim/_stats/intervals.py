"""Means with 95% intervals, over independent games or deals."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

# A 95% interval misses the truth with this chance.
MISS = 0.05
# It reaches this many standard errors to each side of a normal mean.
Z_95 = 1.959963984540054
# With this tuning, a 95% confidence sequence is tightest at the count that it is given.
SEQUENCE_TUNING = 8.2


class Interval(TypedDict):
    """A mean, and the ends of its 95% interval. A single value gives no ends."""

    mean: float
    low: float | None
    high: float | None


def multiplier(count: int, *, peeked: bool = False, tightest: int = 200) -> float:
    """How many standard errors an interval reaches to each side of a mean of ``count`` values.

    That is Student's t. But if the values were ``peeked`` at to decide when to stop, an ordinary
    interval is too narrow. Then it is the width of a confidence sequence (the normal mixture of
    Waudby-Smith and others, 2024), which is tightest at ``tightest`` values.
    """
    if peeked:
        spread = count * SEQUENCE_TUNING / tightest
        return math.sqrt((spread + 1) / spread * math.log((spread + 1) / MISS**2))
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - MISS / 2))


def mean(values: NDArray[Any], *, peeked: bool = False) -> Interval:
    """The mean of independent values."""
    centre = float(values.mean(dtype=np.float64))
    variance = float(values.var(dtype=np.float64))
    return _around(centre, variance, len(values), peeked=peeked)


def mean_of_counts(counts: Counter[int]) -> Interval:
    """The mean of independent whole numbers, from how often each came. Its sums are exact."""
    count = counts.total()
    total = sum(value * times for value, times in counts.items())
    squares = sum(value**2 * times for value, times in counts.items())
    variance = (squares * count - total**2) / count**2
    return _around(total / count, variance, count, peeked=False)


def _around(centre: float, variance: float, count: int, *, peeked: bool) -> Interval:
    if count < 2:
        return {"mean": centre, "low": None, "high": None}
    half_width = multiplier(count, peeked=peeked) * math.sqrt(variance / (count - 1))
    return {"mean": centre, "low": centre - half_width, "high": centre + half_width}


def share_of(wins: float, games: int) -> Interval:
    """The share of independent games that were won. Draws make the interval a little too wide."""
    return _wilson(wins / games, games, Z_95)


def share_by_deal(means: NDArray[np.float64], *, peeked: bool) -> Interval:
    """A win share, from each deal's mean share over several games.

    The games of one deal are not independent. So the interval is that for as many independent games
    as would vary this little.
    """
    deals = len(means)
    centre = float(means.mean())
    one_game_variance = centre * (1 - centre)
    # One more deal is assumed to vary as much as it can, so that a run of ties is not certainty.
    variance = (float(means.var()) * deals + one_game_variance) / (deals + 1)
    independent_games = deals * one_game_variance / variance if variance else deals
    return _wilson(centre, independent_games, multiplier(max(deals, 2), peeked=peeked))


def _wilson(centre: float, count: float, errors: float) -> Interval:
    """Wilson's interval, which stays sound at shares of 0 and 1."""
    pull = errors**2 / count
    middle = (centre + pull / 2) / (1 + pull)
    half_width = math.sqrt(pull * centre * (1 - centre) + pull**2 / 4) / (1 + pull)
    # Rounding must not leave the mean outside, or an end beyond 0 or 1.
    low = min(centre, max(0.0, middle - half_width))
    high = max(centre, min(1.0, middle + half_width))
    return {"mean": centre, "low": low, "high": high}
