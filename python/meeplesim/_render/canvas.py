"""A picture that grows downward, made of drawings. Lengths are in pixels."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from meeplesim._base.text import plain
from meeplesim._render.drawing import IN_BOLD, LINE_HEIGHT, PAPER, Drawing, Size, width_of, wrapped

T = TypeVar("T")

# A picture has two boards side by side, or on a phone one below the other.
WIDE = 820
NARROW = 412
# On a laptop, a second column of this width has what would lie below the fold.
SIDE = 496
MARGIN = 10
# The space between two items of a flow, and below a heading or a paragraph.
GAP = 8


class Piece(NamedTuple):
    """A drawing in its place."""

    x: float
    y: float
    size: Size
    svg: str
    name: str
    """What it is in the game, such as ``tile masonry``. It is empty for mere decoration."""

    def element(self) -> str:
        """A front end finds a named piece by its attributes, to mark it or to let it be clicked."""
        attributes = f'transform="translate({self.x:g} {self.y:g})"'
        if self.name:
            width, height = self.size
            attributes += f' data-piece="{html.escape(plain(self.name))}"'
            attributes += f' data-box="{self.x:g} {self.y:g} {width:g} {height:g}"'
        return f"<g {attributes}>{self.svg}</g>"


class Canvas:
    def __init__(self, width: int = WIDE, side: int = 0) -> None:
        self.width: float = width
        """That of the present column. It grows if an edited pack's board would not fit."""
        self._side = side
        # The size of the first column, once the second has begun.
        self._left: float = 0
        self._bottom: float = 0
        self.pieces: list[Piece] = []
        self.y: float = MARGIN
        """Where the next heading, paragraph or flow begins."""

    @property
    def inner_width(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def height(self) -> int:
        return round(max(self.y, self._bottom) + MARGIN)

    def next_column(self) -> None:
        """Go on beside what is drawn so far, if there is room for that."""
        if self._side:
            self._left, self._bottom = self.width, self.y
            self.width, self.y, self._side = self._side, MARGIN, 0

    def put(self, drawing: Drawing, x: float, y: float, name: str = "") -> None:
        self.pieces.append(Piece(self._left + x, y, drawing.size, drawing.svg, name))

    def heading(self, words: str, size: float = 14) -> None:
        self.y += GAP / 2
        self._lines(wrapped([words], IN_BOLD * self.inner_width, size), size, bold=True)

    def paragraph(self, words: str, size: float = 12) -> None:
        self._lines(wrapped([words], self.inner_width, size), size, bold=False)

    def _lines(self, lines: list[str], size: float, *, bold: bool) -> None:
        drawing = Drawing((self.inner_width, LINE_HEIGHT * size * len(lines)))
        drawing.block(0, 0, lines, size, bold=bold)
        self.put(drawing, MARGIN, self.y)
        self.y += drawing.size[1] + GAP

    def legend(self, meanings: dict[str, str]) -> None:
        """Icons by their names, each with its meaning."""
        size = (max(width_of(words, 10) for words in meanings.values()) + 22, 12)
        for (icon, words), x, y in self.flow(meanings.items(), size):
            drawing = Drawing(size)
            drawing.icon(icon, 8, 7, 15)
            drawing.text(19, 11, words, 10)
            self.put(drawing, x, y)

    def flow(self, items: Iterable[T], size: Size) -> Iterator[tuple[T, float, float]]:
        """Give each item with the top left corner of its place, left to right and row by row."""
        self.width = max(self.width, size[0] + 2 * MARGIN)
        across = size[0] + GAP
        down = size[1] + GAP
        columns = int((self.inner_width + GAP) // across)
        top = self.y
        for number, item in enumerate(items):
            row, column = divmod(number, columns)
            self.y = top + (row + 1) * down
            yield item, MARGIN + column * across, top + row * down

    def svg(self) -> str:
        width = self._left + self.width
        size = f'viewBox="0 0 {width:g} {self.height}" width="{width:g}"'
        style = f'font-family="sans-serif" style="max-width:100%;background:{PAPER}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
        return "\n".join([opening, *(piece.element() for piece in self.pieces), "</svg>"])
