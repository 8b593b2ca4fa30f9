"""Reading our JSON files, and writing any file so that a failure leaves the old one whole."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from meeplesim._checks import MAX_JSON_BYTES, whole
from meeplesim._core import InputError

PathLike: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"expected the path of a file, not {path!r}")
    return Path(path).expanduser()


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
    scratch = target.with_name(f".meeplesim-{os.urandom(6).hex()}.tmp")
    try:
        yield scratch
        # Or a power cut could leave the new name on an empty file.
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


def read_bytes(path: PathLike, most: int) -> bytes:
    try:
        with as_path(path).open("rb") as file:
            # Python sets aside as much as is asked for. A pipe has no size.
            data = file.read(min(most, os.fstat(file.fileno()).st_size or most) + 1)
    except OSError as cause:
        raise InputError(f"cannot read {path}: {cause.strerror}") from cause
    if len(data) > most:
        raise InputError(f"{path}: such a file is at most {most >> 20} MiB")
    return data


def unused(stem: str, suffix: str) -> Path:
    """A name for an output that overwrites nothing: with -2, -3 and so on if need be."""
    stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    taken = (suffix, "-tables")
    return Path(next(s for s in stems if not any(Path(s + end).exists() for end in taken)) + suffix)


def read_stored(path: PathLike, kind: str) -> dict[str, Any]:
    """A JSON object, of which ``kind`` is what was expected."""
    data = read_bytes(path, MAX_JSON_BYTES)
    try:
        stored = json.loads(data)
        # Half of a surrogate pair is valid JSON, and yet no text.
        json.dumps(stored, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as cause:
        raise InputError(f"{path}: not a {kind}, since it is not valid JSON: {cause}") from None
    return stored if isinstance(stored, dict) else {}


def read_json(path: PathLike, kind: str, newest: int, parse: Callable[[dict[str, Any]], T]) -> T:
    """Read a file with this ``kind`` and a ``format`` up to ``newest``. Errors name the file."""
    stored = read_stored(path, kind)
    try:
        return parse(check_stored(stored, kind, newest))
    except InputError as cause:
        raise InputError(f"{path}: {cause}") from None


def check_stored(stored: dict[str, Any], kind: str, newest: int) -> dict[str, Any]:
    if stored.get("kind") != kind:
        raise InputError(f'not a {kind}: it lacks "kind": "{kind}"')
    if (version := whole(stored.get("format"), "format", 1)) > newest:
        raise InputError(f"format {version} needs a newer meeplesim; this one reads up to {newest}")
    return stored
