"""Scores in a few bins of a round width."""

from __future__ import annotations

from collections import Counter

MAX_BINS = 16


def histogram(scores: Counter[int]) -> list[dict[str, int]]:
    """Rows of ``low``, ``high`` and ``count``. Both ends are inside the bin."""
    least = min(scores)
    most = max(scores)
    round_widths = (digit * 10**power for power in range(10) for digit in (1, 2, 5))
    width = next(width for width in round_widths if most // width - least // width < MAX_BINS)
    bins = Counter[int]()
    for score, count in scores.items():
        bins[score // width * width] += count
    lows = range(least // width * width, most + 1, width)
    return [{"low": low, "high": low + width - 1, "count": bins[low]} for low in lows]
