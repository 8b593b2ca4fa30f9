"""Several estimates at once, each with its 95% interval."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplesim._stats.intervals import Z_95
from meeplesim._stats.significance import p_values

Floats: TypeAlias = NDArray[np.float64]

# Smaller differences than these come from rounding.
NO_DIFFERENCE = 1e-9
NO_SHARE = 1e-12


@dataclass(frozen=True)
class Estimates:
    """Each array has an entry for each quantity. It is NaN if there is nothing to estimate from."""

    mean: Floats
    low: Floats
    high: Floats
    sampling_error: Floats
    """The half-width that comes from the luck of the deals. More games shrink it."""
    agent_error: Floats
    """The half-width that comes from the members' disagreement. It is NaN without an ensemble."""
    standard_error: Floats
    """Both errors together, on the scale of Student's t with these degrees of ``freedom``."""
    freedom: int
    deals: int

    def p_values(self) -> Floats:
        """For each quantity, the chance of a mean this far from 0 if the truth is 0."""
        distance = np.abs(self.mean)
        chances = p_values(distance, self.standard_error, self.freedom)
        return np.where(distance < NO_DIFFERENCE, 1.0, chances)

    def as_shares(self, cases: Floats | None = None) -> Estimates:
        """The same estimates of shares, with intervals that stay within 0 and 1.

        A share of just 0 or 1 has no variance, which would look like certainty. It gets Wilson's
        interval for its number of ``cases`` instead. By default each deal is a case.
        """
        doubt = _unseen_share(self.deals if cases is None else cases)
        low = np.where(self.mean > 1 - NO_SHARE, 1 - doubt, self.low)
        high = np.where(self.mean < NO_SHARE, doubt, self.high)
        return replace(self, low=low.clip(0, 1), high=high.clip(0, 1))

    def as_differences_of_shares(self) -> Estimates:
        """The same estimates, but none is certain: that no deal differed does not show none can."""
        doubt = np.where(self.standard_error == 0, _unseen_share(self.deals), 0)
        return replace(self, low=self.low - doubt, high=self.high + doubt)


def _unseen_share(cases: Floats | int) -> Floats | float:
    """How common a thing may be that never happened in so many cases, by Wilson's interval."""
    return Z_95**2 / (Z_95**2 + cases)
