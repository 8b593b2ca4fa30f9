"""Means with 95% intervals, over independent games."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Z_95 = 1.959963984540054
MAX_BINS = 16


def mean(values: NDArray[Any]) -> dict[str, float | None]:
    """Student's t interval. One value gives none."""
    from scipy.special import stdtrit

    count, centre = len(values), float(values.mean(dtype=np.float64))
    if count < 2:
        return {"mean": centre, "low": None, "high": None}
    error = float(values.std(ddof=1, dtype=np.float64)) / math.sqrt(count)
    half = float(stdtrit(count - 1, 0.975)) * error
    return {"mean": centre, "low": centre - half, "high": centre + half}


def share(values: NDArray[np.float64]) -> dict[str, float | None]:
    """Wilson's interval, which stays sound at 0 and 1. Draws only make it a little too wide."""
    count, centre = len(values), float(values.mean())
    pull = Z_95**2 / count
    middle = (centre + pull / 2) / (1 + pull)
    half = math.sqrt(pull * centre * (1 - centre) + pull**2 / 4) / (1 + pull)
    low, high = min(centre, max(0.0, middle - half)), max(centre, min(1.0, middle + half))
    return {"mean": centre, "low": low, "high": high}


def histogram(scores: NDArray[np.int32]) -> list[dict[str, int]]:
    """Bins of equal, round width; ``low`` and ``high`` are both inside."""
    least, most = int(scores.min()), int(scores.max())
    widths = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < MAX_BINS)
    counts = np.bincount((scores // width - least // width).ravel())
    lows = range(least // width * width, most + 1, width)
    return [
        {"low": low, "high": low + width - 1, "count": int(count)}
        for low, count in zip(lows, counts, strict=True)
    ]
