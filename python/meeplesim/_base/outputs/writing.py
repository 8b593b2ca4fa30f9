"""Writing a file so that a failure leaves the old one whole."""

from __future__ import annotations

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from meeplesim._base.files import PathLike, as_path
from meeplesim._core import InputError

# A file has such a name while it is being written.
SCRATCH_PATTERN = ".meeplesim-*.tmp"
# On Windows, a virus scanner may hold a new file for a moment. These are the seconds between tries.
RENAME_PAUSES = (0.01, 0.05, 0.1, 0.25, 0.5, 1)


def hidden_beside(target: Path, ending: str) -> Path:
    """A file of ours that belongs to a target. Its name is short, however long the target's is."""
    # Some systems take two names that differ only in case for the same file.
    tag = hashlib.sha256(os.fsencode(target.name.casefold())).hexdigest()[:12]
    return target.with_name(f".meeplesim-{tag}{ending}")


@contextmanager
def naming_failures(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise InputError(f"cannot write {path}: {cause.strerror or cause}") from cause


def is_there(target: Path, *, as_folder: bool = False) -> bool:
    """Whether a file, or else a folder, has this name. It raises InputError if none can have it."""
    with naming_failures(target):
        try:
            mode = target.stat().st_mode
        except (FileNotFoundError, NotADirectoryError):
            if not target.parent.is_dir():
                cause = f"there is no folder {target.parent}"
                raise InputError(f"cannot write {target}: {cause}") from None
            return False
    if stat.S_ISDIR(mode) != as_folder:
        raise InputError(f"cannot write {target}: it is {'not ' if as_folder else ''}a folder")
    if not as_folder and not stat.S_ISREG(mode):
        raise InputError(f"cannot write {target}: it is not a plain file")
    return True


def check_writable(path: PathLike) -> Path:
    """Fail unless a file can be written here. Only making one shows that on every system."""
    target = as_path(path)
    is_there(target)
    with naming_failures(path), _scratch_for(target.resolve()) as scratch:
        scratch.touch()
    return target


@contextmanager
def _scratch_for(target: Path) -> Iterator[Path]:
    scratch = hidden_beside(target, f"-{os.urandom(6).hex()}.tmp")
    try:
        yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink()


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a scratch path, which takes the place of ``path`` once the block has succeeded."""
    is_there(as_path(path))
    target = as_path(path).resolve()
    with naming_failures(path), _scratch_for(target) as scratch:
        yield scratch
        # Without this, a power cut could leave the new name on an empty file.
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        rename(scratch, target)


def rename(old: Path, new: Path) -> None:
    """It replaces any file of the new name."""
    for seconds in RENAME_PAUSES:
        with suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(seconds)
    old.replace(new)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_bytes(path: PathLike, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)
