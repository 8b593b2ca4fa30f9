"""Writes a changed pack as a file that holds only the changes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from meeplesim import _core
from meeplesim._base.files import PathLike, is_workbook
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.file_types import names_a_workbook
from meeplesim._base.outputs.protected import checked_target
from meeplesim._base.outputs.writing import write_text
from meeplesim._base.text import as_toml, toml_key
from meeplesim._core import InputError, PackError
from meeplesim._sim.edits import values_by_key
from meeplesim._sim.game import Game, load

Segments = tuple[str, ...]


def save_changes(
    original: Game, changed: Game, keys: Iterable[str], path: PathLike, *, force: bool
) -> None:
    """The file extends what the original was loaded from. Where none can, it is the whole pack."""
    target = checked_target(path, file_types.PACK, original.pack._files)
    # `Pack.save` keeps the sheets and the notes of a workbook that the pack came from.
    text = None if names_a_workbook(target) else _extending_text(original, changed, keys, target)
    if text is None:
        changed.pack.save(target, force=force)
    else:
        write_text(target, text)


def _extending_text(original: Game, changed: Game, keys: Iterable[str], target: Path) -> str | None:
    origin = original._origin
    base = None if origin is None else origin.path
    all_keys = [*(key for key, _ in (origin.changes if origin else ())), "name", *keys]
    paths = _outermost(map(_down_to_a_list, all_keys))
    values = {path: changed.pack.get(".".join(path)) for path in paths}
    if None in values.values():
        return None
    # The base may be gone or edited by now, or the game may have come from no file at all.
    try:
        if base is not None and is_workbook(base):
            return None
        changes = {".".join(path): value for path, value in values.items()}
        again = load(original.id, original.players, pack=base, changes=changes)
        extends = original.id if base is None else _as_seen_from(target, Path(base))
    except (InputError, PackError, ValueError):
        return None
    if values_by_key(again) != values_by_key(changed):
        return None

    lines = [f"extends = {as_toml(extends)}", ""]
    for path, value in values.items():
        line = f"{'.'.join(map(toml_key, path))} = {as_toml(value)}"
        before = original.pack.get(".".join(path))
        is_a_new_number = type(before) is int and before != value
        lines.append(f"{line}  # was {before}" if is_a_new_number else line)
    return "\n".join(lines) + "\n"


def _down_to_a_list(key: str) -> Segments:
    """A file cannot name one item of a list, so it gets the whole list."""
    segments = []
    for segment in _core.key_segments(key) or ():
        if isinstance(segment, int):
            break
        segments.append(segment)
    return tuple(segments)


def _outermost(paths: Iterable[Segments]) -> list[Segments]:
    """Each path once, unless another one holds it."""
    unique = dict.fromkeys(paths)
    return [path for path in unique if not any(path[:end] in unique for end in range(len(path)))]


def _as_seen_from(target: Path, base: Path) -> str:
    """It raises ValueError if the two lie on different drives."""
    return Path(os.path.relpath(base.resolve(), target.resolve().parent)).as_posix()
