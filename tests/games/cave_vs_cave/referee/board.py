"""The shape of a cave: its cells, and the edges between them."""

from .position import CAVERN

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}  # clockwise


class Board:
    def __init__(self, rows):
        names = {
            (x, y): f"{'abcde'[x]}{y + 1}"
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark != "#"
        }
        marks = {cell: rows[y][x] for (x, y), cell in names.items()}
        self.cells = list(marks)
        (self.entrance,) = (cell for cell in marks if marks[cell] == "E")
        self.covered = [cell for cell in marks if marks[cell] in "?+"]
        self.bonus_cells = {cell for cell in marks if marks[cell] == "+"}

        # Each cell's four edges, clockwise; None is a natural wall.
        self.sides = {cell: [] for cell in marks}
        self.neighbours = {cell: {} for cell in marks}
        for (x, y), cell in names.items():
            for dx, dy in SIDES.values():
                other = names.get((x + dx, y + dy))
                edge = other and "-".join(sorted((cell, other)))
                self.sides[cell].append(edge)
                if other:
                    self.neighbours[cell][other] = edge
        self.inner_edges = sorted({edge for sides in self.sides.values() for edge in sides if edge})

    def edges(self, cavern):
        """Every edge that can hold a built wall, given the additional cavern's face."""
        if cavern is None:
            return self.inner_edges
        return self.inner_edges + [edge for edge in cavern_sides(cavern) if edge]

    def walls_around(self, cave, cell):
        sides = cavern_sides(cave.cavern) if cell == CAVERN else self.sides[cell]
        return tuple(edge is None or edge in cave.walls for edge in sides)

    def empty_cells(self, cave):
        cells = self.cells if cave.cavern is None else [*self.cells, CAVERN]
        filled = dict(cave.face_down | cave.rooms)
        return [cell for cell in cells if cell not in filled]

    def is_full(self, cave):
        furnished = dict(cave.rooms)
        return all(cell in furnished for cell in self.cells)


def cavern_sides(natural):
    return [None if i < natural else f"{CAVERN}-{side}" for i, side in enumerate(SIDES)]
