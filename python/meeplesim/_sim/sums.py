"""Sums over a run's games. Those of its ranges add up, so a summary needs no memory for games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim._base.text import INTERVAL, estimate_cells, ordinal
from meeplesim._sim.columns import CHECKSUM_MODULUS, Columns
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.histogram import histogram
from meeplesim._stats.moments import Moments, first_term

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Every share of a win among up to four seats is a whole number of twelfths, which sum exactly.
TWELFTHS = 12
# Outcomes are turned into floats so many at a time, which bounds the memory for that.
GAMES_AT_A_TIME = 1 << 16


@dataclass(frozen=True)
class Sums:
    """All that a summary needs. Each part of a run folder stores these fields by name."""

    games: int
    steps: int
    checksum: int
    lifted: int
    seconds: float
    scores: list[Counter[int]]
    """For each seat, how often each score came."""
    wins: list[int]
    """For each seat, its wins in twelfths."""
    points: list[list[int]]
    """For each seat, its points from each point source."""

    @classmethod
    def of(cls, columns: Columns) -> Sums:
        seats = range(columns.scores.shape[1])
        return cls(
            games=columns.games,
            steps=_exact_sum(columns.steps),
            checksum=columns.checksum,
            lifted=columns.lifted_bans,
            seconds=columns.seconds,
            scores=[_count_values(columns.scores[:, seat]) for seat in seats],
            wins=[round(float(columns.win_shares[:, seat].sum()) * TWELFTHS) for seat in seats],
            points=[[_exact_sum(each[:, seat]) for each in columns.points] for seat in seats],
        )

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            games=self.games + other.games,
            steps=self.steps + other.steps,
            checksum=(self.checksum + other.checksum) % CHECKSUM_MODULUS,
            lifted=self.lifted + other.lifted,
            seconds=self.seconds + other.seconds,
            scores=[ours + theirs for ours, theirs in zip(self.scores, other.scores, strict=True)],
            wins=np.add(self.wins, other.wins).tolist(),
            points=np.add(self.points, other.points).tolist(),
        )

    def to_json(self) -> dict[str, Any]:
        # A key in JSON is text, so the counts are stored as pairs.
        return vars(self) | {"scores": [sorted(counts.items()) for counts in self.scores]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Sums:
        scores = [Counter(dict(pairs)) for pairs in stored.pop("scores")]
        return cls(**stored, scores=scores)

    def summary(self, point_sources: tuple[str, ...], outcomes: Outcomes) -> dict[str, Any]:
        """The figures that ``meeplesim simulate --json`` prints, given the same games' outcomes."""
        scores, win_shares = outcomes.estimates()
        seats = [
            {
                "seat": seat,
                "score": scores.interval(seat),
                "win_share": win_shares.interval(seat),
                "points": {
                    name: total / self.games
                    for name, total in zip(point_sources, points, strict=True)
                },
            }
            for seat, points in enumerate(self.points)
        ]
        return {
            "seats": seats,
            "histogram": histogram(sum(self.scores, Counter())),
            "mean_steps": self.steps / self.games,
            "seconds": self.seconds,
            "games_per_second": self.games / self.seconds,
        }


class Outcomes:
    """Each seat's scores and wins by member, from which come the same intervals as a study's."""

    def __init__(self, members: int) -> None:
        self._scores = Moments(members)
        self._twelfths = Moments(members)

    def add(self, first_deal: int, scores: NDArray[Any], win_shares: NDArray[Any]) -> None:
        """Add consecutive games. All sums are whole, so it does not matter how games are cut up."""
        for start in range(0, len(scores), GAMES_AT_A_TIME):
            rows = slice(start, start + GAMES_AT_A_TIME)
            self._scores.add(first_deal + start, scores[rows])
            self._twelfths.add(first_deal + start, np.rint(TWELFTHS * win_shares[rows]))

    def estimates(self) -> tuple[Estimates, Estimates]:
        """Those of the seats' scores, and of their win shares."""
        win_shares = self._twelfths.estimate(lambda means: first_term(means) / TWELFTHS)
        return self._scores.estimate(), win_shares.as_shares()


def seats_table(summary: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of a summary's seats."""
    header = ["Seat", "Agent", "Mean score", INTERVAL, "Win share", INTERVAL]
    rows = [
        [
            ordinal(seat["seat"]),
            agent,
            *estimate_cells(seat["score"], ".3f"),
            *estimate_cells(seat["win_share"], ".2%"),
        ]
        for seat, agent in zip(summary["seats"], summary["agents"], strict=True)
    ]
    return header, rows


def _exact_sum(values: NDArray[np.int32]) -> int:
    return int(values.sum(dtype=np.int64))


def _count_values(values: NDArray[np.int32]) -> Counter[int]:
    # bincount takes no negative value, and is far quicker than sorting.
    least = int(values.min())
    counts = np.bincount(values - least)
    return Counter({least + int(above): int(counts[above]) for above in np.flatnonzero(counts)})
