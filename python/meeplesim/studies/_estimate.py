"""Intervals for a user's own values."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._api.results import Results, played_of
from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim.studies._finding import ranged
from meeplesim.studies._lab import members_of
from meeplesim.studies._tally import Floats, Tally, ratio

Values: TypeAlias = pl.DataFrame | pl.Series | NDArray[Any]


@dataclass(frozen=True)
class Estimate:
    """A mean with its 95% interval. The two errors are half-widths."""

    mean: float
    low: float
    high: float
    sampling_error: float
    """What more games would shrink."""
    agent_error: float | None
    """What the members of the panel disagree by; None without a panel."""
    cases: int
    deals: int
    per: str
    """What a case is: a row, a seat or a game."""

    def __str__(self) -> str:
        interval = ranged(self.mean, self.low, self.high, ".4g")
        return f"{interval} per {self.per}, from {self.cases:,} of them in {self.deals:,} deals"


def estimate(
    results: Results,
    values: Values,
    column: str = "amount",
    *,
    per: Literal["row", "seat", "game"] = "row",
) -> Estimate:
    """The mean of any values computed from a run, with an interval by deal and by evaluator.

    ``values`` is a table with a ``game`` column, such as a part of ``results.events``, and any
    number of rows for a game; ``column`` is averaged over the rows. With ``per="seat"`` or
    ``"game"`` it is summed for each of those first, and one without rows counts as 0. ``values``
    may also be an array with a row for each game. Nulls and NaNs are left out.
    """
    if not isinstance(results, Results):
        raise InputError(
            f"estimate needs the results of simulate() first, not {short_repr(results)}"
        )
    if per not in ("row", "seat", "game"):
        raise InputError(f'per must be "row", "seat" or "game", not {short_repr(per)}')
    sums = sums_by_game(results, values, column)
    if isinstance(values, pl.DataFrame) and values.is_empty() and per == "row":
        example = next(iter(results.game.components))
        raise InputError(f"the table has no rows; a component's key looks like `{example}`")
    if per != "row":
        sums[:, 1] = results.game.players if per == "seat" else 1
    if np.count_nonzero(sums[:, 1]) < 2:
        raise InputError("an interval needs values from at least two games")
    tally = Tally(members_of(results.game, played_of(results).job.agents))
    tally.add(results.first_deal, sums[:, None])
    found = tally.estimate(ratio)
    fields = (found.mean, found.low, found.high, found.sampling_error, found.agent_error)
    mean, low, high, sampling, agents = (float(each[0]) for each in fields)
    cases = int(sums[:, 1].sum())
    return Estimate(
        mean, low, high, sampling, None if np.isnan(agents) else agents, cases, len(sums), per
    )


def sums_by_game(results: Results, values: Values, column: str = "amount") -> Floats:
    """As (games, 2): the sum of each game's values, and their number."""
    games = len(results)
    if isinstance(values, pl.DataFrame):
        if missing := [name for name in ("game", column) if name not in values.columns]:
            raise InputError(f"the table has no column `{missing[0]}`, only {values.columns}")
        rows, numbers = values["game"].to_numpy(), _numbers(values[column])
        if rows.dtype.kind not in "iu" or not ((rows >= 0) & (rows < games)).all():
            raise InputError(f"`game` must hold rows of these results, from 0 to {games - 1}")
    else:
        numbers = _numbers(values)
        if numbers.shape[:1] != (games,):
            raise InputError(f"expected a row for each of {games:,} games, not {numbers.shape}")
        rows, numbers = np.arange(games).repeat(numbers.size // games), numbers.ravel()
    if np.isinf(numbers).any():
        raise InputError("the values must be finite")
    known = ~np.isnan(numbers)
    rows = rows[known].astype(np.intp)
    sums = np.bincount(rows, numbers[known], games), np.bincount(rows, minlength=games)
    return np.column_stack(sums).astype(np.float64)


def _numbers(values: object) -> Floats:
    try:
        if isinstance(values, pl.Series):
            values = values.cast(pl.Float64).to_numpy()
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, pl.exceptions.PolarsError):
        raise InputError(f"expected numbers, not {short_repr(values)}") from None
