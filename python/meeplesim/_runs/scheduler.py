"""Plays ranges of deals: here or through an executor, and into a folder or not.

The games are the same either way. They are counted out in four sizes:

- A *request* is a job and a range of its deals, as a caller asks for them.
- A *piece* is as much of a request as is played and stored at once.
- A *part* is a piece that lies in a run folder.
- A *task* is as much of a piece as is sent to one worker.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from meeplesim._base.checks import short_repr, thread_count
from meeplesim._base.files import PathLike
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._core import InputError
from meeplesim._runs import manifest
from meeplesim._runs.ahead import Sender
from meeplesim._runs.meanwhile import played_meanwhile
from meeplesim._runs.remote import Remote, Task, learn_on
from meeplesim._sim.agents import Agent
from meeplesim._sim.columns import Columns, joined
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job, Progress
from meeplesim._sim.training import ShareProgress, Trained, TrainingJob

if TYPE_CHECKING:
    from meeplesim._runs.folder import Folder
    from meeplesim._runs.parts import Part


def ignore_progress(_finished: int) -> None:
    """Stands in where the caller wants no reports of progress."""


def _deals_a_piece(job: Job) -> int:
    """A few seconds of work at most, unless an agent thinks for very long."""
    kinds = {agent._kind for agent in job.agents}
    if kinds & {"search", "mcts", "external"}:
        return 128
    if not job.is_random or job.events:
        return 4096
    return 16_384 if job.keep_actions else 131_072


@dataclass
class _Piece:
    """Some of the deals that one request asks for, which are stored together."""

    job: Job
    deals: range
    ends_request: bool
    key: str = ""
    """The job's key in the folder."""
    stored: Part | None = None
    """The part of the folder that holds these games already."""
    sent: list[Task] = field(default_factory=list)
    """The tasks that play these games elsewhere."""


