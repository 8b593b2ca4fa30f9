"""Writing files so that a failure leaves the old one whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from meeplesim._core import InputError

PathLike: TypeAlias = str | os.PathLike[str]


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"expected the path of a file, not {path!r}")
    return Path(path).expanduser()


def check_writable(path: PathLike) -> Path:
    """Fail now, before any long work, if a file cannot be written here."""
    target = as_path(path)
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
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
        scratch.replace(target)
    except OSError as cause:
        raise InputError(f"cannot write {path}: {cause.strerror or cause}") from cause
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
