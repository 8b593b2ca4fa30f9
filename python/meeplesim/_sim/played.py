"""Games that have been played: their description, their replays, and their files."""

from __future__ import annotations

import io
import json
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.checks import check_index, short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.outputs import kinds
from meeplesim._base.outputs.writing import replacing, write_text
from meeplesim._core import InputError
from meeplesim._model.about import OLDER_RULES, describe_evidence
from meeplesim._sim.columns import Columns, checksum_text
from meeplesim._sim.events import Events
from meeplesim._sim.job import Job

if TYPE_CHECKING:
    import polars as pl


class Played:
    """A job, and its results for a range of deals. It is the private half of ``Results``."""

    def __init__(self, job: Job, columns: Columns, origin: dict[str, Any] | None = None) -> None:
        self.job = job
        self.columns = columns
        self.origin = origin or {}
        """For games from a run folder: the version, rules and weights that played them."""

    @property
    def events(self) -> Events:
        if self.columns.events is None:
            raise InputError("these games were not recorded; simulate them with events=True")
        return self.columns.events

    def about(self) -> dict[str, Any]:
        """All that names these games in an output."""
        return as_stored(self._about_as_if_played_now(), self.origin)

    def _about_as_if_played_now(self) -> dict[str, Any]:
        columns = self.columns
        return describe_games(
            self.job,
            first_deal=columns.first_deal,
            games=columns.games,
            checksum=columns.checksum,
            lifted=columns.lifted,
        )

    def summary(self) -> dict[str, Any]:
        # A program that only reads the arrays need not load the statistics.
        from meeplesim._sim.sums import Outcomes, Sums

        columns = self.columns
        outcomes = Outcomes(self.job.members)
        outcomes.add(columns.first_deal, columns.scores, columns.win_shares)
        return self.about() | Sums.of(columns).summary(self.job.rules.point_sources, outcomes)

    def replay(self, index: int) -> _core.State:
        """The final state of one row's game."""
        columns = self.columns
        row = check_index(index, columns.games)
        handle = self.job.replay(columns.first_deal + row, columns.actions_of(row))
        if self.origin:
            self._check_unchanged(handle, row)
        return handle

    def _check_unchanged(self, handle: _core.State, row: int) -> None:
        """Since a game was stored, its agents may have changed or lost their weights."""
        same_scores = handle.scores() == self.columns.scores[row].tolist()
        if same_scores and len(handle.history) == self.columns.steps[row]:
            return
        now = self._about_as_if_played_now()
        causes = "; ".join(
            f"{key} {short_repr(then)} then, {short_repr(now[key])} now"
            for key, then in self.origin.items()
            if then != now[key]
        )
        raise InputError(
            f"deal {self.columns.first_deal + row} now goes otherwise "
            f"({causes or 'this is another build'}). Weights of your own belong in the run's "
            "folder `weights`. Runs made with keep_games do not depend on the agents"
        )

    def table(self) -> pl.DataFrame:
        """A row for each game and seat."""
        import polars as pl

        columns = self.columns
        players = self.job.rules.players
        points = zip(self.job.rules.point_sources, columns.points, strict=True)
        return pl.DataFrame(
            {
                "deal": columns.deal_numbers().repeat(players),
                "seat": np.tile(np.arange(players, dtype=np.int32), columns.games),
                "score": columns.scores.ravel(),
                "win_share": columns.win_shares.ravel(),
                **{f"points_{name}": column.ravel() for name, column in points},
                "steps": columns.steps.repeat(players),
            }
        )

    def save(self, path: PathLike) -> None:
        """Write the table as Parquet or CSV, with the settings that let it stand alone."""
        target = kinds.RESULTS.check(path)
        settings = {
            "kind": formats.RESULTS.kind,
            **self.about(),
            "view": self.job.view,
            "pack_text": self.job.rules.pack_text,
        }
        settings_text = json.dumps(settings, indent=2)
        table = self.table()
        # polars gets no name, since it would take some for patterns or addresses.
        with replacing(target) as scratch:
            if settings_file := kinds.settings_file(target):
                with scratch.open("wb") as file:
                    table.write_csv(file)
                write_text(settings_file, settings_text + "\n")
            else:
                # If polars wrote this to the disk, it would hide why that fails.
                parquet = io.BytesIO()
                table.write_parquet(parquet, metadata={"meeplesim": settings_text})
                scratch.write_bytes(parquet.getvalue())


def describe_games(
    job: Job, *, first_deal: int, games: int, checksum: int, lifted: int
) -> dict[str, Any]:
    """All that names a job's games in an output."""
    about = {"format": formats.RESULTS.number, **describe_evidence(job.rules, job.agents)}
    if job.bans:
        about["bans"] = [list(ban) for ban in job.bans]
        about["bans_lifted"] = lifted
    return about | {
        "seed": job.seed,
        "first_deal": first_deal,
        "games": games,
        "checksum": checksum_text(checksum),
    }


def as_stored(about: dict[str, Any], origin: dict[str, Any]) -> dict[str, Any]:
    """Describe games from a run folder as they were described when they were played."""
    if not origin:
        return about
    return about | origin | {"notes": [note for note in about["notes"] if note != OLDER_RULES]}
