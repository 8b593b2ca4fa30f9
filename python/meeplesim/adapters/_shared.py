"""What the adapters share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from meeplesim._api.game import Game, load
from meeplesim._api.state import State
from meeplesim._base.checks import short_repr
from meeplesim._core import InputError

T = TypeVar("T")

# No entry of an observation is further from 0 than this, with any pack.
OBSERVATION_BOUND = float(2**24)
RENDER_MODES = ["ansi", "human"]


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """If an import in this block fails, say which of our extras would install it."""
    try:
        yield
    except ImportError as cause:
        raise ImportError(
            f"{cause}; this adapter needs: pip install 'meeplesim[{extra}]'"
        ) from None


def game_from(game: Game | str, **options: Any) -> Game:
    """A game that is loaded already, or the one that ``load()`` gives for an id and options."""
    if not isinstance(game, Game):
        return load(game, **options)
    if any(value is not None for value in options.values()):
        raise InputError("a loaded game has its own players, pack and changes")
    return game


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


def render_text(state: State, seat: int | None, mode: str | None) -> str | None:
    """What a seat knows, as text. The mode ``ansi`` returns it, and ``human`` prints it."""
    if mode == "ansi":
        return state.text(seat)
    if mode == "human":
        print(state.text(seat))
    return None
