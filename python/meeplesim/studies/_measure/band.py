"""Where one component stands against a band of strength and of use."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import polars as pl

from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._measure.judging import verdict_among_many
from meeplesim.studies._measured import Band


class Placement(NamedTuple):
    """The estimates that a search moves by. Verdicts go by the intervals."""

    above: float | None
    """Its strength, less the median of its peers."""
    use: float | None
    is_clear: bool
    """Whether it differs from that median by more than chance."""

    def strength_surplus(self, band: Band) -> float:
        """Noise must move nothing, so only a clear difference counts."""
        if not self.is_clear or self.above is None:
            return 0
        return math.copysign(max(0, abs(self.above) / band.strength - 1), self.above)

    def lack_of_use(self, band: Band) -> float:
        """It is 1 at half of the least use, and 2 at none."""
        if self.use is None or self.use >= band.least_use:
            return 0
        return 2 * (1 - self.use / band.least_use)

    def is_in_conflict(self, band: Band) -> bool:
        return self.strength_surplus(band) > 0 and self.lack_of_use(band) > 0

    def surplus(self, band: Band) -> float:
        """How far it lies above the band, or as a negative number below it."""
        surplus = self.strength_surplus(band)
        return surplus if surplus > 0 else min(surplus, -self.lack_of_use(band))

    def one_step_towards(self, other: Placement, steps: int) -> Placement:
        """By a straight line to a placement so many steps away. It is taken at its word."""

        def between(own: float | None, theirs: float | None) -> float | None:
            return own if own is None or theirs is None else own + (theirs - own) / steps

        above = between(self.above, other.above)
        return Placement(above, between(self.use, other.use), is_clear=True)


def placements_in(table: pl.DataFrame) -> dict[str, Placement]:
    """By the key of each component, in the table's order."""
    is_clear = (pl.col("p_value") < SIGNIFICANCE).fill_null(value=False)
    rows = table.select("component", "above", "use", is_clear).rows()
    return {key: Placement(*values) for key, *values in rows}


def verdicts_in(table: pl.DataFrame, band: Band) -> pl.Series:
    """A verdict for each row of a survey."""
    return pl.Series([_verdict(row, band) for row in table.rows(named=True)], dtype=pl.String)


def _verdict(row: Mapping[str, Any], band: Band) -> str:
    strength = "undecided"
    if row["low"] is not None:
        words = ("too weak", "in the band", "too strong")
        strength = verdict_among_many(row, 0, band.strength, words)
    if strength == "too strong" or row["use_low"] is None:
        return strength
    if row["use_high"] < band.least_use:
        return "seldom used"
    may_be_seldom_used = row["use_low"] < band.least_use
    return "undecided" if may_be_seldom_used and strength == "in the band" else strength


def narrowed(band: Band, strength_margin: float, use_margin: float) -> Band:
    use = band.least_use + use_margin * min(band.least_use, 1 - band.least_use)
    return Band(band.strength * (1 - strength_margin), use)
