"""What the recorder notes, as the engine's columns and as a table."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from meeplesim._core import EVENT_KINDS

if TYPE_CHECKING:
    import polars as pl
    from numpy.typing import NDArray

    from meeplesim._game import Game


class Events(NamedTuple):
    """The events of consecutive games. A seat or subject of -1 is none."""

    per_game: NDArray[np.int64]
    seat: NDArray[np.int8]
    round: NDArray[np.uint8]
    kind: NDArray[np.uint8]
    # A component's number; for points, a source's.
    subject: NDArray[np.int16]
    amount: NDArray[np.float32]

    def of_kind(self, kind: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places of these events, and their games."""
        places = np.flatnonzero(self.kind == EVENT_KINDS.index(kind))
        ends = np.searchsorted(places, np.cumsum(self.per_game))
        return places, np.arange(len(ends)).repeat(np.diff(ends, prepend=0))

    def table(self, game: Game) -> pl.DataFrame:
        import polars as pl

        names = pl.Series([None, *game._component_keys, *game.point_sources], dtype=pl.String)
        sources = len(game._component_keys) * (self.kind == EVENT_KINDS.index("points"))
        # A shared win is exactly what `win_shares` holds.
        amount, (wins, _) = self.amount.astype(np.float64), self.of_kind("win")
        shared = wins[amount[wins] > 0]
        amount[shared] = 1 / np.round(1 / amount[shared])
        return pl.DataFrame(
            {
                "game": np.arange(len(self.per_game)).repeat(self.per_game),
                "seat": pl.Series(self.seat.astype(np.int32)).replace(-1, None),
                "round": self.round.astype(np.int32),
                "kind": pl.Series(EVENT_KINDS).gather(self.kind),
                "component": names.gather(1 + self.subject + sources),
                "amount": amount,
            }
        )
