"""The arrays that name a batch's rows, and those with a value for each row."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from meeplesim._base.checks import seed_or_new, short_repr
from meeplesim._core import IllegalActionError, InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Numbers: TypeAlias = "NDArray[np.uintp]"


def row_numbers(rows: ArrayLike | slice | None, size: int, name: str = "rows") -> Numbers:
    """The rows that numpy would pick by this index, in its order. None stands for all."""
    if rows is None or isinstance(rows, slice):
        return np.arange(size, dtype=np.uintp)[slice(None) if rows is None else rows].copy()
    given = _as_array(rows)
    if given is not None and given.dtype == np.bool_ and given.shape == (size,):
        return np.flatnonzero(given).view(np.uintp)
    if given is None or (given.size and given.dtype.kind not in "iu"):
        raise InputError(
            f"{name} must be indices, or a mask of {size} booleans, not {short_repr(rows)}"
        )
    if not given.size:
        return np.empty(0, np.uintp)
    lowest = int(given.min())
    for extreme in (lowest, int(given.max())):
        if not -size <= extreme < size:
            raise InputError(f"{name} must be indices of a batch of {size} rows, not {extreme}")
    numbers = given.astype(np.intp, order="C").ravel()
    return (numbers % size if lowest < 0 else numbers).view(np.uintp)


def distinct_rows(rows: ArrayLike | None, size: int, name: str = "rows") -> Numbers:
    """The same, for rows that are to change."""
    numbers = row_numbers(rows, size, name)
    is_named = np.zeros(size, np.bool_)
    is_named[numbers] = True
    if np.count_nonzero(is_named) < len(numbers):
        repeated = np.bincount(numbers.view(np.intp)).argmax()
        raise InputError(
            f"{name} names row {repeated} more than once; "
            "if it is meant as a mask, make it boolean with .astype(bool)"
        )
    return numbers


def action_ids(
    actions: ArrayLike, size: int, rows: Numbers | None = None, *, by_mask: bool = False
) -> NDArray[np.int64]:
    """A whole number for each row that moves, as the engine takes them. The engine checks the rest.

    Only if the ``rows`` were named by a mask may the actions be those of the whole batch. With
    indices, that would change its meaning whenever they happened to name every row.
    """
    count = size if rows is None else len(rows)
    ids = _as_array(actions)
    if ids is not None and by_mask and ids.shape == (size,):
        ids = ids[rows]
    if ids is None or ids.shape != (count,):
        raise InputError(f"give an action for each of {count} rows, not {short_repr(actions)}")
    if ids.dtype.kind not in "iu":
        for place, value in enumerate(ids.tolist()):
            fits_int64 = type(value) is int and value.bit_length() < 63
            if not fits_int64:
                row = place if rows is None else rows[place]
                raise IllegalActionError(f"row {row}: {short_repr(value)} is no action's id")
    return np.require(ids, np.int64, ["C_CONTIGUOUS", "ALIGNED"])


def seeds_for(seed: Any, count: int) -> NDArray[np.uint64]:
    """One seed for all rows, or the given one for each. Without any, each gets a new one."""
    if seed is None:
        return np.random.default_rng().integers(2**63, size=count, dtype=np.uint64)
    seeds = _as_array(seed)
    if seeds is not None and seeds.ndim == 0:
        return np.full(count, seed_or_new(seed), np.uint64)
    fits = seeds is not None and seeds.shape == (count,)
    if seeds is None or not fits or (count and (seeds.dtype.kind not in "iu" or seeds.min() < 0)):
        raise InputError(f"give a seed, or one for each of {count} rows, not {short_repr(seed)}")
    return seeds.astype(np.uint64)


def _as_array(values: Any) -> NDArray[Any] | None:
    try:
        return np.asarray(values)
    except (TypeError, ValueError):
        return None
