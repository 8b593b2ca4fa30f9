"""Carpe Diem's tiles, cells and scoring cards as drawings. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Mapping

from meeplesim._base.checks import normalize
from meeplesim._render.canvas import Canvas
from meeplesim._render.drawing import (
    IN_BOLD,
    INK,
    LETTER_WIDTH,
    LINE_HEIGHT,
    PAPER,
    Drawing,
    Point,
    Size,
    reused,
    wrapped,
)
from meeplesim._render.games.carpe_diem import sentences
from meeplesim._render.games.carpe_diem.facts import (
    Board,
    BoardCell,
    Face,
    Feature,
    Kind,
    pack_facts,
)
from meeplesim._render.scene import PackScene

# A tile is this many pixels square.
SIZE = 52
MIDDLE = SIZE / 2

GRASS = "#e3efd5"
SOIL = "#f6f3ee"
SOIL_EDGE = "#cfcac4"
BLOCKED = "#8795a1"
CELL_NAME = "#666666"
RED_CARD = "#f7d4cc"
GREEN_CARD = "#d3ebd0"
COLOURS = {
    "villa": "#f0a58f",
    "vineyard": "#d6bbe8",
    "pond": "#a5d5f5",
    "farm": "#d4b078",
    "garden": "#8fd6aa",
    "merchant": "#f5e25f",
    "baker": "#f5b85f",
    "administrator": "#b4b4bc",
    "craftsman": "#8fd8d3",
}
# The ground of each building that a pack adds.
NEW_BUILDING_COLOURS = ("#e9dcf7", "#fbdce9", "#cdecec")
_LEGEND = {
    "villa": "villa",
    "vineyard": "vineyard, grapes",
    "pond": "pond, fish",
    "farm": "farm, chickens",
    "garden": "garden, herbs",
    **{name: name for name in ("merchant", "baker", "administrator", "craftsman")},
    **{name: name for name in ("market", "bakery", "fountain", "coins", "bread", "chimneys")},
    "landscapes": "any landscape",
    "dwellings": "any dwelling",
    "steps": "track, banderole",
    "stored": "stored tiles",
    "points": "VP",
}

# For each side: the step in x and y that leads out of a tile.
OUTWARD = ((0, -1), (1, 0), (0, 1), (-1, 0))
# These outlines are for the north side, from the tile's middle. One ends, and one goes on.
_END = [(-20, -26), (20, -26), (15, -13), (8, -6), (-8, -6), (-15, -13)]
_THROUGH = [(-20, -26), (20, -26), (13, -13), (13, 8), (8, 13), (-8, 13), (-13, 8), (-13, -13)]
# A card narrower than this has only its symbols.
MIN_WIDTH_FOR_WORDS = 100
# A card in words has large letters if it has fewer than so many for so much width.
MAX_LARGE_LETTERS = 100
LARGE_CARD = 190
# A name in the legend is cut to so many letters.
MAX_LEGEND = 24


def icon_of(kind: Kind) -> str:
    return kind["id"] if kind["new_building"] is None else f"new building {kind['new_building']}"


def legend(pack: PackScene) -> dict[str, str]:
    """The meaning of each icon."""
    kinds = pack_facts(pack)["features"].values()
    new = {icon_of(it): it["name"][:MAX_LEGEND] for it in kinds if it["new_building"] is not None}
    return _LEGEND | new


def tile(face: Face) -> Drawing:
    drawing = Drawing((SIZE, SIZE), sentences.tile_text(face))
    drawing.rect(0, 0, drawing.size, GRASS, "none")
    if face["building"]:
        _draw_building(drawing, face["building"])
    # What ends on this tile lies on top of what runs through it.
    features = sorted(face["features"], key=lambda feature: -len(feature["sides"]))
    for feature in features:
        outline = _THROUGH if len(feature["sides"]) > 1 else _END
        for side in feature["sides"]:
            drawing.area([_turned(point, side) for point in outline], COLOURS[feature["kind"]])
    for feature in features:
        drawing.icon(feature["kind"], *_place_of_symbol(feature, features), 16)
    if face["chimneys"]:
        villas = [feature for feature in features if feature["kind"] == "villa"]
        x, y = _place_of_symbol(villas[0], features) if len(villas) == 1 else (MIDDLE, MIDDLE)
        across = 12 if x < MIDDLE + 10 else -12
        drawing.disc(x + across, y, 6.5, INK, str(face["chimneys"]))
    if face["terms"]:
        drawing.disc(SIZE - 7, 7, 5.5, INK, "!")
    drawing.rect(0, 0, drawing.size, "none")
    return drawing


def _draw_building(drawing: Drawing, building: Kind) -> None:
    if building["new_building"] is None:
        drawing.icon(icon_of(building), MIDDLE, MIDDLE, 32)
        return
    ground = NEW_BUILDING_COLOURS[building["new_building"]]
    drawing.rect(3, 3, (SIZE - 6, SIZE - 6), ground, "none", round=5)
    # The font shrinks so that no word is broken.
    longest_word = max(map(len, building["name"].split()), default=1)
    font = max(5, min(9, int((SIZE - 2) / (LETTER_WIDTH * longest_word))))
    lines = wrapped([building["name"]], SIZE - 2, font, most=2)
    # A second line takes its room from the icon.
    extra = font * (len(lines) - 1)
    drawing.icon(icon_of(building), MIDDLE, MIDDLE - 5 - extra / 2, 28 - extra)
    for number, line in enumerate(lines):
        drawing.text(MIDDLE, SIZE - 6 - extra + font * number, line, font, "middle")


def _turned(point: Point, side: int) -> Point:
    x, y = point
    for _ in range(side):
        x, y = -y, x
    return MIDDLE + x, MIDDLE + y


def _place_of_symbol(feature: Feature, all_features: list[Feature]) -> Point:
    running_through = [each for each in all_features if len(each["sides"]) > 1]
    if running_through == [feature]:
        return MIDDLE, MIDDLE
    return _turned((0, -16.5), feature["sides"][0])


def empty_place(words: str = "") -> Drawing:
    drawing = Drawing((SIZE, SIZE), words)
    drawing.rect(0, 0, drawing.size, SOIL, SOIL_EDGE)
    return drawing


def _blocked_cell() -> Drawing:
    drawing = Drawing((SIZE, SIZE), "No tile can go here. Its sides count as grass.")
    drawing.rect(0, 0, drawing.size, BLOCKED, SOIL_EDGE)
    for corner in (8, SIZE - 8):
        drawing.line([(corner, 8), (SIZE - corner, SIZE - 8)], SOIL_EDGE, 1)
    return drawing


def empty_cell(cell: BoardCell) -> Drawing:
    if cell["is_blocked"]:
        return _blocked_cell()
    drawing = empty_place(f"Covering it gives {cell['bonus']}." if cell["bonus"] else "")
    if cell["bonus"]:
        drawing.disc(SIZE - 9, 9, 6.5, INK, "+")
    drawing.text(3, 11, cell["name"], 9, colour=CELL_NAME)
    if cell["is_banderole"]:
        drawing.icon("steps", MIDDLE + 2, MIDDLE + 3, 18)
    elif cell["is_shovel"]:
        drawing.text(MIDDLE, 32, "start", 11, "middle", bold=True)
    return drawing


def draw_board(
    canvas: Canvas, board: Board, district: Mapping[str, Face], corner: Point, seat: int | None
) -> None:
    """The cells of a board that no seat has get no names."""
    for row, cells in enumerate(board):
        for column, cell in enumerate(cells):
            face = district.get(cell["name"])
            name = "" if seat is None else f"cell {seat} {cell['name']}"
            x, y = corner[0] + SIZE * column, corner[1] + SIZE * row
            canvas.put(empty_cell(cell) if face is None else tile(face), x, y, name)


@reused
def card(pack: PackScene, id: str, label: str, size: Size) -> Drawing:
    """What one set asks for stands above what it gives."""
    values = pack.values["cards"][id]
    facts = pack_facts(pack)["cards"][id]
    verb = "pay" if facts["is_red"] else "own"
    width, height = size
    drawing = Drawing(size, facts["rule"])
    drawing.rect(0, 0, size, RED_CARD if verb == "pay" else GREEN_CARD, round=5)
    has_words = width >= MIN_WIDTH_FOR_WORDS
    own_words = "" if facts["is_plain"] else facts["short"]
    heading = wrapped([label], IN_BOLD * (width - 10), most=2)
    y = drawing.block(8, 3, heading, bold=True)
    if not (has_words or own_words):
        y = drawing.block(8, y, [verb])
    if own_words:
        # Symbols can say only what a printed card can.
        font = 12 if len(own_words) < MAX_LARGE_LETTERS * width / LARGE_CARD else 10
        lines = max(1, int((height - y - 4) // (LINE_HEIGHT * font)))
        drawing.block(8, y, wrapped([own_words], width - 8, font, most=lines), font)
        return drawing

    y = _draw_amounts(drawing, values[verb], y)
    drawing.line([(8, y + 2), (width - 8, y + 2)], PAPER, 2)
    y = _draw_amounts(drawing, values["reward"], y + 3)
    if has_words:
        lines = max(1, int((height - y - 4) // 12))
        drawing.block(8, y, wrapped([facts["short"]], width - 8, most=lines))
    return drawing


def _draw_amounts(drawing: Drawing, amounts: Mapping[str, int], top: float) -> float:
    """It takes as many rows as it needs, and returns where they end."""
    pairs = [(normalize(name), amount) for name, amount in amounts.items() if amount]
    a_row = max(1, int((drawing.size[0] - 10) // 34))
    for first in range(0, max(len(pairs), 1), a_row):
        drawing.counts(8, top + 11, dict(pairs[first : first + a_row]), 17)
        top += 20
    return top
