"""What a picture is drawn from, and words that all pictures share."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from meeplesim._text import ordinal

if TYPE_CHECKING:
    from meeplesim._state import State


class Sight:
    """One seat's view and observation: by default those of the player to move."""

    def __init__(self, state: State, player: SupportsIndex | None) -> None:
        player = (state.current_player or 0) if player is None else player
        self.view, self.pack = state.view(player), state.game.pack
        self.viewer, self.players = operator.index(player), state.game.players
        self._numbers = dict(
            zip(state.game.observation_names, state.observation(player), strict=True)
        )

    def number(self, seat: int, name: str) -> int:
        return int(self._numbers[f"p{(seat - self.viewer) % self.players}.{name}"])

    def seat(self, seat: int) -> str:
        return f"{ordinal(seat)} seat" + " (you)" * (seat == self.viewer and self.players > 1)

    @property
    def mover(self) -> str:
        seat = self.view["current_player"]
        return "the game is over" if seat is None else f"{self.seat(seat)} to move"


def _some(amount: int, name: str) -> str:
    """A pack's names are plurals, or have no plural."""
    single = name[:-3] + "y" if name.endswith("ies") else name.removesuffix("s")
    return f"{amount} {single if amount == 1 else name}"


def amounts(goods: Mapping[str, Any], *, zeros: bool = False) -> str:
    parts = (
        f"1 {name} for each turn" if isinstance(amount, str) else _some(amount, name)
        for name, amount in goods.items()
        if amount or zeros
    )
    return ", ".join(parts) or "nothing"


def title(id: str, component: Mapping[str, Any]) -> str:
    """With the id, since steps use that."""
    name = f' "{component["name"]}"' if "name" in component else ""
    count = f" x{component['count']}" if component.get("count", 1) != 1 else ""
    return id + name + count + " (disabled)" * (component.get("enabled") is False)


def picture_rows(rows: Sequence[str]) -> list[str]:
    return ["".join(row.split()).upper() for row in rows]


def cell_name(row: int, column: int) -> str:
    return f"{'abcdef'[column]}{row + 1}"


def side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    """Two blocks of lines in each row."""
    lines = []
    for first in range(0, len(blocks), 2):
        pair = blocks[first : first + 2]
        width = max(map(len, pair[0])) + 3
        for parts in itertools.zip_longest(*pair, fillvalue=""):
            lines.append("".join(part.ljust(width) for part in parts))
        lines.append("")
    return lines
