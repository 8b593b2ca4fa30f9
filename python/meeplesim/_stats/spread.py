"""How far some true values lie from 0, when each is known only with an error."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from meeplesim._stats.estimates import Floats
from meeplesim._stats.intervals import Z_95, Interval


class Spread(NamedTuple):
    square: float
    """The true values' mean square. Chance can put the estimate below 0."""
    error_of_square: float

    @property
    def interval(self) -> Interval:
        """Their root mean square."""
        reach = Z_95 * self.error_of_square
        # The upper end allows for the error even where the estimate is below 0.
        squares = (self.square, self.square - reach, max(0, self.square) + reach)
        mean, low, high = (math.sqrt(max(0, square)) for square in squares)
        return Interval(mean=mean, low=low, high=high)


def spread_of(values: Floats, standard_errors: Floats) -> Spread:
    """An estimate's square exceeds the truth's by its variance on average, so that is taken off."""
    if not len(values):
        return Spread(0, math.inf)
    variances = np.square(standard_errors)
    squares = np.square(values) - variances
    # This is the variance of the square of a normal value.
    variances_of_squares = 4 * squares.clip(0) * variances + 2 * np.square(variances)
    return Spread(float(squares.mean()), math.sqrt(variances_of_squares.sum()) / len(values))
