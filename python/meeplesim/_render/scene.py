"""What a picture is drawn from. It is plain data, and holds only what its viewer may know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from meeplesim._base.text import ordinal


@dataclass(frozen=True)
class PackScene:
    """A pack, for a picture."""

    game: str
    name: str
    notice: str | None
    values: Mapping[str, Any]
    """The pack as its file has it, also by dotted keys."""
    facts: Any
    """The components as the engine has read them. The game's picture declares the type."""


@dataclass(frozen=True)
class Scene:
    """One seat's knowledge of a position."""

    pack: PackScene
    players: int
    viewer: int
    view: dict[str, Any]
    facts: Any
    """What follows from the view by the rules. The game's picture declares the type."""

    def seat(self, seat: int) -> str:
        """A seat in words, such as "1st seat (you)"."""
        name = f"{ordinal(seat)} seat"
        if seat == self.viewer and self.players > 1:
            return f"{name} (you)"
        return name

    @property
    def mover(self) -> str:
        """Who moves, in words."""
        seat = self.view["current_player"]
        return "the game is over" if seat is None else f"{self.seat(seat)} to move"
