"""What the adapters share."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any, TypeVar

from meeplesim._base.checks import short_repr
from meeplesim._base.text import listed
from meeplesim._core import InputError
from meeplesim._sim.edits import pack_warnings
from meeplesim._sim.game import Game, load
from meeplesim._sim.state import State

T = TypeVar("T")

VERSION = 1
GAME_OPTIONS = ("players", "pack", "changes")
RENDER_MODES = ["ansi", "human", "rgb_array"]


def game_from(game: Game | str, **options: Any) -> Game:
    """A game that is loaded already, or the one that ``load()`` gives for an id and options."""
    if unknown := [name for name in options if name not in GAME_OPTIONS]:
        raise InputError(f"an environment has no option {listed(map(short_repr, unknown))}")
    if isinstance(game, Game):
        if any(value is not None for value in options.values()):
            raise InputError("a loaded game has its own players, pack and changes")
        return game
    loaded = load(game, **options)
    # An environment has no results that could carry these.
    for warning in pack_warnings(loaded):
        warnings.warn(warning, stacklevel=2)
    return loaded


def class_name_of(game_id: str) -> str:
    """A game's id as other libraries spell it: ``cave-vs-cave`` is ``CaveVsCave``."""
    return game_id.title().replace("-", "")


def check_choice(value: T, name: str, choices: list[T]) -> T:
    if value not in choices:
        raise InputError(f"{name} must be one of {choices}, not {short_repr(value)}")
    return value


def check_reward(reward: str) -> str:
    return check_choice(reward, "reward", ["win", "score"])


def check_render_mode(mode: str | None) -> str | None:
    return check_choice(mode, "render_mode", [None, *RENDER_MODES])


def check_version(version: int) -> None:
    """The argument only names the one version that there is."""
    if version != VERSION:
        raise InputError(
            f"the environments have only version {VERSION}, not {short_repr(version)}; leave "
            "`version` out, and train anew what was trained on version 0"
        )


def start_at(game: Game, position: object) -> State:
    """The state that the option ``position`` of a reset stands for. It has no history."""
    if isinstance(position, State) and position.game == game:
        position = position.to_dict()
    if not isinstance(position, Mapping):
        raise InputError(
            f"a position is a state of this game, or its dict, not {short_repr(position)}"
        )
    state = game.state_from_dict(position)
    if state.is_terminal:
        raise InputError("a game cannot start from a finished position")
    return state


def rendered(state: State, seat: int | None, mode: str | None) -> Any:
    """What a seat knows. The mode ``human`` prints it, and the others return it."""
    if mode == "rgb_array":
        from meeplesim.adapters._frames import frame_of

        return frame_of(state.svg(seat))
    if mode == "ansi":
        return state.text(seat)
    if mode == "human":
        print(state.text(seat))
    return None
