"""Plays ranges of deals: here or through an executor, and into a folder or not. The games are the
same either way."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from meeplesim import _core
from meeplesim._checks import seed_or_new, shown
from meeplesim._core import Error, InputError
from meeplesim._files import PathLike
from meeplesim._runner import Columns, Job, Progress, joined, thread_count

if TYPE_CHECKING:
    from meeplesim._agents import Agent
    from meeplesim._game import Game
    from meeplesim._runs.folder import Folder
    from meeplesim._runs.parts import Part

# How much may be sent out before the oldest result is taken: tasks, and about their bytes.
TASKS_AHEAD, BYTES_AHEAD = 256, 128 << 20


def run_seed(seed: int | None, run: PathLike | None) -> int:
    """A run that is resumed without a seed has its own."""
    if seed is None and run is not None:
        from meeplesim._runs.folder import stored_seed

        seed = stored_seed(run)
    return seed_or_new(seed)


def _piece_size(job: Job) -> int:
    """A few seconds of work at most, unless an agent thinks very long."""
    styles = {each._style.partition(":")[0] for each in job.agents}
    if job.has_guests or styles - {"random", "greedy"}:
        return 128
    return 4096 if "greedy" in styles or job.events else 16_384 if job.keep_actions else 131_072


def _stamp(job: Job) -> list[Any]:
    weights = [each._weights(job.game) for each in job.agents]
    return [job.game._engine.rules_revision, weights]


def work(version: str, pickled: bytes, deals: range, threads: int) -> Columns:
    """What a worker runs. Every version keeps this name, and checks the first argument first."""
    if version != _core.VERSION:
        raise InputError(f"a worker has meeplesim {_core.VERSION}, and this run needs {version}")
    job, stamp = pickle.loads(pickled)
    if _stamp(job) != stamp:
        raise InputError(
            f"a worker has another build of meeplesim {version}: its rules or weights differ"
        )
    columns: Columns = job.run(len(deals), deals.start, threads, None)
    return columns


@dataclass
class _Piece:
    job: Job
    deals: range
    # It ends what was asked for.
    last: bool
    key: str = ""
    stored: Part | None = None
    sent: Future[Columns] | None = None


class Runner:
    def __init__(self, threads: int | None, executor: Executor | None = None) -> None:
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {shown(executor)}"
            )
        self.threads, self._executor = thread_count(threads, None), executor
        # An executor has its own idea of how many tasks a machine takes.
        self._threads_there = 1 if threads is None else self.threads
        self.folder: Folder | None = None
        self._writer: ThreadPoolExecutor | None = None
        self._writing: Future[None] | None = None

    @contextmanager
    def into(
        self,
        run: PathLike | None,
        game: Game,
        agents: Sequence[Agent],
        games: int,
        **settings: object,
    ) -> Iterator[None]:
        """Within this, all that is played is kept in that folder, and not played again."""
        if run is None:
            yield
            return
        from meeplesim._runs.folder import Folder, game_settings
        from meeplesim._runs.jobs import agent_settings

        described = {**settings, **game_settings(game), **agent_settings(game, agents)}
        self.folder = Folder(run, described, games)
        try:
            # A part is written while the next is played. Ctrl-C waits for it.
            with ThreadPoolExecutor(1) as self._writer:
                yield
                self._wait_for_the_disk()
            self.folder.finish()
        finally:
            self.folder.close()
            self.folder = None

    def keep(self, summary: Callable[[], dict[str, Any]]) -> None:
        """Stores what a command found, since a later version may not play the same games."""
        if self.folder is not None:
            self.folder.keep(summary())

    def _wait_for_the_disk(self) -> None:
        if self._writing is not None:
            self._writing.result()

    def _plan(self, job: Job, deals: range) -> Iterator[_Piece]:
        if self.folder is None and self._executor is None:
            yield _Piece(job, deals, True)
            return
        key, stored, first, size = "", [], deals.start, _piece_size(job)
        if self.folder is not None:
            from meeplesim._runs.parts import chain

            key = self.folder.key(job)
            stored = list(chain(self.folder.parts[key], deals))
        for part in [*stored, None]:
            gap = deals.stop if part is None else part.deals.start
            for start in range(first, gap, size):
                stop = min(gap, start + size)
                yield _Piece(job, range(start, stop), stop == deals.stop, key)
            if part is not None:
                first = part.deals.stop
                yield _Piece(job, part.deals, first == deals.stop, key, part)

    def _sent_ahead(self, pieces: Iterable[_Piece]) -> Iterator[_Piece]:
        if self._executor is None:
            yield from pieces
            return
        waiting: deque[tuple[_Piece, int]] = deque()
        try:
            for piece in pieces:
                job, size = piece.job, 0
                if piece.stored is None:
                    pickled = _pickled(job)
                    size = len(pickled) + len(piece.deals) * job.bytes_a_game
                    piece.sent = self._executor.submit(
                        work, _core.VERSION, pickled, piece.deals, self._threads_there
                    )
                waiting.append((piece, size))
                while len(waiting) > TASKS_AHEAD or (
                    len(waiting) > 4 and sum(n for _, n in waiting) > BYTES_AHEAD
                ):
                    yield waiting.popleft()[0]
            while waiting:
                yield waiting.popleft()[0]
        finally:
            for piece, _ in waiting:
                if piece.sent is not None:
                    piece.sent.cancel()

    def _finish(self, piece: _Piece, progress: Progress, *, read: bool) -> Columns | None:
        job, deals = piece.job, piece.deals
        if self.folder is not None and piece.stored is not None:
            from meeplesim._runs.parts import DamagedError

            try:
                if read:
                    return piece.stored.read(job.game)
                piece.stored.sums()
                return None
            except DamagedError:
                self.folder.set_aside(piece.stored.path)
                self.folder.parts[piece.key].remove(piece.stored)
        if piece.sent is None:
            columns = job.run(len(deals), deals.start, self.threads, progress)
        else:
            columns = _result(piece.sent)
        if self.folder is not None and self._writer is not None:
            self._wait_for_the_disk()
            self._writing = self._writer.submit(self.folder.write, piece.key, job.game, columns)
        return columns

    def stream(
        self, tasks: Iterable[tuple[Job, range]], progress: Progress, *, read: bool = True
    ) -> Iterator[Columns]:
        """The columns of each task in turn. Without ``read``, they only go to the folder."""
        done, gathered = 0, []

        def counting_on(finished: int) -> None:
            progress(done + finished)

        for piece in self._sent_ahead(piece for task in tasks for piece in self._plan(*task)):
            columns = self._finish(piece, counting_on, read=read)
            done += len(piece.deals)
            progress(done)
            if read and columns is not None:
                gathered.append(columns)
                if piece.last:
                    yield joined(gathered)
                    gathered = []


def _pickled(job: Job) -> bytes:
    try:
        return pickle.dumps((job, _stamp(job)))
    except (pickle.PicklingError, AttributeError, TypeError) as cause:
        raise InputError(f"an agent cannot be sent to a worker: {cause}") from None


def _result(sent: Future[Columns]) -> Columns:
    try:
        return sent.result()
    except Error:
        raise
    except (Exception, CancelledError) as cause:
        raise Error(f"a worker failed: {cause!r}") from cause
