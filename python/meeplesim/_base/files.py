"""Reading files within limits, and writing them so that a failure leaves the old one whole."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from meeplesim._base.checks import MAX_JSON_BYTES
from meeplesim._core import InputError

PathLike: TypeAlias = str | os.PathLike[str]

# A file has such a name while it is being written.
SCRATCH_PATTERN = ".meeplesim-*.tmp"
# A report's tables lie beside it, in a folder whose name ends in this.
TABLES_SUFFIX = "-tables"
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
OTHER_SPREADSHEET_SUFFIXES = (".xls", ".xlsb", ".ods", ".numbers")


def as_path(path: PathLike) -> Path:
    """Check that a user's value is a path, and expand a leading ``~``."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"expected the path of a file, not {path!r}")
    return Path(path).expanduser()


def is_workbook(path: PathLike) -> bool:
    """Whether a file to be read is a workbook. It raises InputError for one of another format."""
    suffix = as_path(path).suffix.lower()
    if suffix in OTHER_SPREADSHEET_SUFFIXES:
        raise InputError(f"{path}: a workbook must be an .xlsx file; save it in that format")
    return suffix in WORKBOOK_SUFFIXES


def names_a_workbook(path: PathLike) -> bool:
    """Whether a file is to be written as a workbook."""
    return as_path(path).suffix.lower() == ".xlsx"


def check_writable(path: PathLike) -> Path:
    """Fail now, before any long work, if a file cannot be written here."""
    target = as_path(path)
    try:
        if target.is_dir():
            raise InputError(f"cannot write {target}: it is a folder")
    except OSError as cause:
        raise InputError(f"cannot write {target}: {cause.strerror}") from cause
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {target}: it is not a plain file")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    if not os.access(target.parent, os.W_OK):
        raise InputError(f"cannot write {target}: no permission for its folder")
    return target


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Give a scratch path, which takes the place of ``path`` once the block has succeeded."""
    target = check_writable(path).resolve()
    scratch = target.with_name(SCRATCH_PATTERN.replace("*", os.urandom(6).hex()))
    try:
        yield scratch
        # Without this, a power cut could leave the new name on an empty file.
        with scratch.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    except OSError as cause:
        raise InputError(f"cannot write {path}: {cause.strerror or cause}") from cause
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def write_bytes(path: PathLike, data: bytes | memoryview) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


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


def unused_path(stem: str, suffix: str, *others: str) -> Path:
    """A name for an output that overwrites nothing. It ends in -2, -3 and so on if need be.

    The same name is free with the ``others`` as its suffix too.
    """

    def is_free(name: str) -> bool:
        return not any(Path(name + end).exists() for end in (suffix, TABLES_SUFFIX, *others))

    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    return Path(next(filter(is_free, itertools.chain([stem], numbered))) + suffix)
