"""Reading a run folder."""

from __future__ import annotations

import bisect
import functools
import itertools
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import polars as pl

from meeplesim._checks import LARGEST, shown, whole
from meeplesim._core import InputError
from meeplesim._files import PathLike, as_path, read_json
from meeplesim._game import Game, restore
from meeplesim._results import Results, about
from meeplesim._runner import Columns, Job
from meeplesim._runs import jobs
from meeplesim._runs.folder import (
    FORMAT,
    MANIFEST,
    SUMMARY,
    SUMMARY_KIND,
    list_parts,
    parts_in_use,
    read_manifest,
)
from meeplesim._runs.parts import DamagedError, Part
from meeplesim._state import State
from meeplesim._summary import Sums


def open_run(path: PathLike) -> Run:
    """Open a run folder. No games are read until they are asked for."""
    return Run(path)


@contextmanager
def _with_remedy() -> Iterator[None]:
    try:
        yield
    except DamagedError as cause:
        raise InputError(f"{cause}; repeat the run's command, which makes it again") from None


class _Stored(Results):
    """Results whose agents may since have changed, or lost their weights."""

    def __init__(self, job: Job, columns: Columns, origin: dict[str, Any]) -> None:
        super().__init__(job, columns)
        self._origin = origin

    def _about(self) -> dict[str, Any]:
        return super()._about() | self._origin

    def replay(self, index: int) -> State:
        state = super().replay(index)
        row = whole(index, "index", -len(self), len(self) - 1)
        if (state.scores(), len(state.history)) == (self.scores[row].tolist(), self.steps[row]):
            return state
        then, now = self._origin, super()._about()
        keys = [key for key in then if then[key] != now[key]]
        causes = "; ".join(f"{key} {shown(then[key])} then, {shown(now[key])} now" for key in keys)
        raise InputError(
            f"deal {self.first_deal + row % len(self)} now goes otherwise "
            f"({causes or 'this is another build'}). Weights of your own belong in the run's "
            "folder `weights`. Runs made with keep_games do not depend on the agents"
        )


class Run:
    """The games in a run folder, finished or not. Get one from :func:`open_run`.

    They are in order of job, then of deal. ``simulate`` plays one job. A study, comparison or arena
    plays many.
    """

    def __init__(self, path: PathLike) -> None:
        self.path = as_path(path)
        self._manifest = read_manifest(self.path)
        self.settings: dict[str, Any] = self._manifest["settings"]
        """The command, the game with its whole pack, the agents and their weights, and the seed."""
        for key in ("command", "game", "pack"):
            if not isinstance(found := self.settings.get(key), str):
                raise InputError(f"{self.path / MANIFEST}: its {key} is {shown(found)}")
        self._parts = parts_in_use(list_parts(self.path), self._manifest)
        self._rows = [0, *itertools.accumulate(len(part.deals) for part in self._parts)]

    @cached_property
    def game(self) -> Game:
        """The game that was played, from the stored pack."""
        players = whole(self.settings.get("players"), "players", 1, 99)
        return restore(self.settings["game"], players, self.settings["pack"])

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return whole(self.settings.get("seed"), "seed", 0, LARGEST)

    @property
    def jobs(self) -> dict[str, dict[str, Any]]:
        """By key: each job's agents, weights, seed, repeat, bans, and pack if it has its own."""
        with _with_remedy():
            keys = dict.fromkeys(part.job for part in self._parts)
            return {key: jobs.read_settings(self.path, key) for key in keys}

    def __len__(self) -> int:
        return self._rows[-1]

    def __repr__(self) -> str:
        return f"<Run of {self.settings['command']} in {self.path}: {len(self):,} games>"

    @property
    def is_complete(self) -> bool:
        """Whether the command that last wrote here got to its end, and no part has gone since."""
        return bool(self._manifest.get("finished") and self._manifest["finished"] == len(self))

    def _some(self) -> list[Part]:
        if not self._parts:
            raise InputError(f"{self.path} holds no games yet")
        return self._parts

    @cached_property
    def _sums(self) -> Sums:
        with _with_remedy():
            return functools.reduce(operator.add, map(Part.sums, self._some()))

    @property
    def checksum(self) -> str:
        """What the same games have in memory. This checks every part for damage."""
        return f"{self._sums.checksum:016x}"

    def scan(self) -> pl.LazyFrame:
        """A row for each game: ``deal``, ``steps``, and ``score_N``, ``win_share_N`` and
        ``points_SOURCE_N`` for each seat N; ``actions`` too, if the games were kept.

        Unless the command was ``simulate``, ``job`` has each game's key in ``jobs``.
        """
        with _with_remedy():
            for part in self._some():
                part.checked()
        literal: dict[str, Any] = {"glob": False, "hive_partitioning": False}
        scans = []
        for key, parts in itertools.groupby(self._parts, lambda part: part.job):
            scan = pl.scan_parquet([part.path for part in parts], **literal)
            scan = scan.select(pl.exclude("^event_.*$"))
            one_job = self.settings["command"] == "simulate"
            scans.append(scan if one_job else scan.with_columns(job=pl.lit(key)))
        return pl.concat(scans, how="diagonal")

    def _results(self, part: Part) -> Results:
        with _with_remedy():
            job = jobs.read(self.path, part.job, self.game)
            return _Stored(job, part.read(job.game), self._origin(part))

    def _origin(self, part: Part) -> dict[str, Any]:
        return {
            "version": self._manifest.get("version"),
            "rules_revision": self.settings.get("rules_revision"),
            "weights": jobs.read_settings(self.path, part.job)["weights"],
        }

    def __iter__(self) -> Iterator[Results]:
        """The games in order, one part in memory at a time."""
        return map(self._results, self._parts)

    def replay(self, index: int) -> State:
        """The final state of one row's game, with its history. A negative index counts back."""
        parts = self._some()
        row = whole(index, "index", -len(self), len(self) - 1) % len(self)
        at = bisect.bisect(self._rows, row) - 1
        return self._results(parts[at]).replay(row - self._rows[at])

    def summary(self) -> dict[str, Any]:
        """What the command that last finished here prints with ``--json``.

        For ``simulate`` it is over the games so far, finished or not.
        """
        if self.settings["command"] != "simulate":
            if not (self.path / SUMMARY).exists():
                raise InputError(f"{self.path} has no summary yet; repeat its command")
            stored = read_json(self.path / SUMMARY, SUMMARY_KIND, FORMAT, dict)
            return {key: value for key, value in stored.items() if key != "kind"}
        first, sums = self._some()[0], self._sums
        with _with_remedy():
            job = jobs.read(self.path, first.job, self.game)
        described = about(job, first.deals.start, len(self), sums.checksum, sums.lifted)
        if not self.is_complete:
            asked = self._manifest["games"]
            described["notes"].append(f"This run is unfinished: {asked:,} games were asked for.")
        return described | self._origin(first) | sums.summary(self.game.point_sources)
