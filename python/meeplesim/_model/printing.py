"""Chooses what to print of a pack: what its owner has neither from the box nor from a printout."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from meeplesim._core import InputError
from meeplesim._model.edits import Edit
from meeplesim._render.cutouts import Cutout
from meeplesim._render.pictures import picture_of
from meeplesim._render.scene import PackScene

MAX_PIECES = 2000


class Owned(NamedTuple):
    """A pack whose components are at hand, and how the new one differs from it."""

    pack: PackScene
    edits: list[Edit]


def cutouts_for(pack: PackScene, owned: list[Owned]) -> list[Cutout]:
    """Each with the copies that are lacking. They follow the order of the first one's edits."""
    cutouts = list(_lacking(pack, owned))
    if sum(cutout.copies for cutout in cutouts) > MAX_PIECES:
        raise InputError(f"a printout has at most {MAX_PIECES:,} pieces")
    return cutouts


def _lacking(pack: PackScene, owned: list[Owned]) -> Iterator[Cutout]:
    changes = [{edit["key"]: edit["change"] for edit in each.edits} for each in owned]
    for key in changes[0]:
        if not all(each.get(key) in ("added", "changed") for each in changes):
            continue
        if (cutout := _cutout(pack, key)) is None:
            continue
        older = [
            _cutout(it.pack, key)
            for it, own in zip(owned, changes, strict=True)
            if own[key] == "changed"
        ]
        at_hand = max((it.copies for it in older if it and it.face == cutout.face), default=0)
        if cutout.copies > at_hand:
            yield replace(cutout, copies=cutout.copies - at_hand)


def _cutout(pack: PackScene, key: str) -> Cutout | None:
    section, _, id = key.partition(".")
    picture = picture_of(pack)
    is_an_entry = section in picture.NOUNS and key in pack.values
    return picture.cutout(pack, section, id) if is_an_entry else None
