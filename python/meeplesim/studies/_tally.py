"""Estimates with 95% intervals, from sums by deal and by member of the panel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtri, stdtr

from meeplesim._stats.intervals import Z_95, multiplier

Floats: TypeAlias = NDArray[np.float64]
# From the means of the terms, as (quantities, terms), to a value for each quantity.
Formula: TypeAlias = Callable[[Floats], Floats]


def first(terms: Floats) -> Floats:
    return terms[:, 0]


def ratio(terms: Floats) -> Floats:
    return terms[:, 0] / terms[:, 1]


def gap(terms: Floats) -> Floats:
    """One ratio less another."""
    return ratio(terms) - ratio(terms[:, 2:])


def terms(*columns: NDArray[Any] | float) -> Floats:
    """Columns of (deals, quantities) as one array to add."""
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float64)


@dataclass(frozen=True)
class Estimates:
    """An array for each field, with NaN where there is nothing to estimate from."""

    mean: Floats
    low: Floats
    high: Floats
    # Half-widths: what more games would shrink, and what they would not.
    sampling_error: Floats
    agent_error: Floats
    standard_error: Floats
    freedom: int
    deals: int

    def p_values(self, null: Floats | float = 0.0) -> Floats:
        distance = np.abs(self.mean - null)
        with np.errstate(all="ignore"):
            chances = 2 * stdtr(self.freedom, -distance / self.standard_error)
        return np.where(distance < 1e-9, 1.0, chances)

    def columns(self, name: str, *, main: bool = False) -> dict[str, Floats]:
        """For a table. The interval of its main value is plain ``low`` and ``high``."""
        if not main:
            return {name: self.mean, f"{name}_low": self.low, f"{name}_high": self.high}
        errors = {"sampling_error": self.sampling_error, "agent_error": self.agent_error}
        return {name: self.mean, "low": self.low, "high": self.high, **errors}

    def never_certain(self) -> Estimates:
        """For a difference of shares: that no deal has differed does not show that none can."""
        doubt = np.where(self.standard_error == 0, Z_95**2 / (Z_95**2 + self.deals), 0)
        return replace(self, low=self.low - doubt, high=self.high + doubt)

    def as_shares(self, cases: Floats | int | None = None) -> Estimates:
        """Kept within 0 and 1. A share of just 0 or 1 gets Wilson's interval for its cases."""
        doubt = Z_95**2 / (Z_95**2 + (self.deals if cases is None else cases))
        low = np.where(self.mean > 1 - 1e-12, 1 - doubt, self.low)
        high = np.where(self.mean < 1e-12, doubt, self.high)
        return replace(self, low=low.clip(0, 1), high=high.clip(0, 1))


