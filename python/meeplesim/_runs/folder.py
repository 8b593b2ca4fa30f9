"""Writing a run folder. Each file appears whole or not at all."""

from __future__ import annotations

import errno
import json
import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import filelock

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.files import PathLike, as_path, read_bytes
from meeplesim._base.forks import check_polars_works
from meeplesim._base.outputs.protected import MANIFEST, SUMMARY
from meeplesim._base.outputs.writing import SCRATCH_PATTERN, rename, write_bytes, write_text
from meeplesim._base.text import digest
from meeplesim._core import InputError
from meeplesim._model.weights import MAX_WEIGHTS_BYTES, is_whole
from meeplesim._runs import jobs, manifest, parts
from meeplesim._runs.parts import DamagedError, Part
from meeplesim._sim.columns import Columns
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job

LOCK = ".lock"
# Systems and tools put these into a folder that a person takes to be empty.
LITTER = (
    *(".DS_Store", "._*", ".localized", "Icon\r", "Thumbs.db", "desktop.ini", "Desktop.ini"),
    *(".directory", "lost+found", ".gitkeep", ".gitignore", ".keep", ".ipynb_checkpoints"),
)


@contextmanager
def saying_nothing_is_lost() -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        remedy = "What is finished is kept, and the same command goes on"
        raise InputError(f"{cause}. {remedy}") from cause


def deciding_on_steps(job: Job) -> Job:
    """Unless the user has chosen, keep the steps of skilled games: later agents play otherwise."""
    return replace(job, keep_actions=not job.is_random) if job.keep_actions is None else job


class Folder:
    """A run folder that is open for writing, by this process alone, until ``close``."""

    def __init__(self, path: PathLike, settings: dict[str, Any], games: int) -> None:
        check_polars_works()
        self.path = as_path(path)
        self._manifest = manifest.Manifest(
            version=_core.VERSION, settings=settings, games=games, reached=0
        )
        # This comes before the lock, so that a folder which is refused is left untouched.
        self._check_contents()
        self._lock = filelock.FileLock(self.path / LOCK, timeout=0)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._take_the_lock()
            self._begin()
        except filelock.Timeout:
            raise InputError(f"another run is writing to {self.path}; wait until it ends") from None
        except OSError as cause:
            self.close()
            raise InputError(f"cannot write to {self.path}: {cause.strerror}") from cause
        except BaseException:
            self.close()
            raise
        self._parts = parts.list_parts(self.path)
        # By each job's `id()`: the job, the job as it is played, and its key.
        # Holding the job keeps Python from using its `id()` again.
        self._known_jobs: dict[int, tuple[Job, Job, str]] = {}

    def _take_the_lock(self) -> None:
        """Some network drives have no locks. Two runs there only play the same games twice."""
        try:
            with warnings.catch_warnings(action="ignore"):
                self._lock.acquire()
        except NotImplementedError:
            pass
        except OSError as cause:
            if cause.errno not in (errno.ENOLCK, errno.EOPNOTSUPP):
                raise

    def _check_contents(self) -> None:
        """Refuse a folder unless it is empty, or holds a run that this one can go on with."""
        if (self.path / MANIFEST).exists():
            stored = manifest.read_manifest(self.path)
            manifest.check_resumable(self.path, stored, self._manifest)
            self._manifest.reached = stored.reached
            return
        if self.path.is_file():
            raise InputError(f"{self.path} is a file, and a run needs a folder")
        if not all(map(_is_litter, self.path.glob("*"))):
            raise InputError(f"{self.path} is not empty, and holds no run; name another folder")

    def _begin(self) -> None:
        # Another run may have written here before the lock was ours.
        self._check_contents()
        for scratch in self.path.rglob(SCRATCH_PATTERN):
            scratch.unlink()
        manifest.write_manifest(self.path, self._manifest)
        for name in ("jobs", "parts", "weights"):
            (self.path / name).mkdir(exist_ok=True)

    def add(self, job: Job) -> tuple[Job, str]:
        """Store a job, if it is new. Gives it as it is to be played, and the key of its parts."""
        if id(job) not in self._known_jobs:
            to_play = deciding_on_steps(job)
            with saying_nothing_is_lost():
                key = jobs.write(self.path, to_play, self._manifest.settings)
            self._known_jobs[id(job)] = (job, to_play, key)
        _, to_play, key = self._known_jobs[id(job)]
        return to_play, key

    def parts_within(self, key: str, deals: range) -> list[Part]:
        """The stored parts of a job that lie within these deals, in order."""
        return list(parts.without_overlaps(self._parts[key], deals))

    def write(self, key: str, game: Game, columns: Columns) -> None:
        with saying_nothing_is_lost():
            self._parts[key].append(parts.write(self.path, key, game, columns))

    @contextmanager
    def setting_aside_if_damaged(self, part: Part) -> Iterator[None]:
        """If the block finds this part damaged, set it aside and go on after the block."""
        try:
            yield
        except DamagedError:
            set_aside(part.path)
            self._parts[part.job_key].remove(part)

    def weights(self, recipe: object, train: Callable[[], bytes]) -> bytes:
        """The weights for a recipe. They are trained once, however often the run is resumed."""
        path = self.path / "weights" / f"trained-{digest(recipe)}.weights"
        if path.exists():
            data = read_bytes(path, MAX_WEIGHTS_BYTES)
            if is_whole(data):
                return data
            set_aside(path)
        data = train()
        with saying_nothing_is_lost():
            write_bytes(path, data)
        return data

    def write_summary(self, summary: dict[str, Any]) -> None:
        text = json.dumps({"kind": formats.SUMMARY.kind, **summary})
        with saying_nothing_is_lost():
            write_text(self.path / SUMMARY, text + "\n")

    def finish(self) -> None:
        """Note that the command got to its end, and how many games the folder then held."""
        in_use = parts.in_use(self._parts, self._manifest)
        self._manifest.reached = self._manifest.games
        self._manifest.finished = sum(len(part.deals) for part in in_use)
        with saying_nothing_is_lost():
            manifest.write_manifest(self.path, self._manifest)

    def close(self) -> None:
        self._lock.release()


def _is_litter(path: Path) -> bool:
    return any(path.match(pattern) for pattern in (LOCK, ".meeplesim-*", *LITTER))


def set_aside(path: Path) -> None:
    rename(path, path.with_suffix(".damaged"))
    logging.getLogger("meeplesim").warning("%s is damaged; it is set aside and made again", path)
