"""The user's cache folder. It only saves time, so no fault in it ever stops the work.

Each entry appears whole or not at all, and processes that make the same entry write the same bytes.
So they need no lock.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from meeplesim._base.files import as_path, read_bytes
from meeplesim._base.outputs.writing import is_there, write_bytes
from meeplesim._core import InputError

FOLDER_VARIABLE = "MEEPLESIM_CACHE"
MAX_BYTES = 512 << 20
# An entry is a weights file, and has the same limit.
MAX_ENTRY_BYTES = 64 << 20
# Only files of this name are ever deleted, in case the folder holds others.
ENTRY_PATTERN = "adapted-*.weights"
# Looking for a home folder raises RuntimeError if there is none.
_FAULTS = (OSError, InputError, RuntimeError)


def folder() -> Path:
    if named := os.environ.get(FOLDER_VARIABLE):
        return as_path(named)
    import platformdirs

    return platformdirs.user_cache_path("meeplesim", appauthor=False)


def cached(key: str, make: Callable[[], bytes], is_sound: Callable[[bytes], bool]) -> bytes:
    """The entry for a key. One that is missing or not sound is made, and stored if possible."""
    name = ENTRY_PATTERN.replace("*", key)
    data = b""
    with suppress(*_FAULTS):
        path = folder() / name
        # Reading anything but a plain file could wait for ever.
        if is_there(path):
            data = read_bytes(path, MAX_ENTRY_BYTES)
            # The time of its last use decides which entry goes first.
            os.utime(path)
    if is_sound(data):
        return data
    data = make()
    try:
        folder().mkdir(parents=True, exist_ok=True)
        write_bytes(folder() / name, data)
        _trim(folder())
    except _FAULTS as cause:
        logging.getLogger("meeplesim").warning(
            "The adapted agents cannot be cached (%s). Set %s to another folder.",
            cause,
            FOLDER_VARIABLE,
        )
    return data


def _trim(cache: Path) -> None:
    """Delete the entries that were used longest ago, until the rest fit."""
    # Another process may be trimming too, and then it finishes the job.
    with suppress(OSError):
        size = 0
        for path in sorted(cache.glob(ENTRY_PATTERN), key=os.path.getmtime, reverse=True):
            size += path.stat().st_size
            if size > MAX_BYTES:
                path.unlink()
