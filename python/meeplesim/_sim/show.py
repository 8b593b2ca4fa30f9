"""Showing a state or a whole game. This decides what a viewer may see, and ``_render`` draws it."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator
from typing import SupportsIndex

from meeplesim import _core
from meeplesim._base.text import ordinal, pack_line
from meeplesim._model.pack import scene_of_pack
from meeplesim._model.rules import Rules
from meeplesim._render import pictures, replay
from meeplesim._render.scene import Scene
from meeplesim._sim import positions


def scene_of(rules: Rules, handle: _core.State, player: SupportsIndex | None) -> Scene:
    """What a player knows. The default is the player to move."""
    if player is None:
        player = positions.mover_or_first(handle)
    return Scene(
        pack=scene_of_pack(rules.pack),
        players=rules.players,
        view=positions.view_of(handle, player),
        facts=json.loads(_core.position_facts(handle, player)),
        viewer=operator.index(player),
    )


def position_text(rules: Rules, handle: _core.State, player: SupportsIndex | None) -> str:
    return pictures.position_text(scene_of(rules, handle, player))


def position_svg(rules: Rules, handle: _core.State, player: SupportsIndex | None) -> str:
    return pictures.position_canvas(scene_of(rules, handle, player)).svg()


def step_as_seen(rules: Rules, handle: _core.State, action: int, viewer: int | None) -> str:
    """A step that is about to be played, in words. A viewer of None sees every step."""
    mover = positions.mover_or_first(handle)
    is_onlooker = viewer is not None and viewer != mover
    if is_onlooker and _core.unseen_step(handle) is not None:
        return f"{ordinal(mover)} seat: a step that only it sees"
    step = next(step for step in positions.legal_steps(rules, handle) if step["action"] == action)
    return f"{ordinal(mover)} seat: {replay.step_text(step)}"


def outcome_text(rules: Rules, handle: _core.State) -> str:
    """The points and the winner of a finished game."""
    points = positions.points_of(rules, handle)
    return replay.outcome_text(points, handle.scores(), handle.win_shares())


def game_text(rules: Rules, last: _core.State, viewer: int | None) -> str:
    """The steps that led to a state, and then its position."""
    steps = (words for words, _ in _walk(rules, last, viewer))
    parts = [
        pack_line(rules.pack.describe()),
        "\n".join(f"{number:4}  {words}" for number, words in enumerate(steps, 1)),
        position_text(rules, last, viewer),
    ]
    if last.is_terminal:
        parts.append(outcome_text(rules, last))
    return "\n\n".join(parts)


def game_page(rules: Rules, last: _core.State, viewer: int | None) -> str:
    """One HTML page with every position that led to a state."""

    def frames() -> Iterator[replay.Frame]:
        yield replay.Frame("The start", scene_of(rules, _start_of(rules, last), viewer))
        for words, after in _walk(rules, last, viewer):
            yield replay.Frame(words, scene_of(rules, after, viewer))

    outcome = outcome_text(rules, last) if last.is_terminal else ""
    return replay.page(rules.pack.name, frames(), outcome)


def _start_of(rules: Rules, last: _core.State) -> _core.State:
    return positions.from_start(rules, positions.start_of(last))


def _walk(rules: Rules, last: _core.State, viewer: int | None) -> Iterator[tuple[str, _core.State]]:
    """Each step in words, and the state after it. That state moves on with the next step."""
    handle = _start_of(rules, last)
    for action in last.history:
        words = step_as_seen(rules, handle, action, viewer)
        handle.apply(action)
        yield words, handle
