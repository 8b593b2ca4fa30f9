"""Reserving the paths of an output before the work begins, so that the work cannot be lost.

A *claim* is a lock on a hidden file beside the path. The system releases it however its process
ends, and the next claim of that path clears away what a killed process has left.
"""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from meeplesim._base.files import PathLike
from meeplesim._base.outputs import kinds, writing
from meeplesim._base.outputs.kinds import Kind
from meeplesim._core import InputError


class TakenError(InputError):
    """A path holds a file already, or another command is going to write there."""


@contextmanager
def claimed(path: PathLike, kind: Kind, *, force: bool) -> Iterator[Path]:
    """Hold a path and what goes beside it. It raises InputError unless all can be written.

    ``force`` allows files that exist.
    """
    target = kind.check(path)
    with ExitStack() as held:
        held.enter_context(_claimed(target, force))
        if kind is kinds.RESULTS and (settings := kinds.settings_file(target)):
            held.enter_context(_claimed(settings, force))
        if kind is kinds.REPORT and (tables := kinds.tables_folder(target)):
            held.enter_context(_claimed(tables, force, as_folder=True))
        yield target


@contextmanager
def newly_named(stem: str, *wanted: Kind) -> Iterator[list[Path]]:
    """Hold a free name for each kind. Their one stem ends in -2, -3 and so on if need be."""
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    for name in itertools.chain([stem], numbered):
        with ExitStack() as held:
            try:
                claims = [claimed(name + kind.suffixes[0], kind, force=False) for kind in wanted]
                paths = [held.enter_context(claim) for claim in claims]
            except TakenError:
                continue
            yield paths
            return


@contextmanager
def _claimed(path: Path, force: bool, *, as_folder: bool = False) -> Iterator[None]:
    def check() -> bool:
        try:
            is_there = writing.is_there(path, as_folder=as_folder)
        except InputError as cause:
            raise (TakenError(str(cause)) if os.path.lexists(path) else cause) from None
        if is_there and not force:
            raise TakenError(f"{path} exists; add --force to overwrite it")
        return is_there

    check()
    target = path.resolve()
    with _locked(writing.hidden_beside(target, ".claim"), path):
        # Another command may have finished before the lock was ours.
        is_there = check()
        leftovers = [*target.parent.glob(writing.hidden_beside(target, "-*.tmp").name)]
        if as_folder and is_there:
            leftovers += target.glob(writing.SCRATCH_PATTERN)
            writing.check_writable(path / "study.json")
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()
        yield


@contextmanager
def _locked(claim: Path, path: Path) -> Iterator[None]:
    # This is slow to import, and many commands write nothing.
    import filelock

    lock = filelock.FileLock(claim, timeout=0)
    with writing.naming_failures(path):
        # The lock would take a folder that refuses new files for one that is busy.
        claim.touch()
        try:
            lock.acquire()
        except filelock.Timeout:
            raise TakenError(f"another command is going to write {path}; name another") from None
    try:
        yield
    finally:
        # The file goes first, so that nobody locks it in vain. Windows allows that only afterwards.
        with suppress(OSError):
            claim.unlink()
        lock.release()
        if os.name == "nt":
            with suppress(OSError):
                claim.unlink()
