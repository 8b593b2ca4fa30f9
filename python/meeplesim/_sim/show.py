"""Showing a state or a whole game. This decides what a viewer may see, and ``_render`` draws it."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator

from meeplesim import _core
from meeplesim._base.text import ordinal, pack_line
from meeplesim._render import pictures, replay
from meeplesim._render.canvas import NARROW, SIDE, WIDE
from meeplesim._render.scene import Scene
from meeplesim._sim.state import State, Viewer


def scene_of(state: State, viewer: Viewer | None) -> Scene:
    """What a seat knows, or with None everything. A finished game has no secrets."""
    facts = json.loads(_core.position_facts(state, 0 if viewer is None else viewer))
    is_open = viewer is None or state.is_terminal
    return Scene(
        pack=state.game.pack._scene,
        players=state.game.players,
        view=state.to_dict() if is_open else state.view(viewer or 0),
        facts=facts,
        viewer=_seat_of(viewer, state.game.players),
        scores=state.scores() if is_open else None,
        win_shares=state.win_shares() if state.is_terminal else None,
    )


def _seat_of(viewer: Viewer | None, players: int) -> int | None:
    """A picture takes a spectator for a seat that does not play."""
    if viewer is None:
        return None
    return players if isinstance(viewer, str) else operator.index(viewer)


def position_text(state: State, player: Viewer | None) -> str:
    """What a player knows. The default is the player to move."""
    return pictures.position_text(scene_of(state, _or_mover(state, player)))


def position_svg(
    state: State, player: Viewer | None, *, narrow: bool = False, columns: bool = False
) -> str:
    scene = scene_of(state, _or_mover(state, player))
    return pictures.position_canvas(scene, NARROW if narrow else WIDE, SIDE if columns else 0).svg()


def _or_mover(state: State, player: Viewer | None) -> Viewer:
    return state._mover_or_first if player is None else player


def step_as_seen(state: State, action: int, viewer: int | None) -> str:
    """A step that is about to be played, in words. A viewer of None sees every step."""
    mover = state._mover_or_first
    is_onlooker = viewer is not None and viewer != mover
    if is_onlooker and _core.unseen_step(state) is not None:
        return f"{ordinal(mover)} seat: a step that only it sees"
    step = next(step for step in state.legal_steps() if step["action"] == action)
    return f"{ordinal(mover)} seat: {replay.step_text(step)}"


def outcome_text(state: State) -> str:
    """The points and the winner of a finished game."""
    return replay.outcome_text(state.points(), state.scores(), state.win_shares())


def game_text(last: State, viewer: int | None) -> str:
    """The steps that led to a state, and then its position."""
    steps = _steps_as_seen(last, viewer)
    parts = [
        pack_line(last.game.pack.describe()),
        "\n".join(f"{number:4}  {words}" for number, words in enumerate(steps, 1)),
        pictures.position_text(scene_of(last, viewer)),
    ]
    if last.is_terminal:
        parts.append(outcome_text(last))
    return "\n\n".join(parts)


def _steps_as_seen(last: State, viewer: int | None) -> Iterator[str]:
    state = last._rewound()
    for action in last.history:
        yield step_as_seen(state, action, viewer)
        state.apply(action)
