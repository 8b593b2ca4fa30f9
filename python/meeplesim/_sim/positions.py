"""Making one state, and reading it as plain data."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, Final, Literal, SupportsIndex, TypeAlias

from meeplesim import _core
from meeplesim._base.checks import check_int, seed_or_new, to_json
from meeplesim._model.record import Record
from meeplesim._model.rules import Rules

# It stands for a seat wherever one is only shown something, and sees what lies open to all.
SPECTATOR: Final = "spectator"
Viewer: TypeAlias = SupportsIndex | Literal["spectator"]
# This is the name of a step that only its mover sees.
UNSEEN = "unseen"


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


def view_of(handle: _core.State, player: Viewer) -> dict[str, Any]:
    view: dict[str, Any] = json.loads(_core.view(handle, player))
    return view


def mover_or_first(handle: _core.State) -> int:
    """The seat to move. Once the game is over, it is the first seat."""
    return 0 if handle.current_player is None else handle.current_player


def points_of(rules: Rules, handle: _core.State) -> dict[str, list[int]]:
    """For each point source, the points that each seat holds."""
    return dict(zip(rules.point_sources, _core.points(handle), strict=True))


def points_seen(rules: Rules, handle: _core.State, viewer: Viewer) -> dict[str, list[int]]:
    """The same, as far as a viewer can see. A finished game has no secrets."""
    by_seat = _core.points_in_sight(handle, viewer)
    if handle.is_terminal:
        return points_of(rules, handle)
    return dict(zip(rules.point_sources, map(list, zip(*by_seat, strict=True)), strict=True))


def seen_steps(rules: Rules, handle: _core.State, viewer: Viewer) -> list[dict[str, Any]]:
    """Each step so far. One that the viewer could not see has no action, and is ``unseen``."""
    steps: list[dict[str, Any]] = json.loads(_core.seen_steps(handle, viewer))
    for step in steps:
        step["name"] = UNSEEN if step["action"] is None else rules.action_names[step["action"]]
    return steps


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