class Scheduler:
    """Decides where each game is played, and keeps it in a run folder if one is open."""

    def __init__(self, threads: int | None, executor: Executor | None = None) -> None:
        if executor is not None and not callable(getattr(executor, "submit", None)):
            raise InputError(
                f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}"
            )
        self.threads = thread_count(threads)
        self.folder: Folder | None = None
        self.executor = executor
        # An executor runs several tasks on each machine, so a task takes one thread unless told.
        self._threads_a_task = 1 if threads is None else self.threads
        self._writer: ThreadPoolExecutor | None = None
        self._writing: Future[None] | None = None

    @contextmanager
    def storing_in(
        self,
        run: PathLike | None,
        game: Game,
        agents: Sequence[Agent],
        games: int,
        **settings: object,
    ) -> Iterator[None]:
        """Within this block, each game is kept in the folder ``run``, and is not played again.

        A folder that was begun with other settings is refused. Without ``run``, nothing is kept.
        """
        if run is None:
            yield
            return
        # A folder needs polars, which is slow to import.
        with naming_missing_libraries():
            from meeplesim._runs.folder import Folder

        self.folder = Folder(run, manifest.run_settings(game, agents, settings), games)
        try:
            # A part is written while the next is played. Ctrl-C waits for it.
            with ThreadPoolExecutor(1) as self._writer:
                yield
                self._wait_for_the_disk()
            self.folder.finish()
        finally:
            self.folder.close()
            self.folder = None

    def store_summary(self, summary: Callable[[], dict[str, Any]]) -> None:
        """Store what a command found, since a later version may not play the same games."""
        if self.folder is not None:
            self.folder.write_summary(summary())

    def weights(self, recipe: object, train: Callable[[], bytes]) -> bytes:
        """The weights for a recipe. With a run folder, they are trained only once."""
        return train() if self.folder is None else self.folder.weights(recipe, train)

    def learn(self, job: TrainingJob, progress: ShareProgress | None) -> Trained:
        """Train a training job's members: on threads here, or each as a task of the executor."""
        # A worker would train a whole group on one thread.
        if self.executor is None or job.count_groups() < job.count_members():
            return job.learn(self.threads, progress)
        members = range(job.count_members())
        finished: dict[int, Trained] = {}

        def keep(member: int, learned: Trained) -> None:
            finished[member] = learned
            if progress is not None:
                progress(len(finished) / len(members))

        learn_on(self.executor, job, members, keep)
        return job.joined([finished[member] for member in members])

    def stream(
        self, requests: Iterable[tuple[Job, range]], all_games: int, progress: Progress
    ) -> Iterator[Columns]:
        """The columns of each request in turn.

        ``all_games`` is the number of games in all requests, by which they are shared out.
        """
        gathered = []
        for piece, columns in self._pieces(requests, all_games, progress, read=True):
            assert columns is not None
            gathered.append(columns)
            if piece.ends_request:
                yield joined(gathered)
                gathered = []

    def stream_ahead(
        self,
        requests: Iterable[tuple[Job, range]],
        all_games: int,
        progress: Progress,
        *,
        overlaps: bool,
    ) -> Iterator[Columns]:
        """The same for built-in agents, and for a caller that takes a while over each result.

        If it ``overlaps`` small requests, each fills the cores that the end of the last leaves.
        """
        if self.folder is None and self.executor is None and self.threads > 1:
            at_once = 2 if overlaps and self.threads >= thread_count(None) else 1
            return played_meanwhile(requests, self.threads, at_once, progress)
        return self.stream(requests, all_games, progress)

    def store(self, job: Job, deals: range, progress: Progress) -> None:
        """Play those of the deals that the open folder lacks, and read none back."""
        for _ in self._pieces([(job, deals)], len(deals), progress, read=False):
            pass

    def _pieces(
        self,
        requests: Iterable[tuple[Job, range]],
        all_games: int,
        progress: Progress,
        *,
        read: bool,
    ) -> Iterator[tuple[_Piece, Columns | None]]:
        """Each piece with its games. Without ``read``, a stored one is only checked."""
        finished = 0

        def report_within_piece(games: int) -> None:
            progress(finished + games)

        pieces: Iterator[_Piece] = (it for job, deals in requests for it in self._cut(job, deals))
        with self._sender(all_games) as sender:
            for piece in pieces if sender is None else _sent_ahead(pieces, sender):
                columns = self._play_or_read(piece, sender, report_within_piece, read=read)
                finished += len(piece.deals)
                progress(finished)
                yield piece, columns

    @contextmanager
    def _sender(self, all_games: int) -> Iterator[Sender | None]:
        if self.executor is None:
            yield None
            return
        with Remote(self.executor, self._threads_a_task) as remote:
            yield Sender(remote, all_games)

    def _cut(self, job: Job, deals: range) -> Iterator[_Piece]:
        """Cut a request into the parts that the folder holds, and new pieces for the gaps."""
        if self.folder is None and self.executor is None:
            yield _Piece(job, deals, ends_request=True)
            return
        key = ""
        stored: list[Part] = []
        if self.folder is not None:
            job, key = self.folder.add(job)
            stored = self.folder.parts_within(key, deals)
        size = _deals_a_piece(job)

        def piece(some: range, part: Part | None = None) -> _Piece:
            return _Piece(job, some, ends_request=some.stop == deals.stop, key=key, stored=part)

        def new_pieces(first: int, stop: int) -> Iterator[_Piece]:
            for start in range(first, stop, size):
                yield piece(range(start, min(start + size, stop)))

        first = deals.start
        for part in stored:
            yield from new_pieces(first, part.deals.start)
            yield piece(part.deals, part)
            first = part.deals.stop
        yield from new_pieces(first, deals.stop)

    def _play_or_read(
        self, piece: _Piece, sender: Sender | None, progress: Progress, *, read: bool
    ) -> Columns | None:
        """The piece's games: from the folder, from a worker, or played here."""
        game = piece.job.game
        if self.folder is not None and piece.stored is not None:
            with self.folder.setting_aside_if_damaged(piece.stored):
                if read:
                    return piece.stored.read(game)
                piece.stored.check()
                return None
        if sender is None:
            columns = piece.job.run(piece.deals, self.threads, progress)
        else:
            columns = joined([sender.result(task) for task in piece.sent])
        if self.folder is not None and self._writer is not None:
            self._wait_for_the_disk()
            self._writing = self._writer.submit(self.folder.write, piece.key, game, columns)
        return columns

    def _wait_for_the_disk(self) -> None:
        if self._writing is not None:
            self._writing.result()


def _sent_ahead(pieces: Iterable[_Piece], sender: Sender) -> Iterator[_Piece]:
    """Give the pieces in order, while the executor works on those that follow."""
    waiting: deque[_Piece] = deque()
    tasks_ahead = 0
    for piece in pieces:
        if piece.stored is None:
            piece.sent = sender.send(piece.job, piece.deals)
        waiting.append(piece)
        tasks_ahead += len(piece.sent)
        # The first piece's tasks will all have ended before the next is sent, so they do not count.
        while waiting and (
            not waiting[0].sent or tasks_ahead - len(waiting[0].sent) >= sender.most_ahead
        ):
            tasks_ahead -= len(waiting[0].sent)
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()
