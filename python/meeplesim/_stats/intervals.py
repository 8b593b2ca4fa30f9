"""How wide a 95% interval is. ``moments`` makes every interval from this."""

from __future__ import annotations

import math
from typing import TypedDict

# A 95% interval misses the truth with this chance.
MISS = 0.05
# It reaches this many standard errors to each side of a normal mean.
Z_95 = 1.959963984540054
# An interval that may stop a test early misses with this chance, as in Haybittle's rule. A test
# looks only thrice, so the interval at its planned end can stay an ordinary one.
EARLY_MISS = 0.001
# With this tuning, a 95% confidence sequence is tightest at the count that it is given.
SEQUENCE_TUNING = 8.2


class Interval(TypedDict):
    """A mean, and the ends of its 95% interval. A single value gives no ends."""

    mean: float
    low: float | None
    high: float | None


def multiplier(count: int, *, peeked: bool = False, tightest: int = 1, miss: float = MISS) -> float:
    """How many standard errors an interval reaches to each side of a mean of ``count`` values.

    That is Student's t. But if the values were ``peeked`` at to decide when to stop, an ordinary
    interval is too narrow. Then it is the width of a confidence sequence (the normal mixture of
    Waudby-Smith and others, 2024), which is tightest at ``tightest`` values.
    """
    if peeked:
        spread = count * SEQUENCE_TUNING / tightest
        return math.sqrt((spread + 1) / spread * math.log((spread + 1) / miss**2))
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, 1 - miss / 2))
