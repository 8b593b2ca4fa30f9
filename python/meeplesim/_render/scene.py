"""What a picture is drawn from. It is plain data, and holds only what its viewer may know."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from meeplesim._base.text import as_name, listed, ordinal


@dataclass(frozen=True, eq=False)
class PackScene:
    """A pack, for a picture. It equals only itself, so that it can be the key of a cache."""

    game: str
    name: str
    notice: str | None
    values: Mapping[str, Any]
    """The pack as its file has it, also by dotted keys."""
    facts: Any
    """The components as the engine has read them. The game's picture declares the type."""

    def name_of(self, key: str) -> str:
        """The pack's own name for an entry, or else its id as a name."""
        return str(self.values.get(f"{key}.name") or as_name(key.rpartition(".")[2]))


@dataclass(frozen=True)
class Scene:
    """One seat's knowledge of a position, or all of it."""

    pack: PackScene
    players: int
    viewer: int | None
    """It is None if everything is shown."""
    view: dict[str, Any]
    facts: Any
    """What follows from the view by the rules. The game's picture declares the type."""
    scores: list[int] | None = None
    """The true scores, if everything is shown or the game is over."""
    win_shares: list[float] | None = None
    """It is None until the game is over."""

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
        if seat is not None:
            return f"{self.seat(seat)} to move"
        return f"the game is over. {verdict_of(self.win_shares or [])}".removesuffix(".")


def verdict_of(win_shares: Sequence[float]) -> str:
    """A sentence on who has won."""
    winners = [ordinal(seat) for seat, share in enumerate(win_shares) if share]
    if len(win_shares) == 1:
        return "The goal is met." if winners else "The goal is missed."
    if len(winners) == 1:
        return f"The {winners[0]} seat wins."
    return f"The {listed(winners)} seats draw."
