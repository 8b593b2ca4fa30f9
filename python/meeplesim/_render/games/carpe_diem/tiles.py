"""Carpe Diem's tiles and boards, as text and as shapes. Letters repeat what each colour says."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from meeplesim._render.canvas import INK, PAPER, Canvas
from meeplesim._render.games.carpe_diem.facts import SIDES, Board, Cell, Face, Feature

# A tile is this many pixels square.
SIZE = 52

GRASS = "#e3efd5"
SOIL = "#f6f3ee"
SOIL_EDGE = "#cfcac4"
BANDEROLE = "#a03a2a"
CELL_NAME = "#666666"

# For each side: the step in x and y that leads out of a tile.
OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Style(NamedTuple):
    """How a kind of feature is shown."""

    code: str
    colour: str


STYLES = {
    "villa": Style("Vi", "#f0a58f"),
    "vineyard": Style("vy", "#cfb0e3"),
    "pond": Style("po", "#8fcaf0"),
    "farm": Style("fa", "#e0c08a"),
    "garden": Style("ga", "#7fcf9f"),
    "merchant": Style("Me", "#f5e25f"),
    "baker": Style("Ba", "#f5b85f"),
    "administrator": Style("Ad", "#bdbdbd"),
    "craftsman": Style("Cr", "#9fdcd8"),
}
_CODES = ", ".join(f"{style.code} {kind}" for kind, style in STYLES.items())
LEGEND = f"{_CODES}; a number is chimneys"

# In text, a cell is three lines of five letters.
_BUILDING_WORDS = {"market": "mrket", "bakery": "bkery", "fountain": "fount"}


def short(face: Face) -> str:
    """A tile in one word, such as "Vi/./po/.+1": its sides from the north, and its chimneys."""
    if face["building"]:
        return face["building"]
    sides = "/".join(_side_codes(face, grass="."))
    return f"{sides}+{face['chimneys']}" if face["chimneys"] else sides


def _side_codes(face: Face, grass: str) -> list[str]:
    codes = [grass for _ in SIDES]
    for feature in face["features"]:
        for side in feature["sides"]:
            codes[side] = STYLES[feature["kind"]].code
    return codes


def board_text(board: Board, district: Mapping[str, Face]) -> list[str]:
    """A board with the tiles on it, under the letters of its columns."""
    letters = "abcdef"[: len(board[0])]
    lines = ["   " + " ".join(f"  {letter}  " for letter in letters)]
    for number, row in enumerate(board, 1):
        cells = [_cell_text(cell, district.get(cell["name"])) for cell in row]
        top, middle, bottom = (" ".join(parts) for parts in zip(*cells, strict=True))
        lines += [f"   {top}", f"{number}  {middle}", f"   {bottom}"]
    return lines


def _cell_text(cell: Cell, face: Face | None) -> list[str]:
    if face is None:
        return ["     ", _empty_cell_word(cell), "     "]
    if face["building"]:
        return [".....", _BUILDING_WORDS[face["building"]], "....."]
    north, east, south, west = _side_codes(face, grass="..")
    centre = face["chimneys"] or "."
    return [f".{north}..", f"{west}{centre}{east}", f".{south}.."]


def _empty_cell_word(cell: Cell) -> str:
    if cell["is_shovel"]:
        return "start"
    return "  *  " if cell["is_banderole"] else "  -  "


def draw_tile(canvas: Canvas, face: Face, left: float, top: float) -> None:
    canvas.rect(left, top, (SIZE, SIZE), GRASS)
    x = left + SIZE / 2
    y = top + SIZE / 2
    if face["building"]:
        canvas.rect(x - 23, y - 14, (46, 28), PAPER, INK, round=6)
        canvas.text(x, y + 3, face["building"], 9.5, "middle")
    for feature in face["features"]:
        _draw_feature(canvas, feature, x, y)
    if face["chimneys"]:
        canvas.disc(x, y, 7, INK, str(face["chimneys"]))


def _draw_feature(canvas: Canvas, feature: Feature, x: float, y: float) -> None:
    """Draw a band from the tile's centre at (x, y) out to each side of the feature."""
    style = STYLES[feature["kind"]]
    band_width = 18
    # Bands that belong together overlap at the centre. A band on its own stops short of it.
    inner = -band_width / 2 if len(feature["sides"]) > 1 else 10
    outer = SIZE / 2
    for side in feature["sides"]:
        dx, dy = OUTWARD[side]
        ends = [(x + dx * inner, y + dy * inner), (x + dx * outer, y + dy * outer)]
        canvas.line(ends, style.colour, band_width)
    dx, dy = OUTWARD[feature["sides"][0]]
    canvas.text(x + 17.5 * dx, y + 18 * dy + 3.5, style.code, 10, "middle", bold=True)


def draw_board(
    canvas: Canvas, board: Board, district: Mapping[str, Face], left: float, top: float
) -> None:
    for row, cells in enumerate(board):
        for column, cell in enumerate(cells):
            x = left + SIZE * column
            y = top + SIZE * row
            if cell["name"] in district:
                draw_tile(canvas, district[cell["name"]], x, y)
            else:
                _draw_empty_cell(canvas, cell, x, y)


def _draw_empty_cell(canvas: Canvas, cell: Cell, x: float, y: float) -> None:
    canvas.rect(x, y, (SIZE, SIZE), SOIL, SOIL_EDGE)
    canvas.text(x + 3, y + 11, cell["name"], 9, colour=CELL_NAME)
    if cell["is_banderole"]:
        canvas.rect(x + 16, y + 22, (20, 9), BANDEROLE, "none", round=4)
    elif cell["is_shovel"]:
        canvas.text(x + SIZE / 2, y + 32, "start", 11, "middle", bold=True)
