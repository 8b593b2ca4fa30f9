"""Whether a value rises or falls along a row of levels."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from meeplesim._stats.estimates import Floats
from meeplesim._stats.intervals import MISS


class Trend(NamedTuple):
    """The change from the first level to the last, along the straight line that fits best."""

    change: float
    low: float
    high: float
    p_value: float


def trend_of(values: Floats, standard_errors: Floats, freedoms: Floats) -> Trend:
    """The levels are taken to lie evenly apart. The surer a value is, the more it counts."""
    places = np.linspace(0, 1, len(values))
    weights = standard_errors**-2.0
    from_the_middle = places - np.average(places, weights=weights)
    factors = weights * from_the_middle / (weights * from_the_middle**2).sum()
    change = float(factors @ values)

    variances = np.square(factors * standard_errors)
    error = float(np.sqrt(variances.sum()))
    # This is Satterthwaite's number of degrees of freedom for a sum of variances.
    freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum()
    half_width = float(stdtrit(freedom, 1 - MISS / 2)) * error
    p_value = float(2 * stdtr(freedom, -abs(change) / error))
    return Trend(change, change - half_width, change + half_width, p_value)
