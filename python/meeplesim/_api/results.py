"""``Results``: the games of a run, in memory."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from meeplesim._api.shells import as_state
from meeplesim._base.files import PathLike
from meeplesim._sim.columns import checksum_text
from meeplesim._sim.played import Played

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from numpy.typing import NDArray

    from meeplesim._api.game import Game
    from meeplesim._api.state import State


class Results:
    """The outcome of many games, with a row for each in the order of their deals.

    Get one from ``game.simulate()`` or ``state.simulate()``.

    >>> results = ms.load("carpe-diem", players=3).simulate(games=100, seed=1)
    >>> results.scores.shape
    (100, 3)
    >>> results.replay(0).scores() == results.scores[0].tolist()
    True
    """

    def __init__(self, game: Game, played: Played) -> None:
        self._game = game
        self._played = played

    @property
    def game(self) -> Game:
        """The game that was played."""
        return self._game

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn. It repeats these games."""
        return self._played.job.seed

    @property
    def first_deal(self) -> int:
        """The deal in the first row. Row ``i`` is deal ``first_deal + i``."""
        return self._played.columns.first_deal

    @property
    def scores(self) -> NDArray[np.int32]:
        """The final scores, as (games, players)."""
        return self._played.columns.scores

    @property
    def win_shares(self) -> NDArray[np.float64]:
        """Who won after the tie-breaks, as (games, players).

        The winner has 1, and each seat of a k-way draw has 1/k. Solo, 1 means that the goal is met.
        """
        return self._played.columns.win_shares

    @property
    def points(self) -> dict[str, NDArray[np.int32]]:
        """For each of ``game.point_sources``, its victory points as (games, players).

        They sum to ``scores``.
        """
        return dict(zip(self._game.point_sources, self._played.columns.points, strict=True))

    @property
    def steps(self) -> NDArray[np.int32]:
        """The number of steps in each game."""
        return self._played.columns.steps

    @property
    def events(self) -> pl.DataFrame:
        """What happened in each game. It raises InputError unless you gave ``events=True``.

        The columns are ``game`` (the row here), ``seat``, ``round``, ``kind``, ``component`` and
        ``amount``. The kinds are ``dealt``, ``offer``, ``pick``, ``points``, ``standing``,
        ``score`` and ``win``.
        """
        return self._event_table

    @cached_property
    def _event_table(self) -> pl.DataFrame:
        return self._played.events.table(self._played.job.rules)

    @property
    def checksum(self) -> str:
        """Sixteen hex digits over each game's deal, steps, points and winners, to compare runs."""
        return checksum_text(self._played.columns.checksum)

    @property
    def notes(self) -> list[str]:
        """Sentences on what limits these results, such as untrained agents. Show them with any."""
        return list(self._played.about()["notes"])

    def __len__(self) -> int:
        """The number of games."""
        return self._played.columns.games

    def __repr__(self) -> str:
        heading = f"<Results of {len(self):,} games of {self.game.id}, seed {self.seed}>"
        return "\n".join([heading, *self.notes])

    def replay(self, index: int) -> State:
        """The final state of one row's game, with its history. A negative index counts back."""
        return as_state(self._played.replay(index), self._game)

    def summary(self) -> dict[str, Any]:
        """Each seat's mean score and win share with 95% intervals, and a histogram of scores.

        It is what ``meeplesim simulate --json`` prints.
        """
        return self._played.summary()

    def to_polars(self) -> pl.DataFrame:
        """A table with a row for each game and seat.

        The columns are ``deal``, ``seat``, ``score``, ``win_share``, a ``points_SOURCE`` for each
        point source, and ``steps``.
        """
        return self._played.table()

    def save(self, path: PathLike) -> None:
        """Write ``to_polars()`` to a ``.parquet`` or ``.csv`` file.

        The run's settings and whole pack go with it, as JSON: in Parquet's metadata under the key
        ``meeplesim``, or beside a CSV file in ``NAME.csv.json``.
        """
        self._played.save(path)


def played_of(results: Results) -> Played:
    """What is inside results: their job and their columns."""
    return results._played  # noqa: SLF001
