"""Making one state, and reading it as plain data."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, SupportsIndex

from meeplesim import _core
from meeplesim._base.checks import check_int, seed_or_new, to_json
from meeplesim._model.record import Record
from meeplesim._model.rules import Rules


def deal(rules: Rules, seed: int | None, index: int) -> _core.State:
    return rules.engine.deal(seed_or_new(seed), check_int(index, "deal", 0))


def from_position(rules: Rules, position: Mapping[str, Any]) -> _core.State:
    return rules.engine.read_position(to_json(position, "position"))


def from_view(rules: Rules, view: Mapping[str, Any], seed: int | None) -> _core.State:
    """A random state of those that give this view."""
    return rules.engine.sample_world(to_json(view, "view"), seed_or_new(seed))


def from_start(rules: Rules, start: Mapping[str, Any]) -> _core.State:
    """The state at a record's ``start``."""
    if "position" in start:
        return from_position(rules, start["position"])
    return deal(rules, start["seed"], start["deal"])


def copy_of(handle: _core.State) -> _core.State:
    return _core.State(handle, None)


def start_of(handle: _core.State) -> dict[str, Any]:
    """Where the history begins, as a record's ``start`` has it."""
    start: dict[str, Any] = json.loads(_core.start(handle))
    return start


def position_of(handle: _core.State) -> dict[str, Any]:
    position: dict[str, Any] = json.loads(_core.position(handle))
    return position


def view_of(handle: _core.State, player: SupportsIndex) -> dict[str, Any]:
    view: dict[str, Any] = json.loads(_core.view(handle, player))
    return view


def mover_or_first(handle: _core.State) -> int:
    """The seat to move. Once the game is over, it is the first seat."""
    return 0 if handle.current_player is None else handle.current_player


def points_of(rules: Rules, handle: _core.State) -> dict[str, list[int]]:
    """For each point source, the points that each seat holds."""
    return dict(zip(rules.point_sources, _core.points(handle), strict=True))


def legal_steps(rules: Rules, handle: _core.State) -> list[dict[str, Any]]:
    """Each legal step with its ``action`` id, its ``name``, its ``verb`` and further fields."""
    described = json.loads(_core.describe_steps(handle))
    return [
        {"action": action, "name": rules.action_names[action], **fields}
        for action, fields in zip(handle.legal_actions(), described, strict=True)
    ]


def record_of(rules: Rules, handle: _core.State) -> Record:
    return Record(
        **rules.settings(),
        start=start_of(handle),
        steps=[rules.action_names[action] for action in handle.history],
        scores=handle.scores(),
        notice=rules.pack.notice,
    )
