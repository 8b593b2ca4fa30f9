"""A training in a run folder, which keeps each group of members as far as it has come.

A group's file has a line of JSON, then its checkpoint or its finished weights, and then the
SHA-256 of all that.
"""

from __future__ import annotations

import hashlib
import json
import threading
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Executor, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path

from meeplesim._base import formats
from meeplesim._base.files import read_bytes
from meeplesim._base.outputs.writing import write_bytes
from meeplesim._model.weights import CHECKSUM_BYTES, is_whole
from meeplesim._runs.folder import Folder, saying_nothing_is_lost, set_aside
from meeplesim._runs.remote import learn_on
from meeplesim._sim.training import ShareProgress, Trained, TrainingJob

# A group is stored once each member has played so many more games, which takes a few seconds.
GAMES_A_LEG = 2400
MAX_CHECKPOINT_BYTES = 256 << 20
SECONDS_A_REPORT = 0.1


class ResumableTraining:
    def __init__(self, folder: Folder, job: TrainingJob, progress: ShareProgress | None) -> None:
        self._folder = folder.path / "weights"
        self._job = job
        self._progress = progress or (lambda _share: None)
        self._groups = range(job.count_groups())
        self._shares = [0.0 for _ in self._groups]
        self._is_stopped = threading.Event()

    def learn(self, threads: int, executor: Executor | None) -> Trained:
        if executor is None or len(self._groups) < self._job.count_members():
            by_group = self._learn_here(threads)
        else:
            by_group = self._learn_on(executor)
        self._progress(1)
        return self._job.joined(by_group)

    def _learn_here(self, threads: int) -> list[Trained]:
        learn = partial(self._learn_in_legs, threads=max(1, threads // len(self._groups)))
        with ThreadPoolExecutor(threads) as pool:
            try:
                futures = [pool.submit(learn, group) for group in self._groups]
                while True:
                    done, pending = wait(futures, SECONDS_A_REPORT, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
                    if not pending:
                        return [future.result() for future in futures]
                    self._progress(sum(self._shares) / len(self._shares))
            finally:
                self._is_stopped.set()

    def _learn_in_legs(self, group: int, threads: int) -> Trained:
        played, learned = self._read(group)

        def report(share_in_this_leg: float) -> None:
            if self._is_stopped.is_set():
                raise CancelledError
            self._shares[group] = min(1, played / self._job.games + share_in_this_leg)

        while learned is None or learned.checkpoint is not None:
            report(0)
            checkpoint = None if learned is None else learned.checkpoint
            until = played + GAMES_A_LEG
            learned = self._job.learn(
                threads, report, only=group, checkpoint=checkpoint, until=until
            )
            played = min(until, self._job.games)
            self._write(group, played, learned)
        self._shares[group] = 1
        return learned

    def _learn_on(self, executor: Executor) -> list[Trained]:
        """A worker trains a group in one go, so only finished groups are kept."""
        stored = {group: self._read(group)[1] for group in self._groups}
        finished = {group: it for group, it in stored.items() if it and it.checkpoint is None}

        def keep(group: int, learned: Trained) -> None:
            finished[group] = learned
            self._write(group, self._job.games, learned)
            self._progress(len(finished) / len(self._groups))

        missing = [group for group in self._groups if group not in finished]
        learn_on(executor, self._job, missing, keep)
        return [finished[group] for group in self._groups]

    def _write(self, group: int, played: int, learned: Trained) -> None:
        curves = learned.curves if learned.checkpoint is None else None
        header = {**formats.CHECKPOINT.header(), "group": group, "played": played, "curves": curves}
        data = json.dumps(header).encode() + b"\n" + (learned.checkpoint or learned.weights)
        with saying_nothing_is_lost():
            write_bytes(self._path(group), data + hashlib.sha256(data).digest())

    def _read(self, group: int) -> tuple[int, Trained | None]:
        """The games that each member of a group has played, and what has come of them."""
        path = self._path(group)
        if not path.exists():
            return 0, None
        data = read_bytes(path, MAX_CHECKPOINT_BYTES)
        line, _, body = data[:-CHECKSUM_BYTES].partition(b"\n")
        header = formats.CHECKPOINT.check(json.loads(line)) if is_whole(data) else {}
        if header.get("group") != group:
            set_aside(path)
            return 0, None
        if header["curves"] is None:
            return header["played"], Trained(b"", [], checkpoint=body)
        curves = [[(games, score) for games, score in curve] for curve in header["curves"]]
        return header["played"], Trained(body, curves)

    def _path(self, group: int) -> Path:
        return self._folder / f"member-{group}.checkpoint"
