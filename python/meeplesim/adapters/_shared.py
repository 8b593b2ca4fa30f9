"""What the adapters share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from meeplesim._api.game import Game, load
from meeplesim._api.state import State
from meeplesim._base.checks import short_repr
from meeplesim._core import InputError

# No entry of an observation is larger, with any pack.
BOUND = float(2**24)
RENDER_MODES = ["ansi", "human"]


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as cause:
        raise ImportError(
            f"{cause}; this adapter needs: pip install 'meeplesim[{extra}]'"
        ) from None


def game_from(game: Game | str, **options: Any) -> Game:
    if not isinstance(game, Game):
        return load(game, **options)
    if any(value is not None for value in options.values()):
        raise InputError("a loaded game has its own players, pack and changes")
    return game


def one_of(value: Any, name: str, known: list[Any]) -> Any:
    if value not in known:
        raise InputError(f"{name} must be one of {known}, not {short_repr(value)}")
    return value


def rendered(state: State, seat: int | None, mode: str | None) -> str | None:
    if mode == "human":
        print(state.text(seat))
    return state.text(seat) if mode == "ansi" else None
