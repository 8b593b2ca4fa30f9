"""``Results``: the games of a run, in memory."""

from __future__ import annotations

import io
import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from meeplesim._base import formats
from meeplesim._base.checks import check_index
from meeplesim._base.files import PathLike
from meeplesim._base.forks import check_polars_works
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.protected import checked_target
from meeplesim._base.outputs.writing import replacing, write_text
from meeplesim._core import InputError
from meeplesim._sim.columns import Columns, checksum_text
from meeplesim._sim.events import Events

if TYPE_CHECKING:
    import polars as pl
    from numpy.typing import NDArray

    from meeplesim._sim.components import Ban
    from meeplesim._sim.game import Game
    from meeplesim._sim.state import State


class PlayedJob(Protocol):
    """What has played some games: a ``Job``, or all that a run folder remembers of one."""

    @property
    def game(self) -> Game: ...
    @property
    def seed(self) -> int: ...
    @property
    def bans(self) -> tuple[Ban, ...]: ...
    @property
    def view(self) -> dict[str, Any] | None: ...
    @property
    def members(self) -> int: ...
    def describe(self) -> dict[str, Any]: ...
    def replay(self, deal: int, actions: list[int] | None) -> State: ...


class Results:
    """The outcome of many games, with a row for each in the order of their deals.

    Get one from ``game.simulate()`` or ``state.simulate()``.

    >>> results = ms.load("carpe-diem", players=3).simulate(games=100, seed=1)
    >>> results.scores.shape
    (100, 3)
    >>> results.replay(0).scores() == results.scores[0].tolist()
    True
    """

    def __init__(self, job: PlayedJob, columns: Columns) -> None:
        self._job = job
        self._columns = columns

    @property
    def game(self) -> Game:
        """The game that was played."""
        return self._job.game

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn. It repeats these games."""
        return self._job.seed

    @property
    def first_deal(self) -> int:
        """The deal in the first row. Row ``i`` is deal ``first_deal + i``."""
        return self._columns.first_deal

    @property
    def scores(self) -> NDArray[np.int32]:
        """The final scores, as (games, players)."""
        return self._columns.scores

    @property
    def win_shares(self) -> NDArray[np.float64]:
        """Who won after the tie-breaks, as (games, players).

        The winner has 1, and each seat of a k-way draw has 1/k. Solo, 1 means that the goal is met.
        """
        return self._columns.win_shares

    @property
    def points(self) -> dict[str, NDArray[np.int32]]:
        """For each of ``game.point_sources``, its victory points as (games, players).

        They sum to ``scores``.
        """
        return dict(zip(self.game.point_sources, self._columns.points, strict=True))

    @property
    def steps(self) -> NDArray[np.int32]:
        """The number of steps in each game."""
        return self._columns.steps

    @property
    def events(self) -> pl.DataFrame:
        """What happened in each game. It raises InputError unless you gave ``events=True``.

        The columns are ``game`` (the row here), ``seat``, ``round``, ``kind``, ``component`` and
        ``amount``. The kinds are ``dealt``, ``offer``, ``pick``, ``use``, ``earn``, ``fine``,
        ``yield.GOOD``, ``points``, ``standing``, ``score`` and ``win``.
        """
        return self._event_table

    @property
    def _events(self) -> Events:
        if self._columns.events is None:
            raise InputError("these games were not recorded; simulate them with events=True")
        return self._columns.events

    @cached_property
    def _event_table(self) -> pl.DataFrame:
        return self._events.table(self.game)

    @property
    def checksum(self) -> str:
        """Sixteen hex digits over each game's deal, steps, points and winners, to compare runs."""
        return checksum_text(self._columns.checksum)

    @property
    def notes(self) -> list[str]:
        """Sentences on what limits these results, such as untrained agents. Show them with any."""
        return list(self._job.describe()["notes"])

    def __len__(self) -> int:
        """The number of games."""
        return self._columns.games

    def __repr__(self) -> str:
        heading = f"<Results of {len(self):,} games of {self.game.id}, seed {self.seed}>"
        return "\n".join([heading, *self.notes])

    def _repr_html_(self) -> str:
        from meeplesim._base.html import table_html
        from meeplesim._sim.sums import seats_table

        caption = f"{len(self):,} games of {self.game.pack.name}, seed {self.seed}"
        return table_html(caption, *seats_table(self.summary()), self.notes)

    def replay(self, index: int) -> State:
        """The final state of one row's game, with its history. A negative index counts back."""
        row = check_index(index, len(self))
        state = self._job.replay(self.first_deal + row, self._columns.actions_of(row))
        if state.scores() != self.scores[row].tolist():
            raise InputError(
                f"deal {self.first_deal + row} does not give its scores again: "
                "its run folder or these results have been edited"
            )
        return state

    @naming_missing_libraries()
    def summary(self) -> dict[str, Any]:
        """Each seat's mean score and win share with 95% intervals, and a histogram of scores.

        It is what ``meeplesim simulate --json`` prints.
        """
        # A program that only reads the arrays need not load the statistics.
        from meeplesim._sim.sums import Outcomes, Sums

        outcomes = Outcomes(self._job.members)
        outcomes.add(self.first_deal, self.scores, self.win_shares)
        return self._about() | Sums.of(self._columns).summary(self.game.point_sources, outcomes)

    @naming_missing_libraries()
    def to_polars(self) -> pl.DataFrame:
        """A table with a row for each game and seat.

        The columns are ``deal``, ``seat``, ``score``, ``win_share``, a ``points_SOURCE`` for each
        point source, and ``steps``.
        """
        import polars as pl

        check_polars_works()
        players = self.game.players
        return pl.DataFrame(
            {
                "deal": self._columns.deal_numbers().repeat(players),
                "seat": np.tile(np.arange(players, dtype=np.int32), len(self)),
                "score": self.scores.ravel(),
                "win_share": self.win_shares.ravel(),
                **{f"points_{name}": column.ravel() for name, column in self.points.items()},
                "steps": self.steps.repeat(players),
            }
        )

    def save(self, path: PathLike) -> None:
        """Write ``to_polars()`` to a ``.parquet`` or ``.csv`` file.

        The run's settings and whole pack go with it, as JSON: in Parquet's metadata under the key
        ``meeplesim``, or beside a CSV file in ``NAME.csv.json``.
        """
        target = checked_target(path, file_types.RESULTS, self.game.pack._files)
        settings = {
            "kind": formats.RESULTS.kind,
            **self._about(),
            "view": self._job.view,
            "pack_text": self.game.pack._text,
        }
        settings_text = json.dumps(settings, indent=2)
        table = self.to_polars()
        # polars gets no name, since it would take some for patterns or addresses.
        with replacing(target) as scratch:
            if settings_file := file_types.settings_file(target):
                with scratch.open("wb") as file:
                    table.write_csv(file)
                write_text(settings_file, settings_text + "\n")
            else:
                # If polars wrote this to the disk, it would hide why that fails.
                parquet = io.BytesIO()
                table.write_parquet(parquet, metadata={"meeplesim": settings_text})
                scratch.write_bytes(parquet.getvalue())

    def _about(self) -> dict[str, Any]:
        return describe_games(
            self._job,
            first_deal=self.first_deal,
            games=len(self),
            checksum=self._columns.checksum,
            lifted=self._columns.lifted_bans,
        )


def describe_games(
    job: PlayedJob, *, first_deal: int, games: int, checksum: int, lifted: int
) -> dict[str, Any]:
    """All that names a job's games in an output."""
    about = {"format": formats.RESULTS.number, **job.describe()}
    if job.bans:
        about["bans"] = [list(ban) for ban in job.bans]
        about["bans_lifted"] = lifted
    return about | {
        "seed": job.seed,
        "first_deal": first_deal,
        "games": games,
        "checksum": checksum_text(checksum),
    }
