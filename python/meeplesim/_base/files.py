"""Paths as users give them, and reading files within limits."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, TypeAlias

from meeplesim._base.checks import MAX_JSON_BYTES
from meeplesim._core import InputError

PathLike: TypeAlias = str | os.PathLike[str]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
OTHER_SPREADSHEET_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")


def as_path(path: PathLike) -> Path:
    """Check that a user's value is a path, and expand a leading ``~``."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"expected the path of a file, not {path!r}")
    try:
        return Path(path).expanduser()
    except RuntimeError:
        home = Path(path).parts[0]
        raise InputError(
            f"{path}: there is no home folder {home}; begin a plain name with ./"
        ) from None


def is_same_file(one: PathLike, other: PathLike) -> bool:
    """Whether both exist and are one, even by a link or in another letter case."""
    try:
        return as_path(one).samefile(as_path(other))
    except OSError:
        return False


def is_workbook(path: PathLike) -> bool:
    """Whether a file to be read is a workbook. It raises InputError for one of another format."""
    suffix = as_path(path).suffix.lower()
    if suffix in OTHER_SPREADSHEET_SUFFIXES:
        raise InputError(f"{path}: a workbook must be an .xlsx file; save it in that format")
    return suffix in WORKBOOK_SUFFIXES


def read_bytes(path: PathLike, max_bytes: int) -> bytes:
    """The contents of a file. One that is too large is refused without being read whole."""
    try:
        with as_path(path).open("rb") as file:
            # Python sets aside as much memory as is asked for, so ask for no more than is there.
            # A pipe reports a size of 0.
            size = os.fstat(file.fileno()).st_size or max_bytes
            data = file.read(min(size, max_bytes) + 1)
    except OSError as cause:
        raise InputError(f"cannot read {path}: {cause.strerror}") from cause
    if len(data) > max_bytes:
        raise InputError(f"{path}: such a file is at most {max_bytes >> 20} MiB")
    return data


def read_json_object(path: PathLike, expected: str) -> dict[str, Any]:
    """The JSON object in a file. Any other JSON value gives an empty one.

    ``expected`` says what the file should be, for the error if it is not JSON at all.
    """
    data = read_bytes(path, MAX_JSON_BYTES)
    try:
        stored = json.loads(data)
        # Half of a surrogate pair is valid JSON, but it is no text. Encoding finds it.
        json.dumps(stored, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as cause:
        raise InputError(f"{path}: not a {expected}, since it is not valid JSON: {cause}") from None
    return stored if isinstance(stored, dict) else {}
