"""One player's cave as shapes. Lengths are in pixels."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from meeplesim._render.canvas import Canvas
from meeplesim._render.drawing import IN_BOLD, INK, PAPER, Drawing, Size, reused, wrapped
from meeplesim._render.games.cave_vs_cave import cards, common, sentences
from meeplesim._render.games.cave_vs_cave.facts import Board, CaveCell, PackFacts, Place
from meeplesim._render.scene import PackScene

ROCK = "#6b6560"
FLOOR = "#f6f3ee"
CELL_EDGE = "#cfcac4"
CELL_NAME = "#555555"

CELL = (128, 88)
WALL = 6
# The place of a wall is so thick, to be clicked on.
WALL_TARGET = 22
# A cave is moved in by this much, so that its outer wall stays within the margin.
INSET = 4
# The additional cavern lies below the cave, this part of a row apart.
CAVERN_GAP = 0.2
# For each side, clockwise from the north: its name, and the step to the neighbour there.
SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def size_of(cells: list[CaveCell], board: Board) -> Size:
    has_cavern = any(cell["place"] is None for cell in cells)
    rows = board["rows"] + (1 + CAVERN_GAP if has_cavern else 0)
    columns = board["columns"] - _first_column(cells)
    return CELL[0] * columns + 2 * INSET, CELL[1] * rows + 2 * INSET


def _first_column(cells: list[CaveCell]) -> int:
    """Cells that are yet to arrive leave no gap on the left."""
    return min(cell["place"]["column"] for cell in cells if cell["place"])


@dataclass(frozen=True)
class Cave:
    pack: PackScene
    cells: list[CaveCell]
    seat: int
    buried: Mapping[str, str]
    """The room in each undug cell, if the picture shows everything."""

    def draw(self, canvas: Canvas, left: float, top: float) -> None:
        facts: PackFacts = self.pack.facts
        corners = []
        for cell in self.cells:
            place = cell["place"]
            row = facts["board"]["rows"] + CAVERN_GAP if place is None else place["row"]
            column = 0 if place is None else place["column"] - _first_column(self.cells)
            corners.append((left + INSET + CELL[0] * column, top + INSET + CELL[1] * row))
            canvas.put(self._cell(cell), *corners[-1], f"cell {self.seat} {cell['name']}")
        # The walls come last, so that no cell covers half of its neighbour's.
        for cell, corner in zip(self.cells, corners, strict=True):
            self._draw_walls(canvas, cell, *corner)

    def _cell(self, cell: CaveCell) -> Drawing:
        if cell["room"] is not None:
            return _room(self.pack, cell["room"], cell["name"])
        drawing = Drawing(CELL)
        drawing.rect(0, 0, CELL, ROCK if cell["face_down"] else FLOOR, CELL_EDGE)
        drawing.text(8, 17, cell["name"], 11, colour=PAPER if cell["face_down"] else CELL_NAME)
        if bonus := cell["bonus"]:
            drawing.rect(8, 58, (min(10 + 30 * len(bonus), CELL[0] - 16), 22), FLOOR, round=6)
            drawing.counts(13, 69, common.by_icon(self.pack, bonus))
        if (room := self.buried.get(cell["name"])) in self.pack.facts["rooms"]:
            lines = wrapped([sentences.room_name(self.pack, str(room))], CELL[0] - 14, most=2)
            for number, line in enumerate(lines):
                drawing.text(8, 34 + 12 * number, line, 10, colour="#e6e2dd")
        return drawing

    def _draw_walls(self, canvas: Canvas, cell: CaveCell, x: float, y: float) -> None:
        """Wherever a wall could stand there is a named piece, which is empty until one does."""
        width, height = CELL
        for has_wall, (side, (dx, dy)) in zip(cell["walls"], SIDES.items(), strict=True):
            neighbour = self._neighbour(cell["place"], dx, dy)
            # A wall between two cells is drawn with the left or upper one.
            if neighbour is not None and dx + dy < 0:
                continue
            length = width if dy else height
            size = (length, WALL_TARGET) if dy else (WALL_TARGET, length)
            drawing = Drawing(size)
            if has_wall:
                middle = WALL_TARGET / 2
                ends = [(-WALL / 2, middle), (length + WALL / 2, middle)]
                drawing.line(ends if dy else [(b, a) for a, b in ends], INK, WALL)
            name = ""
            if neighbour is not None or cell["place"] is None:
                name = f"wall {self.seat} {cell['name']}-{neighbour or side}"
            centre = x + width * (1 + dx) / 2, y + height * (1 + dy) / 2
            canvas.put(drawing, centre[0] - size[0] / 2, centre[1] - size[1] / 2, name)

    def _neighbour(self, place: Place | None, dx: int, dy: int) -> str | None:
        if place is None:
            return None
        beside = Place(row=place["row"] + dy, column=place["column"] + dx)
        return next((cell["name"] for cell in self.cells if cell["place"] == beside), None)


@reused
def _room(pack: PackScene, id: str, cell: str) -> Drawing:
    room = pack.facts["rooms"][id]
    name = sentences.room_name(pack, id)
    does = sentences.room_use(pack, room)
    drawing = Drawing(CELL, f"{name} on {cell}. {does}")
    drawing.rect(0, 0, CELL, cards.colour_of(room), CELL_EDGE)
    drawing.disc(CELL[0] - 15, 15, 9, INK, str(room["points"]))
    heading = wrapped([name], IN_BOLD * (CELL[0] - 33), most=2)
    below = drawing.block(7, 4, heading, bold=True)
    words = wrapped([does], CELL[0] - 4, 9.5, most=7 - len(heading) - (len(heading) == 1))
    drawing.block(7, max(below, 22), words, 9.5)
    return drawing
