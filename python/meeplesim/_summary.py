"""Sums over a run's games. Those of its ranges add up, so a summary needs no memory for games."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim import _estimates

if TYPE_CHECKING:
    from meeplesim._runner import Columns

# Every share of a win among up to four seats is a whole number of these parts.
PARTS = 12


@dataclass(frozen=True)
class Sums:
    """Each part of a run folder stores these fields by name."""

    games: int
    steps: int
    checksum: int
    lifted: int
    seconds: float
    # By seat: how often each score came, parts of wins, and points by source.
    scores: list[Counter[int]]
    wins: list[int]
    points: list[list[int]]

    @classmethod
    def of(cls, columns: Columns) -> Sums:
        scores = []
        for column in columns.scores.T:
            counts = np.bincount(column - (least := int(column.min())))
            scores.append(Counter({least + int(n): int(counts[n]) for n in np.flatnonzero(counts)}))
        seats = range(len(scores))
        return cls(
            len(columns.steps),
            int(columns.steps.sum(dtype=np.int64)),
            columns.checksum,
            columns.lifted,
            columns.seconds,
            scores,
            [round(float(columns.win_shares[:, seat].sum()) * PARTS) for seat in seats],
            [[int(each[:, seat].sum(dtype=np.int64)) for each in columns.points] for seat in seats],
        )

    def __add__(self, other: Sums) -> Sums:
        return Sums(
            self.games + other.games,
            self.steps + other.steps,
            (self.checksum + other.checksum) % 2**64,
            self.lifted + other.lifted,
            self.seconds + other.seconds,
            [a + b for a, b in zip(self.scores, other.scores, strict=True)],
            np.add(self.wins, other.wins).tolist(),
            np.add(self.points, other.points).tolist(),
        )

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"scores": [sorted(counts.items()) for counts in self.scores]}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Sums:
        scores = [Counter(dict(pairs)) for pairs in stored.pop("scores")]
        return cls(**stored, scores=scores)

    def summary(self, sources: tuple[str, ...]) -> dict[str, Any]:
        seats = [
            {
                "seat": seat,
                "score": _estimates.mean_of_counts(self.scores[seat]),
                "win_share": _estimates.share_of(self.wins[seat] / PARTS, self.games),
                "points": {name: n / self.games for name, n in zip(sources, points, strict=True)},
            }
            for seat, points in enumerate(self.points)
        ]
        return {
            "seats": seats,
            "histogram": _estimates.histogram(sum(self.scores, Counter())),
            "mean_steps": self.steps / self.games,
            "seconds": self.seconds,
            "games_per_second": self.games / self.seconds,
        }
