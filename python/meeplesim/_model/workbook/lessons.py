"""The examples that a workbook teaches with. The engine itself says what each of them reads."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Callable
from typing import NamedTuple

from meeplesim._model.workbook.layout import Tree
from meeplesim._render.pictures import picture_of
from meeplesim._render.scene import PackScene

ID = "example"


class Lesson(NamedTuple):
    section: str
    entry: Tree
    reads: str


def lessons(pack: PackScene, load: Callable[[list[tuple[str, str]]], PackScene]) -> list[Lesson]:
    """``load`` gives the built-in pack with some changes, whose values are JSON."""
    picture = picture_of(pack)
    found = []
    for section, examples in picture.EXAMPLES.items():
        entries = [tomllib.loads(f"entry = {{ {example} }}")["entry"] for example in examples]
        keys = [f"{section}.{ID}_{number}" for number in range(len(entries))]
        scene = load(list(zip(keys, map(json.dumps, entries), strict=True)))
        for key, entry in zip(keys, entries, strict=True):
            found.append(Lesson(section, entry, picture.full_text(scene, key)))
    return found
