"""The one estimator behind runs, arenas and studies: running sums by deal, and intervals from them.

A *quantity* is a thing to estimate, such as how often one room is taken when it is offered. Each
deal gives a few *terms* for it, such as the takers and the offers. A *formula* turns the means of
the terms into the quantity, here by dividing one by the other. Many quantities, such as one for
each room, are estimated side by side.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.intervals import EARLY_MISS, MISS, multiplier

# It takes the means of the terms, as (quantities, terms), and gives a value for each quantity.
Formula: TypeAlias = Callable[[Floats], Floats]

# A formula's slope is measured over this share of a term's mean, plus the least step.
RELATIVE_STEP = 1e-6
MIN_STEP = 1e-9
# A standard error below this share of the terms comes from rounding, and counts as none.
ROUNDING = 1e-7


def terms(*columns: NDArray[Any] | float) -> Floats:
    """Put arrays of (deals, quantities) side by side, as the terms for ``Moments.add``."""
    return np.stack(np.broadcast_arrays(*columns), axis=-1).astype(np.float64)


def group_terms(values: NDArray[Any], in_group: Floats) -> Floats:
    """The terms that set a group of seats against the rest: the sum and the size of each.

    Both arrays broadcast to (deals, quantities, seats), and a seat may be in the group in part.
    Then ``ratio`` is the group's mean, ``second_ratio`` that of the rest, ``gap`` their difference,
    and ``pooled_ratio`` the mean of all.
    """
    in_rest = 1 - in_group
    return terms(
        (in_group * values).sum(2),
        in_group.sum(2),
        (in_rest * values).sum(2),
        in_rest.sum(2),
    )


def first_term(means: Floats) -> Floats:
    return means[:, 0]


def ratio(means: Floats) -> Floats:
    """The first term over the second."""
    return means[:, 0] / means[:, 1]


def second_ratio(means: Floats) -> Floats:
    """The third term over the fourth."""
    return ratio(means[:, 2:])


def gap(means: Floats) -> Floats:
    """The first ratio less the second."""
    return ratio(means) - second_ratio(means)


def pooled_ratio(means: Floats) -> Floats:
    """Both ratios' numerators over both their denominators."""
    return ratio(means[:, :2] + means[:, 2:])


class _ByMember(NamedTuple):
    deals: NDArray[np.int64]
    sums: Floats
    """As (members, quantities, terms)."""
    products: Floats
    """The sums of each term times each other, as (members, quantities, terms, terms)."""


class _Variances(NamedTuple):
    """Two measures of how much each quantity's estimate would vary from study to study."""

    within: Floats
    """This is judged by how each member's deals vary, so it holds only the luck of the deals."""
    between: Floats
    """This is judged by how the members' means vary, so it holds their disagreement too."""


