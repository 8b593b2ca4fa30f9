"""The files that a bot's program is made of, by which a run folder sees that it has changed."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

# A larger file is a compiled program or data, and imports nothing by name.
MAX_SOURCE_BYTES = 1 << 20
MAX_FILES = 1000


def files_of(command: Sequence[str]) -> list[str]:
    """Each file that the command names, and the files near it that those name in turn."""
    found = [Path(word) for word in command if os.path.isfile(word)]  # noqa: PTH113
    if "-m" in command[:-1]:
        module = command[command.index("-m") + 1].partition(".")[0]
        found += _sources(Path(), {module}, ".py")
    # The list grows while it is read.
    for file in found:
        if file.suffix and file.stat().st_size <= MAX_SOURCE_BYTES and len(found) < MAX_FILES:
            text = file.read_text("utf-8", "replace")
            named = [*_sources(file.parent, set(re.findall(r"\w+", text)), file.suffix)]
            whole_names = set(re.findall(r"[\w.-]+", text))
            for folder in dict.fromkeys([file.parent, Path()]):
                named += _data(folder, whole_names)
            found += [it for it in dict.fromkeys(named) if it not in found]
    return [file.as_posix() for file in found]


def _sources(folder: Path, names: set[str], suffix: str) -> Iterator[Path]:
    """The files of one language that have one of these names, or lie in a folder that has."""
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name in names:
            yield from filter(Path.is_file, sorted(path.glob(f"*{suffix}")))
        elif path.is_file() and path.suffix == suffix and path.stem in names:
            yield path


def _data(folder: Path, names: set[str]) -> Iterator[Path]:
    """The files whose whole names are among these, such as a model, also in folders that are."""
    for path in sorted(folder.iterdir()):
        if path.name not in names or (path.is_symlink() and path.is_dir()):
            continue
        if path.is_dir():
            yield from _data(path, names)
        # A bot writes its own log.
        elif path.suffix not in ("", ".log"):
            yield path


def hash_of(file: str) -> str | None:
    """It is None if the file cannot be read."""
    try:
        with Path(file).open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest()[:16]
    except OSError:
        return None
