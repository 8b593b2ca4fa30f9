"""Scores finished games again, with other start points or another tie-break. None is played."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from meeplesim._sim.sums import TWELFTHS
from meeplesim._stats.estimates import Floats


class Rescoring:
    """The final scores of some games, as (games, seats)."""

    def __init__(self, scores: NDArray[np.int32]) -> None:
        self._games, self._players = scores.shape
        # Only the leads over the first seat matter, and many games have the same ones.
        self._leads, self._counts = np.unique(scores - scores[:, :1], axis=0, return_counts=True)

    def win_shares(self, offsets: Sequence[int] | NDArray[np.int64], tie_break: str) -> Floats:
        """Each seat's, with these points added. A tie-break that names no seat shares the win."""
        rescored = self._leads + offsets
        is_winner = rescored == rescored.max(1, keepdims=True)
        if tie_break == "first_seat":
            is_winner &= is_winner.cumsum(1) == 1
        elif tie_break == "last_seat":
            is_winner &= is_winner[:, ::-1].cumsum(1)[:, ::-1] == 1
        twelfths_won = is_winner * (TWELFTHS // is_winner.sum(1, keepdims=True))
        return np.asarray(self._counts @ twelfths_won / (TWELFTHS * self._games))

    def worth_of(self, points: float) -> float:
        """The win share that a seat would gain by so many victory points more, whole or not."""
        if math.isnan(points):
            return math.nan
        whole = math.floor(points)
        gains = [self._gain_by(whole), self._gain_by(whole + 1)]
        return float(np.interp(points, [whole, whole + 1], gains))

    def _gain_by(self, points: int) -> float:
        by_seat = np.eye(self._players, dtype=np.int64) * points
        shares = [self.win_shares(offsets, "draw")[seat] for seat, offsets in enumerate(by_seat)]
        return float(np.mean(shares) - 1 / self._players)

    def fair_offsets(self, tie_break: str) -> list[int]:
        """The whole victory points to add to each seat, none to the first, that even the wins best.

        The search starts from the offsets that even the mean scores, and moves them by one for as
        long as that makes the wins more even.
        """

        def unevenness(offsets: NDArray[np.int64]) -> float:
            return float(np.square(self.win_shares(offsets, tie_break) - 1 / self._players).sum())

        rounded_mean_leads = (2 * (self._counts @ self._leads) + self._games) // (2 * self._games)
        offsets = -rounded_mean_leads
        # The first of these moves no seat, so that a tie ends the search.
        steps = itertools.product((0, -1, 1), repeat=self._players - 1)
        moves = [np.array([0, *step]) for step in steps]
        while True:
            best = min((offsets + move for move in moves), key=unevenness)
            if np.array_equal(best, offsets):
                return [int(offset) for offset in offsets]
            offsets = best
