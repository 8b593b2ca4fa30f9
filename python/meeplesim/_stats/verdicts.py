"""Whether a value is near enough to what it should be, and how many deals would settle that."""

from __future__ import annotations

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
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
    """About how many deals would decide one verdict if the mean stayed, or None if none would."""
    growth = growth_to_decide(
        to_the_limit=abs(abs(estimates.mean[row] - centre) - tolerance),
        sampling_error=estimates.sampling_error[row],
        agent_error=estimates.agent_error[row],
        freedom=estimates.freedom,
    )
    return None if growth is None else to_two_digits(estimates.deals * growth)


def growth_to_decide(
    to_the_limit: float, sampling_error: float, agent_error: float, freedom: int
) -> float | None:
    """How many times the deals would decide a verdict, or None if no number would.

    The interval must shrink until it no longer reaches from the mean to the nearer limit of the
    tolerance. The members' disagreement takes up some of that room for good. The square of the
    sampling error must fit into the rest, and it falls in proportion to the deals.
    """
    room = to_the_limit**2 - _lasting_squared_error(sampling_error, agent_error, freedom)
    if room <= NO_ROOM:
        return None
    return float(max(MIN_GROWTH, sampling_error**2 / room))


def _lasting_squared_error(sampling_error: float, agent_error: float, freedom: int) -> float:
    """The square of the error from agents, but only as much of it as chance cannot explain."""
    # The error from agents is a multiple of Student's t, so this one is put on the same scale.
    sampling = sampling_error * multiplier(freedom + 1) / Z_95
    both = np.nan_to_num(agent_error) ** 2 + sampling**2
    # The chi-squared distribution gives the least variance that fits the one that was seen.
    both_at_least = both * freedom / chdtri(freedom, SIGNIFICANCE)
    return float(max(0.0, both_at_least - sampling**2))


def to_two_digits(number: float) -> int:
    return int(float(f"{number:.2g}"))


def worst_gap(win_shares: ArrayLike) -> float:
    """How far the least fair seat is from an even share."""
    shares = np.asarray(win_shares)
    return float(np.abs(shares - 1 / len(shares)).max())


def worst_gap_range(low: ArrayLike, high: ArrayLike) -> tuple[float, float]:
    """The least fair seat is as far out as any surely is, and no farther than any may be."""
    even = 1 / np.size(low)
    low_gap, high_gap = np.asarray(low) - even, np.asarray(high) - even
    surely = np.maximum(low_gap, -high_gap).clip(0)
    perhaps = np.maximum(high_gap, -low_gap)
    return float(surely.max()), float(perhaps.max())
