"""The sequential test between two agents, which plays until it is decided."""

from __future__ import annotations

import numbers
from typing import Any, TypeAlias, TypedDict

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._stats.ratings import EVEN_BOUNDS, first_decision
from meeplesim._tools.arena.matches import Matches
from meeplesim._tools.arena.totals import DealTotals

# The test looks at the results after each stage. A stage has at least so many deals.
MIN_STAGE_DEALS = 64
# In a long test, a stage adds this share to the deals so far.
STAGE_GROWTH = 1 / 8

Bounds: TypeAlias = tuple[float, float]


class Verdict(TypedDict):
    """The report's ``sprt``."""

    stronger: int | None
    passed: bool | None
    bounds: list[float]


def bounds_of(sprt: Any) -> Bounds | None:
    """The two leads that the argument ``sprt`` asks to tell apart, if it asks for a test."""
    if not isinstance(sprt, list | tuple):
        return EVEN_BOUNDS if sprt else None
    are_two_numbers = len(sprt) == 2 and all(isinstance(each, numbers.Real) for each in sprt)
    if not are_two_numbers or not -1 < sprt[0] < sprt[1] < 1:
        raise InputError(
            "sprt must be two leads in win share between -1 and 1, the lower first, "
            f"such as (-0.04, 0), not {short_repr(sprt)}"
        )
    return float(sprt[0]), float(sprt[1])


def play_until_decided(
    matches: Matches, max_deals: int, bounds: Bounds
) -> tuple[DealTotals, Verdict]:
    is_solo = matches.game.players == 1
    totals = matches.play(_next_stage(0, max_deals))
    while (found := first_decision(totals.leads_of_first_agent(is_solo=is_solo), bounds)) is None:
        if totals.deals == max_deals:
            return totals, Verdict(stronger=None, passed=None, bounds=list(bounds))
        totals = totals.followed_by(matches.play(_next_stage(totals.deals, max_deals)))
    stronger = _stronger(found.passed, bounds)
    verdict = Verdict(stronger=stronger, passed=found.passed, bounds=list(bounds))
    # Deals past the deciding one are left out, so that the size of a stage does not matter.
    return totals.first(found.deals), verdict


def _stronger(passed: bool, bounds: Bounds) -> int | None:
    """To be no worse is not to be stronger, so some outcomes name nobody."""
    low, high = bounds
    if passed:
        return 0 if low >= 0 or low == -high else None
    return 1 if high <= 0 or low == -high else None


def _next_stage(played: int, max_deals: int) -> range:
    """The deals to play before the test looks again."""
    size = max(MIN_STAGE_DEALS, int(played * STAGE_GROWTH))
    return range(played, min(played + size, max_deals))