class Tally:
    """Sums over deals of some terms for each of some quantities. Its size is fixed.

    Deal ``d`` was played by member ``d % members``. Games that share a deal are added as one.
    """

    def __init__(self, members: int) -> None:
        self.counts = np.zeros(members, np.int64)
        self.sums: list[Any] = [0.0] * members
        self.products: list[Any] = [0.0] * members

    @property
    def deals(self) -> int:
        return int(self.counts.sum())

    @property
    def totals(self) -> Floats:
        return np.asarray(sum(self.sums))

    def add(self, first_deal: int, values: NDArray[Any]) -> None:
        """Consecutive deals, as (deals, quantities) or (deals, quantities, terms)."""
        values, members = np.atleast_3d(values).astype(np.float64, copy=False), len(self.counts)
        for member in range(members):
            own = values[(member - first_deal) % members :: members]
            self.counts[member] += len(own)
            self.sums[member] += own.sum(axis=0)
            self.products[member] += own.transpose(1, 2, 0) @ own.transpose(1, 0, 2)

    def estimate(self, formula: Formula = first, *, stopping_near: int | None = None) -> Estimates:
        """The formula at the means, with errors by its linear approximation.

        The noise of deals and the spread of the members beyond it, which has Student's t for their
        number, add as squares. If the data decided when to stop, ``stopping_near`` is the number
        of deals that was foreseen, and the noise of deals is covered by a confidence sequence.
        """
        counts, sums, products = self.counts, np.array(self.sums), np.array(self.products)
        if counts.min() < 2:
            counts, sums, products = (a.sum(0, keepdims=True) for a in (counts, sums, products))
        members, deals = len(counts), self.deals
        with np.errstate(all="ignore"):
            centre = sums.sum(0) / deals
            value, slopes = formula(centre), _slopes(formula, centre)
            totals = np.einsum("mqt,qt->mq", sums, slopes)
            squares = np.einsum("mqst,qs,qt->q", products, slopes, slopes)
            means = totals / counts[:, None]
            within = (squares - (totals * means).sum(0)).clip(0) / (deals - members) / deals
            between = means.var(0, ddof=1) / members if members > 1 else within
            rounding = np.square(1e-7 * np.abs(slopes * centre).sum(1))
            within, between = (np.where(each < rounding, 0, each) for each in (within, between))
        freedom = members - 1 if members > 1 else deals - 1
        agents = multiplier(freedom + 1) * np.sqrt((between - within).clip(0))
        if stopping_near is None:
            sampling = multiplier(deals - members + 1) * np.sqrt(within)
        else:
            sampling = multiplier(deals, peeked=True, tightest=stopping_near) * np.sqrt(within)
        half = np.hypot(sampling, agents)
        value = np.where(np.isfinite(value), value, np.nan)
        agents = agents if members > 1 else np.full_like(agents, np.nan)
        error = half / multiplier(freedom + 1)
        return Estimates(value, value - half, value + half, sampling, agents, error, freedom, deals)


def _slopes(formula: Formula, centre: Floats) -> Floats:
    slopes = np.empty_like(centre)
    for term in range(centre.shape[1]):
        step = np.zeros_like(centre)
        step[:, term] = 1e-6 * np.abs(centre[:, term]) + 1e-9
        slopes[:, term] = (formula(centre + step) - formula(centre - step)) / (2 * step[:, term])
    return slopes


def holm(p_values: Floats) -> Floats:
    """P-values corrected for their number. A NaN is no test."""
    corrected, order = np.full_like(p_values, np.nan), np.argsort(p_values)
    order = order[~np.isnan(p_values[order])]
    scaled = p_values[order] * np.arange(len(order), 0, -1)
    corrected[order] = np.maximum.accumulate(scaled).clip(0, 1)
    return corrected


def verdict(low: float, high: float, fair: tuple[float, float]) -> str:
    if low > fair[1] or high < fair[0]:
        return "unfair"
    return "fair" if fair[0] <= low and high <= fair[1] else "undecided"


def verdicts(found: Estimates, centre: float, tolerance: float) -> list[str]:
    rows = zip(found.low, found.high, strict=True)
    return [verdict(*row, (centre - tolerance, centre + tolerance)) for row in rows]


def deals_to_decide(estimates: Estimates, row: int, centre: float, tolerance: float) -> int | None:
    """About how many would decide a verdict if the estimate stayed; None if no number would."""
    errors = multiplier(estimates.freedom + 1)
    sampling = estimates.sampling_error[row] * errors / Z_95
    # Only a disagreement between the members that chance cannot explain is counted on to stay.
    both = np.nan_to_num(estimates.agent_error[row]) ** 2 + sampling**2
    agents = max(0.0, both * estimates.freedom / chdtri(estimates.freedom, 0.05) - sampling**2)
    sampling = estimates.sampling_error[row]
    room = abs(abs(estimates.mean[row] - centre) - tolerance) ** 2 - agents
    if room <= 1e-12:
        return None
    return int(float(f"{estimates.deals * max(2.0, sampling**2 / room):.2g}"))
