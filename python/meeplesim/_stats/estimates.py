"""Several estimates at once, each with its 95% interval."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplesim._stats.intervals import Z_95, Interval
from meeplesim._stats.significance import p_values

Floats: TypeAlias = NDArray[np.float64]

# Smaller differences than these come from rounding.
NO_DIFFERENCE = 1e-9
NO_SHARE = 1e-12
_ERRORS = ("sampling_error", "agent_error", "standard_error")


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

    def interval(self, quantity: int = 0) -> Interval:
        """One quantity as plain data."""
        mean = float(self.mean[quantity])
        if np.isnan(self.low[quantity]):
            return Interval(mean=mean, low=None, high=None)
        return Interval(mean=mean, low=float(self.low[quantity]), high=float(self.high[quantity]))

    def only(self, quantity: int) -> Estimates:
        """The estimates of one quantity."""
        arrays = ("mean", "low", "high", *_ERRORS)
        return replace(self, **{name: getattr(self, name)[[quantity]] for name in arrays})

    def mapped(self, rising: Callable[[float], float]) -> Estimates:
        """The same estimates on another scale. The errors grow as each whole interval does."""
        mean, low, high = (
            np.array([rising(it) for it in each]) for each in (self.mean, self.low, self.high)
        )
        with np.errstate(all="ignore"):
            growth = (high - low) / (self.high - self.low)
        errors = {name: growth * getattr(self, name) for name in _ERRORS}
        return replace(self, mean=mean, low=low, high=high, **errors)

    def as_shares(self, cases: Floats | None = None) -> Estimates:
        """The same estimates of shares, with Wilson's intervals, which stay sound near 0 and 1.

        Each is that for as many independent cases as would vary this little. A share of just 0 or 1
        has no variance, and gets that for its ``cases``. By default each deal is a case.
        """
        cases_seen = self.deals if cases is None else cases
        share = self.mean.clip(0, 1)
        spread = share * (1 - share)
        with np.errstate(all="ignore"):
            # Wilson's interval is pulled towards a half by the squared multiplier over the cases.
            pull = np.square(self.high - self.mean) / spread
            # A run of draws has no variance either, and is no certainty.
            pull = np.maximum(pull, np.square(2 * _unseen_share(cases_seen)))
            pull = np.where(spread < NO_SHARE, np.divide(Z_95**2, cases_seen), pull)
            middle = (share + pull / 2) / (1 + pull)
            half_width = np.sqrt(pull * spread + pull**2 / 4) / (1 + pull)
        # Rounding must not leave the mean outside.
        low = np.minimum(share, (middle - half_width).clip(0))
        high = np.maximum(share, (middle + half_width).clip(None, 1))
        return replace(self, low=low, high=high)

    def never_certain(
        self, size: Floats | float = 1, cases: Floats | float | None = None
    ) -> Estimates:
        """The same estimates of differences, allowing for a sort of deal that has not come up yet.

        That no deal differed does not show that none can. Such a deal is taken to differ by
        ``size``, and to be as common as Wilson's interval allows after so many ``cases``.
        """
        doubt = size * _unseen_share(self.deals if cases is None else cases)
        return replace(self.widened(doubt), sampling_error=np.hypot(self.sampling_error, doubt))

    def widened(self, error: Floats | float) -> Estimates:
        """The same estimates with one more error, which adds to each half-width as a square."""
        half_width = np.hypot(self.high - self.mean, error)
        return replace(
            self,
            low=self.mean - half_width,
            high=self.mean + half_width,
            standard_error=np.hypot(self.standard_error, error / Z_95),
        )


def _unseen_share(cases: Floats | float) -> Floats | float:
    """How common a thing may be that never happened in so many cases, by Wilson's interval."""
    return Z_95**2 / (Z_95**2 + cases)
