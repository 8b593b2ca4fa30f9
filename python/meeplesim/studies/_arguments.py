"""Checks of the arguments that several questions share. Each raises InputError with the cause."""

from __future__ import annotations

import numbers

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError

MIN_SHARE = 0.0001
MAX_SHARE = 0.25


def check_tolerance(tolerance: object) -> float:
    return check_share(tolerance, "tolerance")


def check_precision(precision: object) -> float | None:
    return None if precision is None else check_share(precision, "precision")


def check_switch(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"{name} is True or False, not {short_repr(value)}")
    return value


def check_share(value: object, name: str) -> float:
    if not isinstance(value, numbers.Real) or not MIN_SHARE <= float(value) <= MAX_SHARE:
        raise InputError(
            f"{name} is a win share from {MIN_SHARE} to {MAX_SHARE}, "
            f"such as 0.02 for 2 percentage points, not {short_repr(value)}"
        )
    return float(value)
