"""The results of a run."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim._agents import describe
from meeplesim._checks import whole
from meeplesim._core import InputError
from meeplesim._files import PathLike, check_writable, replacing, write_text
from meeplesim._summary import Sums

if TYPE_CHECKING:
    from pathlib import Path

    import polars as pl
    from numpy.typing import NDArray

    from meeplesim._events import Events
    from meeplesim._game import Game
    from meeplesim._runner import Columns, Job
    from meeplesim._state import State

KIND = "meeplesim results"
FORMAT = 1
RANDOM_PLAY = "Random play is no evidence of balance: it scores far below people. Try greedy."


def check_table_path(path: PathLike) -> Path:
    target = check_writable(path)
    if target.suffix.lower() not in (".parquet", ".csv"):
        raise InputError(f"cannot write {target}: its name must end in .parquet or .csv")
    return target


def about(job: Job, first_deal: int, games: int, checksum: int, lifted: int) -> dict[str, Any]:
    described = describe(job.game, job.agents)
    if "random" in described["agents"]:
        described["notes"].append(RANDOM_PLAY)
    if job.bans:
        described |= {"bans": [list(ban) for ban in job.bans], "bans_lifted": lifted}
    run = {"seed": job.seed, "first_deal": first_deal, "games": games}
    return {"format": FORMAT, **described, **run, "checksum": f"{checksum:016x}"}


class Results:
    """One row for each game of a run, in the order of their deals."""

    def __init__(self, job: Job, columns: Columns) -> None:
        self._job = job
        self._columns = columns
        self._table: pl.DataFrame | None = None

    @property
    def game(self) -> Game:
        """The game that was played."""
        return self._job.game

    @property
    def seed(self) -> int:
        """The run's seed, given or drawn."""
        return self._job.seed

    @property
    def first_deal(self) -> int:
        """Row ``i`` is deal ``first_deal + i``."""
        return self._columns.first_deal

    @property
    def scores(self) -> NDArray[np.int32]:
        """Final scores, as (games, players)."""
        return self._columns.scores

    @property
    def win_shares(self) -> NDArray[np.float64]:
        """As (games, players), after tie-breaks: 1/k in a k-way draw. Solo: 1 for the goal."""
        return self._columns.win_shares

    @property
    def points(self) -> dict[str, NDArray[np.int32]]:
        """For each source, (games, players). They sum to ``scores``."""
        return dict(zip(self.game.point_sources, self._columns.points, strict=True))

    @property
    def steps(self) -> NDArray[np.int32]:
        """The decisions made in each game."""
        return self._columns.steps

    @property
    def events(self) -> pl.DataFrame:
        """After ``simulate(events=True)``: game (the row), seat, round, kind, component, amount.

        The kinds are dealt, offer, pick, points, standing, score and win; see docs/studies.md.
        """
        if self._table is None:
            self._table = self._events.table(self.game)
        return self._table

    @property
    def _events(self) -> Events:
        if self._columns.events is None:
            raise InputError("these games were not recorded; simulate them with events=True")
        return self._columns.events

    @property
    def checksum(self) -> str:
        """Sixteen hex digits over each game's deal, steps, points and winners."""
        return f"{self._columns.checksum:016x}"

    @property
    def notes(self) -> list[str]:
        """What limits these results: reconstructed components, untrained or random agents."""
        return list(self._about()["notes"])

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return "\n".join(
            [f"<Results of {len(self):,} games of {self.game.id}, seed {self.seed}>", *self.notes]
        )

    def replay(self, index: int) -> State:
        """The final state of one row's game, with its history. A negative index counts back."""
        row = whole(index, "index", -len(self), len(self) - 1) % len(self)
        actions = None
        if self._columns.actions is not None:
            first = int(self.steps[:row].sum(dtype=np.int64))
            actions = self._columns.actions[first : first + int(self.steps[row])].tolist()
        return self._job.replay(self.first_deal + row, actions)

    def _about(self) -> dict[str, Any]:
        columns = self._columns
        return about(self._job, self.first_deal, len(self), columns.checksum, columns.lifted)

    def summary(self) -> dict[str, Any]:
        """What ``meeplesim simulate --json`` prints: means with 95% intervals, and a histogram."""
        return self._about() | Sums.of(self._columns).summary(self.game.point_sources)

    def to_polars(self) -> pl.DataFrame:
        """A row for each game and seat: deal, seat, score, win_share, points_*, steps."""
        import polars as pl

        players = self.game.players
        deals = np.arange(len(self), dtype=np.uint64) + np.uint64(self.first_deal)
        return pl.DataFrame(
            {
                "deal": deals.repeat(players),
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
        target = check_table_path(path)
        settings = {"kind": KIND, **self._about(), "view": self._job.view}
        settings["pack_text"] = self.game.pack._text
        table, text = self.to_polars(), json.dumps(settings, indent=2)
        # Through an open file, so that polars does not take the name for a pattern or an address.
        with replacing(target) as scratch, scratch.open("wb") as file:
            if target.suffix.lower() == ".parquet":
                table.write_parquet(file, metadata={"meeplesim": text})
            else:
                table.write_csv(file)
                write_text(f"{target}.json", text + "\n")