class Moments:
    """Sums of terms and of their products over deals. Its size does not grow with the deals.

    Deals are independent, but the games of one deal are not, so those are added as one row. The
    members of an ensemble take the deals in turn: deal ``d`` is played by member ``d % members``.
    Each has its own sums, so that their disagreement can be told from the luck of the deals.

    With fewer deals than are ``planned``, its intervals are wide enough to stop a test by.
    """

    def __init__(self, members: int, planned: int = 0) -> None:
        self._members = members
        self._planned = planned
        self._deals = np.zeros(members, np.int64)
        # The first rows that are added turn these into arrays of their shape.
        self._sums: list[Any] = [0.0] * members
        self._products: list[Any] = [0.0] * members

    @classmethod
    def of(cls, values: NDArray[Any], members: int, first_deal: int = 0) -> Moments:
        """The sums of these consecutive deals alone. ``add`` has the shapes that it takes."""
        moments = cls(members)
        moments.add(first_deal, values)
        return moments

    @property
    def deals(self) -> int:
        return int(self._deals.sum())

    @property
    def totals(self) -> Floats:
        """The sums over all deals, as (quantities, terms)."""
        return np.asarray(sum(self._sums))

    def add(self, first_deal: int, values: NDArray[Any]) -> None:
        """Add consecutive deals, as (deals, quantities, terms), or (deals, quantities) for one."""
        values = np.atleast_3d(values).astype(np.float64, copy=False)
        for member in range(self._members):
            first_row = (member - first_deal) % self._members
            own = values[first_row :: self._members]
            self._deals[member] += len(own)
            self._sums[member] += own.sum(axis=0)
            # For each quantity this is (terms, deals) times (deals, terms).
            self._products[member] += own.transpose(1, 2, 0) @ own.transpose(1, 0, 2)

    def estimate(
        self, formula: Formula = first_term, *, stopping_near: int | None = None
    ) -> Estimates:
        """The formula's value at the means of the terms, with a 95% interval.

        The interval has two parts, which add as squares. The sampling error is the luck of the
        deals. The agent error is the spread between the members beyond what that luck explains. It
        gets Student's t for the number of members, since they are few.

        If the data decide when to stop, an ordinary interval is too narrow. Then give the number of
        deals that is foreseen as ``stopping_near``, and the sampling error is that of a confidence
        sequence, which holds wherever the study stops.
        """
        by_member = self._by_member()
        members = len(by_member.deals)
        deals = self.deals
        # A quantity with nothing to estimate from divides by 0.
        with np.errstate(all="ignore"):
            means = by_member.sums.sum(0) / deals
            value = formula(means)
            within, between = _variances(by_member, means, _slopes(formula, means))
        value = np.where(np.isfinite(value), value, np.nan)

        miss = EARLY_MISS if deals < self._planned else MISS
        if stopping_near is None:
            sampling_multiplier = multiplier(deals - members + 1, miss=miss)
        else:
            sampling_multiplier = multiplier(deals, peeked=True, tightest=stopping_near)
        sampling_error = sampling_multiplier * np.sqrt(within)

        independent_means = members if members > 1 else deals
        # With one deal, both variances are infinite.
        with np.errstate(invalid="ignore"):
            excess = (between - within).clip(0)
        agent_error = multiplier(independent_means, miss=miss) * np.sqrt(excess)

        half_width = np.hypot(sampling_error, agent_error)
        return Estimates(
            mean=value,
            low=value - half_width,
            high=value + half_width,
            sampling_error=sampling_error,
            agent_error=agent_error if members > 1 else np.full_like(agent_error, np.nan),
            standard_error=half_width / multiplier(independent_means),
            freedom=independent_means - 1,
            deals=deals,
        )

    def _by_member(self) -> _ByMember:
        """The sums as arrays. If a member has too few deals for a variance, all count as one."""
        apart = _ByMember(self._deals, np.array(self._sums), np.array(self._products))
        if self._deals.min() >= 2:
            return apart
        return _ByMember(*(array.sum(0, keepdims=True) for array in apart))


def _slopes(formula: Formula, means: Floats) -> Floats:
    """How fast each quantity changes with each of its terms, as (quantities, terms)."""
    slopes = np.empty_like(means)
    for term in range(means.shape[1]):
        step = np.zeros_like(means)
        step[:, term] = RELATIVE_STEP * np.abs(means[:, term]) + MIN_STEP
        slopes[:, term] = (formula(means + step) - formula(means - step)) / (2 * step[:, term])
    return slopes


def _variances(by_member: _ByMember, means: Floats, slopes: Floats) -> _Variances:
    """The variances of the formula's value, by the delta method.

    Near the means a formula is almost linear. So each deal counts as one number, the sum of its
    terms times their slopes, and the formula varies as the mean of those numbers does.
    """
    members = len(by_member.deals)
    deals = int(by_member.deals.sum())
    # The axes are m for members, q for quantities, and s and t for terms.
    member_totals = np.einsum("mqt,qt->mq", by_member.sums, slopes)
    squares = np.einsum("mqst,qs,qt->q", by_member.products, slopes, slopes)
    member_means = member_totals / by_member.deals[:, None]

    squared_deviations = (squares - (member_totals * member_means).sum(0)).clip(0)
    within = squared_deviations / (deals - members) / deals
    between = member_means.var(0, ddof=1) / members if members > 1 else within

    rounding = np.square(ROUNDING * np.abs(slopes * means).sum(1))
    return _Variances(
        within=np.where(within < rounding, 0, within),
        between=np.where(between < rounding, 0, between),
    )
