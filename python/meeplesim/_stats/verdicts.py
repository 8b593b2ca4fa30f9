"""Whether a value is near enough to what it should be, and how many deals would settle that."""

from __future__ import annotations

from typing import Literal, TypeAlias

import numpy as np
from scipy.special import chdtri

from meeplesim._stats.estimates import Estimates
from meeplesim._stats.intervals import Z_95, multiplier
from meeplesim._stats.significance import SIGNIFICANCE

Verdict: TypeAlias = Literal["fair", "unfair", "undecided"]

# The advice is never to play less than so many times the deals, since it is only a rough one.
MIN_GROWTH = 2.0
# A squared distance below this comes from rounding.
NO_ROOM = 1e-12


def verdict(low: float, high: float, centre: float, tolerance: float) -> Verdict:
    """An interval is fair if all of it is within the tolerance, and unfair if none of it is."""
    least_fair = centre - tolerance
    most_fair = centre + tolerance
    if low > most_fair or high < least_fair:
        return "unfair"
    if least_fair <= low and high <= most_fair:
        return "fair"
    return "undecided"


def verdicts(estimates: Estimates, centre: float, tolerance: float) -> list[Verdict]:
    intervals = zip(estimates.low, estimates.high, strict=True)
    return [verdict(low, high, centre, tolerance) for low, high in intervals]


def deals_to_decide(estimates: Estimates, row: int, centre: float, tolerance: float) -> int | None:
    """About how many deals would decide one verdict if the mean stayed, or None if none would.

    The interval must shrink until it no longer reaches from the mean to the nearer limit of the
    tolerance. The members' disagreement takes up some of that room for good. The square of the
    sampling error must fit into the rest, and it falls in proportion to the deals.
    """
    to_the_limit = abs(abs(estimates.mean[row] - centre) - tolerance)
    room = to_the_limit**2 - _lasting_squared_error(estimates, row)
    if room <= NO_ROOM:
        return None
    growth = max(MIN_GROWTH, estimates.sampling_error[row] ** 2 / room)
    return _to_two_digits(estimates.deals * growth)


def _lasting_squared_error(estimates: Estimates, row: int) -> float:
    """The square of the error from agents, but only as much of it as chance cannot explain."""
    freedom = estimates.freedom
    # The error from agents is a multiple of Student's t, so this one is put on the same scale.
    sampling = estimates.sampling_error[row] * multiplier(freedom + 1) / Z_95
    both = np.nan_to_num(estimates.agent_error[row]) ** 2 + sampling**2
    # The chi-squared distribution gives the least variance that fits the one that was seen.
    both_at_least = both * freedom / chdtri(freedom, SIGNIFICANCE)
    return float(max(0.0, both_at_least - sampling**2))


def _to_two_digits(number: float) -> int:
    return int(float(f"{number:.2g}"))
