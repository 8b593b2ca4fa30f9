"""``Run``: the games in a run folder."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from meeplesim._api.results import Results
from meeplesim._api.shells import as_game, as_state
from meeplesim._base.files import PathLike, as_path
from meeplesim._runs.reader import Reader
from meeplesim._sim.columns import checksum_text

if TYPE_CHECKING:
    import polars as pl

    from meeplesim._api.game import Game
    from meeplesim._api.state import State


def open_run(path: PathLike) -> Run:
    """Open a run folder, finished or not. No games are read until you ask for them.

    A folder that holds no run raises InputError.

    >>> _ = ms.load("cave-vs-cave").simulate(games=100, seed=1, run="my-run")
    >>> run = ms.open_run("my-run")
    >>> len(run), run.is_complete
    (100, True)
    """
    return Run(path)


class Run:
    """The games in a run folder. Get one from ``open_run()``, or from ``simulate(run=...)``.

    A *job* is one set of agents, pack and bans. ``simulate`` plays one job, and a study, a
    comparison or an arena plays many. The games are in order of their job, and then of their deal.
    """

    def __init__(self, path: PathLike) -> None:
        self.path: Path = as_path(path)
        """The folder."""
        self._reader = Reader(self.path)
        self.settings: dict[str, Any] = self._reader.settings
        """The command, the game with its whole pack, the agents and their weights, and the seed."""

    @property
    def game(self) -> Game:
        """The game that was played, from the stored pack."""
        return as_game(self._reader.rules)

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return int(self.settings["seed"])

    @property
    def jobs(self) -> dict[str, dict[str, Any]]:
        """Each job by its key: its agents, weights, seed, repeat, bans, and any pack of its own."""
        return self._reader.job_settings()

    @property
    def is_complete(self) -> bool:
        """Whether the command that last wrote here got to its end, and no game has gone since."""
        return self._reader.is_complete

    @property
    def checksum(self) -> str:
        """The checksum that the same games have in memory. This checks every file for damage."""
        return checksum_text(self._reader.sums.checksum)

    def __len__(self) -> int:
        """The number of games that the folder holds."""
        return self._reader.games

    def __iter__(self) -> Iterator[Results]:
        """The games in order, as one ``Results`` for each file, so that memory stays small."""
        for played in self._reader.played_parts():
            yield Results(as_game(played.job.rules), played)

    def __repr__(self) -> str:
        return f"<Run of {self.settings['command']} in {self.path}: {len(self):,} games>"

    def scan(self) -> pl.LazyFrame:
        """All games as one lazy table, with a row for each.

        The columns are ``deal`` and ``steps``, and for each seat N ``score_N``, ``win_share_N`` and
        ``points_SOURCE_N``. If the games were kept, ``actions`` has their steps. Unless the command
        was ``simulate``, ``job`` has each game's key in ``jobs``.
        """
        return self._reader.scan()

    def replay(self, index: int) -> State:
        """The final state of one row's game, with its history. A negative index counts back.

        If the agents no longer play that game as it was stored, InputError says what has changed.
        """
        rules, handle = self._reader.replay(index)
        return as_state(handle, as_game(rules))

    def summary(self) -> dict[str, Any]:
        """What the command that last finished here prints with ``--json``.

        For ``simulate`` it covers the games so far, whether or not the run is finished.
        """
        return self._reader.summary()
