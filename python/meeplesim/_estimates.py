"""Means with 95% intervals, over independent games or deals."""

from __future__ import annotations

import math
from collections import Counter
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Z_95 = 1.959963984540054
MAX_BINS = 16


def multiplier(count: int, *, peeked: bool = False, tightest: int = 200) -> float:
    """The standard errors on each side of a mean of ``count`` values.

    That is Student's t, unless the data decided when to stop. Then it is the width of a confidence
    sequence (the normal mixture of Waudby-Smith and others, 2024), tightest at that many values.
    """
    if peeked:
        spread = count * 8.2 / tightest
        return math.sqrt((spread + 1) / spread * math.log((spread + 1) / 0.05**2))
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 0.975))


def mean(values: NDArray[Any], *, peeked: bool = False) -> dict[str, float | None]:
    centre = float(values.mean(dtype=np.float64))
    return _around(centre, float(values.var(dtype=np.float64)), len(values), peeked)


def mean_of_counts(counts: Counter[int]) -> dict[str, float | None]:
    count, (total, squares) = (
        counts.total(),
        (sum(v**power * n for v, n in counts.items()) for power in (1, 2)),
    )
    return _around(total / count, (squares * count - total**2) / count**2, count, False)


def _around(centre: float, variance: float, count: int, peeked: bool) -> dict[str, float | None]:
    """One value gives no interval."""
    if count < 2:
        return {"mean": centre, "low": None, "high": None}
    half = multiplier(count, peeked=peeked) * math.sqrt(variance / (count - 1))
    return {"mean": centre, "low": centre - half, "high": centre + half}


def share_of(wins: float, games: int) -> dict[str, float | None]:
    """Wilson's interval, which stays sound at 0 and 1. Draws only make it a little too wide."""
    return _wilson(wins / games, games, Z_95)


def share_by_deal(means: NDArray[np.float64], *, peeked: bool) -> dict[str, float | None]:
    """From each deal's mean share: Wilson's interval, for as many games as the deals are worth."""
    count, centre = len(means), float(means.mean())
    most = centre * (1 - centre)
    # As if one more deal had varied as much as a share can, so that a run of ties is not certainty.
    variance = (float(means.var()) * count + most) / (count + 1)
    worth = count * most / variance if variance else count
    return _wilson(centre, worth, multiplier(max(count, 2), peeked=peeked))


def _wilson(centre: float, count: float, errors: float) -> dict[str, float | None]:
    pull = errors**2 / count
    middle = (centre + pull / 2) / (1 + pull)
    half = math.sqrt(pull * centre * (1 - centre) + pull**2 / 4) / (1 + pull)
    low, high = min(centre, max(0.0, middle - half)), max(centre, min(1.0, middle + half))
    return {"mean": centre, "low": low, "high": high}


def histogram(scores: Counter[int]) -> list[dict[str, int]]:
    """Bins of equal, round width; ``low`` and ``high`` are both inside."""
    least, most, bins = min(scores), max(scores), Counter[int]()
    widths = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < MAX_BINS)
    for score, count in scores.items():
        bins[score // width * width] += count
    lows = range(least // width * width, most + 1, width)
    return [{"low": low, "high": low + width - 1, "count": bins[low]} for low in lows]
