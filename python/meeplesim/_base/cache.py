"""The user's cache folder. It only saves time, so no fault in it ever stops the work.

Each entry appears whole or not at all, and processes that make the same entry write the same bytes.
So they need no lock.
"""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from meeplesim._base.files import as_path, read_bytes
from meeplesim._base.outputs.writing import SCRATCH_PATTERN, is_there, write_bytes
from meeplesim._core import InputError

FOLDER_VARIABLE = "MEEPLESIM_CACHE"
MAX_BYTES = 256 << 20
# An entry is a weights file, and has the same limit.
MAX_ENTRY_BYTES = 64 << 20
# Only files of this name are ever deleted, in case the folder holds others.
ENTRY_PATTERN = "adapted-*.weights"
# A scratch file of this age was left by a process that was killed.
ABANDONED_SECONDS = 3600


def folder() -> Path:
    if named := os.environ.get(FOLDER_VARIABLE):
        return as_path(named)
    import platformdirs

    return platformdirs.user_cache_path("meeplesim", appauthor=False)


def cached(key: str, make: Callable[[], bytes], is_sound: Callable[[bytes], bool]) -> bytes:
    """The entry for a key. One that is missing or not sound is made, and stored if possible."""
    path = folder() / ENTRY_PATTERN.replace("*", key)
    with suppress(InputError):
        # Reading anything but a plain file could wait for ever.
        data = read_bytes(path, MAX_ENTRY_BYTES) if is_there(path) else b""
        if is_sound(data):
            # The time of its last use decides which entry goes first.
            with suppress(OSError):
                os.utime(path)
            return data
    data = make()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, data)
    except (OSError, InputError) as cause:
        logging.getLogger("meeplesim").warning(
            "The adapted agents cannot be cached (%s). Set %s to another folder.",
            cause,
            FOLDER_VARIABLE,
        )
    _trim(path.parent)
    return data


def _trim(cache: Path) -> None:
    """Delete abandoned scratch files, and the entries used longest ago until the rest fit."""
    doomed = [
        path
        for path, status in _newest_first(cache, SCRATCH_PATTERN)
        if time.time() - status.st_mtime > ABANDONED_SECONDS
    ]
    size = 0
    for path, status in _newest_first(cache, ENTRY_PATTERN):
        size += status.st_size
        if size > MAX_BYTES:
            doomed.append(path)
    for path in doomed:
        with suppress(OSError):
            path.unlink()


def _newest_first(cache: Path, pattern: str) -> list[tuple[Path, os.stat_result]]:
    files = []
    for path in cache.glob(pattern):
        # Another process may have deleted it meanwhile.
        with suppress(OSError):
            files.append((path, path.stat()))
    return sorted(files, key=lambda file: -file[1].st_mtime_ns)
