"""Carpe Diem's tiles and boards, as text and shapes. Letters repeat what each colour says."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from meeplesim._render.canvas import INK, Canvas
from meeplesim._render.scene import PackScene
from meeplesim._render.words import cell_name, picture_rows

SIZE = 52
GRASS, SOIL = "#e3efd5", "#f6f3ee"
FEATURES = {
    "villa": ("Vi", "#f0a58f"),
    "vineyard": ("vy", "#cfb0e3"),
    "pond": ("po", "#8fcaf0"),
    "farm": ("fa", "#e0c08a"),
    "garden": ("ga", "#7fcf9f"),
    "merchant": ("Me", "#f5e25f"),
    "baker": ("Ba", "#f5b85f"),
    "administrator": ("Ad", "#bdbdbd"),
    "craftsman": ("Cr", "#9fdcd8"),
}
LEGEND = (
    ", ".join(f"{code} {kind}" for kind, (code, _) in FEATURES.items()) + "; a number is chimneys"
)
COMPASS = ("north", "east", "south", "west")
OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True)
class Face:
    # Clockwise from the north. Equal words are one feature, and "" is grass.
    words: tuple[str, ...]
    building: str
    chimneys: int

    def look(self, side: int) -> tuple[str, str]:
        return FEATURES.get(self.words[side].rstrip("0123456789"), ("", GRASS))


def face(pack: PackScene, id: str, facing: str = "north") -> Face:
    tile = pack.values["light_tiles"].get(id) or pack.values["dark_tiles"][id]
    words = re.findall(r"[^\s,]+", tile.get("sides", ". . . .").lower())
    words = [word if word.rstrip("0123456789") in FEATURES else "" for word in words]
    turn, chimneys = 4 - COMPASS.index(facing), tile.get("chimneys", 0)
    total = sum(chimneys) if isinstance(chimneys, list) else chimneys
    return Face((*words[turn:], *words[:turn]), tile.get("building", "").lower(), int(total))


def short(tile: Face) -> str:
    """Clockwise from the north, in one word."""
    sides = "/".join(tile.look(side)[0] or "." for side in range(4))
    return tile.building or sides + f"+{tile.chimneys}" * bool(tile.chimneys)


def _lines(tile: Face) -> list[str]:
    if tile.building:
        return [
            ".....",
            {"market": "mrket", "bakery": "bkery"}.get(tile.building, "fount"),
            ".....",
        ]
    north, east, south, west = (tile.look(side)[0] or ".." for side in range(4))
    return [f".{north}..", f"{west}{tile.chimneys or '.'}{east}", f".{south}.."]


def board_text(pack: PackScene, board: str, district: Mapping[str, Any]) -> list[str]:
    rows = picture_rows(pack.values["boards"][board]["rows"])
    lines = ["   " + " ".join(f"  {letter}  " for letter in "abcdef"[: len(rows[0])])]
    for r, row in enumerate(rows):
        cells = []
        for c, sign in enumerate(row):
            placed = district.get(cell_name(r, c))
            empty = ["     ", {"S": "start", "*": "  *  "}.get(sign, "  -  "), "     "]
            cells.append(_lines(face(pack, placed["tile"], placed["facing"])) if placed else empty)
        for line in range(3):
            lines.append(
                f"{r + 1 if line == 1 else ' '}  " + " ".join(cell[line] for cell in cells)
            )
    return lines


def draw_tile(canvas: Canvas, tile: Face, x: float, y: float) -> None:
    half = SIZE / 2
    canvas.rect(x, y, (SIZE, SIZE), GRASS)
    x, y = x + half, y + half
    if tile.building:
        canvas.rect(x - 23, y - 14, (46, 28), "#ffffff", INK, 6)
        canvas.text(x, y + 3, tile.building, 9.5, "middle")
    for word in dict.fromkeys(filter(None, tile.words)):
        sides = [side for side in range(4) if tile.words[side] == word]
        (code, colour), joined = tile.look(sides[0]), len(sides) > 1
        for dx, dy in (OUTWARD[side] for side in sides):
            inner = -9 if joined else 10
            canvas.line(
                [(x + dx * inner, y + dy * inner), (x + dx * half, y + dy * half)], colour, 18
            )
        dx, dy = OUTWARD[sides[0]]
        canvas.text(x + 17.5 * dx, y + 18 * dy + 3.5, code, 10, "middle", bold=True)
    if tile.chimneys:
        canvas.disc(x, y, 7, INK, str(tile.chimneys))


def draw_board(
    canvas: Canvas,
    pack: PackScene,
    board: str,
    district: Mapping[str, Any],
    left: float,
    top: float,
) -> None:
    for r, row in enumerate(picture_rows(pack.values["boards"][board]["rows"])):
        for c, sign in enumerate(row):
            x, y, name = left + SIZE * c, top + SIZE * r, cell_name(r, c)
            if placed := district.get(name):
                draw_tile(canvas, face(pack, placed["tile"], placed["facing"]), x, y)
                continue
            canvas.rect(x, y, (SIZE, SIZE), SOIL, "#cfcac4")
            canvas.text(x + 3, y + 11, name, 9, colour="#666666")
            if sign == "*":
                canvas.rect(x + 16, y + 22, (20, 9), "#a03a2a", "none", 4)
            elif sign == "S":
                canvas.text(x + SIZE / 2, y + 32, "start", 11, "middle", bold=True)
