"""Saving a game. It cannot be made again as a result can, so it never replaces another unasked."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

from meeplesim._base.files import PathLike
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.protected import checked_target, game_in
from meeplesim._base.outputs.writing import write_json
from meeplesim._core import InputError

# Two records or two followed tables that agree in these keys began alike.
BEGINNING_KEYS = ("kind", "game", "players", "start", "seat", "view")
# A game is still the same after undoing a turn or two, but not after beginning its deal anew.
MAX_STEPS_UNDONE = 20


def save_game(path: PathLike, game: dict[str, Any], *, force: bool) -> None:
    """``game`` is a record or a followed table, as JSON."""
    target = checked_target(path, file_types.GAME)
    stored = game_in(target)
    if stored is not None and not force and not _is_same_game(stored, game):
        raise InputError(f"{target} holds another game; choose another name, or give force=True")
    write_json(target, game)


def is_continued_by(path: Path, game: dict[str, Any]) -> bool:
    """Whether a file holds this game, as it is or as it was earlier."""
    stored = game_in(path)
    if stored is None or not _is_same_deal(stored, game):
        return False
    earlier = _entries(stored)
    return _entries(game)[: len(earlier)] == earlier


def _is_same_game(stored: dict[str, Any], game: dict[str, Any]) -> bool:
    pairs = zip(_entries(stored), _entries(game), strict=False)
    shared = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
    may_be_undone = MAX_STEPS_UNDONE if stored.get("pack") == game.get("pack") else 0
    return _is_same_deal(stored, game) and len(_entries(stored)) - shared <= may_be_undone


def _is_same_deal(one: dict[str, Any], other: dict[str, Any]) -> bool:
    # A table learns its deal from the answers with which its log begins.
    answers = zip(_set_up_answers(one), _set_up_answers(other), strict=False)
    has_same_start = all(one.get(key) == other.get(key) for key in BEGINNING_KEYS)
    return has_same_start and all(ours == theirs for ours, theirs in answers)


def _entries(game: dict[str, Any]) -> list[Any]:
    entries = game.get("steps", game.get("log"))
    return entries if isinstance(entries, list) else []


def _set_up_answers(game: dict[str, Any]) -> list[Any]:
    return list(itertools.takewhile(lambda entry: isinstance(entry, list), _entries(game)))
