"""Showing a state or a whole game. This decides what a viewer may see, and ``_render`` draws it."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator

from meeplesim import _core
from meeplesim._base.text import ordinal, pack_line
from meeplesim._model.pack import scene_of_pack
from meeplesim._model.rules import Rules
from meeplesim._render import pictures, replay
from meeplesim._render.canvas import NARROW, WIDE
from meeplesim._render.scene import Scene
from meeplesim._sim import positions
from meeplesim._sim.positions import Viewer


def scene_of(rules: Rules, handle: _core.State, viewer: Viewer | None) -> Scene:
    """What a seat knows, or with None everything. A finished game has no secrets."""
    facts = json.loads(_core.position_facts(handle, 0 if viewer is None else viewer))
    is_open = viewer is None or handle.is_terminal
    return Scene(
        pack=scene_of_pack(rules.pack),
        players=rules.players,
        view=positions.position_of(handle) if is_open else positions.view_of(handle, viewer or 0),
        facts=facts,
        viewer=_seat_of(viewer, rules.players),
        scores=handle.scores() if is_open else None,
        win_shares=handle.win_shares() if handle.is_terminal else None,
    )


def _seat_of(viewer: Viewer | None, players: int) -> int | None:
    """A picture takes a spectator for a seat that does not play."""
    if viewer is None:
        return None
    return players if isinstance(viewer, str) else operator.index(viewer)


def position_text(rules: Rules, handle: _core.State, player: Viewer | None) -> str:
    """What a player knows. The default is the player to move."""
    return pictures.position_text(scene_of(rules, handle, _or_mover(handle, player)))


def position_svg(
    rules: Rules, handle: _core.State, player: Viewer | None, *, narrow: bool = False
) -> str:
    scene = scene_of(rules, handle, _or_mover(handle, player))
    return pictures.position_canvas(scene, NARROW if narrow else WIDE).svg()


def _or_mover(handle: _core.State, player: Viewer | None) -> Viewer:
    return positions.mover_or_first(handle) if player is None else player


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
    steps = _steps_as_seen(rules, last, viewer)
    parts = [
        pack_line(rules.pack.describe()),
        "\n".join(f"{number:4}  {words}" for number, words in enumerate(steps, 1)),
        pictures.position_text(scene_of(rules, last, viewer)),
    ]
    if last.is_terminal:
        parts.append(outcome_text(rules, last))
    return "\n\n".join(parts)


def _steps_as_seen(rules: Rules, last: _core.State, viewer: int | None) -> Iterator[str]:
    handle = positions.from_start(rules, positions.start_of(last))
    for action in last.history:
        yield step_as_seen(rules, handle, action, viewer)
        handle.apply(action)
