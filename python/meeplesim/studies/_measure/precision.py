"""When a question has played enough: at a *precision*, which is a sampling error, or at a *look*.

At a look, a test within a study stops if its verdict is clear.
"""

from __future__ import annotations

from meeplesim._stats.moments import Formula, Moments, first_term

# A confidence sequence reaches about 3 standard errors, and one game's win share has a standard
# deviation of 0.5 at most. So the sampling error is about this over the root of the deals.
ERROR_OF_ONE_DEAL = 1.5
# Unless it is given a limit, a question gives up after so many times the games that are foreseen.
PATIENCE = 2
# A component's effect varies less than a win share does. So it is foreseen to be precise enough
# after one in so many of the deals that it may take.
COMPONENTS_STOP_AFTER_ONE_IN = 4
# A test may look after so many deals. They do not depend on its plan, so a run can be extended.
LOOKS = (128, 256, 512, *(1000 * 2**doubling for doubling in range(30)))
# It takes those that lie between these shares of its deals.
EARLIEST_LOOK = 0.1
LATEST_LOOK = 0.8


def looks_within(deals: int) -> list[int]:
    """After how many deals a test looks, of so many. It does so at most three times."""
    return [look for look in LOOKS if EARLIEST_LOOK * deals < look <= LATEST_LOOK * deals][-3:]


def deals_for(precision: float) -> float:
    """About how many deals bring a win share to this precision."""
    return (ERROR_OF_ONE_DEAL / precision) ** 2


def foreseen_for_components(deals: range, precision: float | None) -> int | None:
    """After how many of these deals the components are likely to be precise enough, if asked."""
    if precision is None:
        return None
    return max(1, len(deals) // COMPONENTS_STOP_AFTER_ONE_IN)


def is_precise(
    win_shares: Moments,
    precision: float | None,
    foreseen: int | None,
    formula: Formula = first_term,
) -> bool:
    """Whether a precision is asked for, and every one of these values has it."""
    if precision is None:
        return False
    errors = win_shares.estimate(formula, stopping_near=foreseen).sampling_error
    # A component that no game has had gives NaN, and must not hold up the rest.
    return not (errors > precision).any()
