"""An SVG that grows downward. All text is escaped here. Lengths are in pixels."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from meeplesim._base.text import plain, wrap

T = TypeVar("T")

WIDTH = 820
MARGIN = 10
# The space between two items of a flow, and below a heading or a paragraph.
GAP = 8

INK = "#1c1c1c"
FAINT = "#8a8a8a"
PAPER = "#ffffff"

# These are multiples of a font's size. A letter's width is a guess on the wide side.
LETTER_WIDTH = 0.6
LINE_HEIGHT = 1.2


class Canvas:
    """Shapes in the order in which they are drawn."""

    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.y: float = MARGIN
        """Where the next heading, paragraph or flow begins."""

    def rect(
        self,
        x: float,
        y: float,
        size: tuple[float, float],
        fill: str,
        edge: str = FAINT,
        round: float = 0,
    ) -> None:
        """A rectangle from its top left corner. ``round`` is the radius of its corners."""
        width, height = size
        box = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{round:g}"'
        self.shapes.append(f'<rect {box} fill="{fill}" stroke="{edge}"/>')

    def line(
        self, points: Sequence[tuple[float, float]], colour: str, width: float, dash: str = "none"
    ) -> None:
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        style = f'stroke="{colour}" stroke-width="{width:g}" stroke-dasharray="{dash}"'
        self.shapes.append(f'<polyline points="{path}" fill="none" {style}/>')

    def disc(
        self, x: float, y: float, radius: float, fill: str, label: str = "", ink: str = PAPER
    ) -> None:
        """A circle around its centre, with a letter or two in it."""
        self.shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>')
        if label:
            baseline = y + 0.45 * radius
            self.text(x, baseline, label, 1.25 * radius, "middle", ink, bold=True)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 12,
        anchor: str = "start",
        colour: str = INK,
        *,
        bold: bool = False,
    ) -> None:
        """One line of text, whose baseline is at ``y``."""
        style = f'font-size="{size:g}" text-anchor="{anchor}" fill="{colour}"'
        if bold:
            style += ' font-weight="bold"'
        self.shapes.append(f'<text x="{x:g}" y="{y:g}" {style}>{html.escape(plain(words))}</text>')

    def block(
        self, x: float, y: float, lines: Iterable[str], size: float = 10, *, bold: bool = False
    ) -> float:
        """Write lines below ``y``, and return where they end."""
        for line in lines:
            y += LINE_HEIGHT * size
            self.text(x, y, line, size, bold=bold)
        return y

    def heading(self, words: str, size: float = 14) -> None:
        # Bold letters are wider, so their lines are shorter.
        lines = wrapped([words], WIDTH - 60, size)
        self.y = self.block(MARGIN, self.y + GAP / 2, lines, size, bold=True) + GAP

    def paragraph(self, words: str, size: float = 12) -> None:
        self.y = self.block(MARGIN, self.y, wrapped([words], WIDTH, size), size) + GAP

    def flow(
        self, items: Iterable[T], size: tuple[float, float]
    ) -> Iterator[tuple[T, float, float]]:
        """Give each item with the top left corner of its place, left to right and row by row."""
        across = size[0] + GAP
        down = size[1] + GAP
        columns = max(1, int((WIDTH - 2 * MARGIN + GAP) // across))
        top = self.y
        for number, item in enumerate(items):
            row, column = divmod(number, columns)
            self.y = top + (row + 1) * down
            yield item, MARGIN + column * across, top + row * down

    @property
    def height(self) -> int:
        return round(self.y + MARGIN)

    def svg(self) -> str:
        size = f'viewBox="0 0 {WIDTH} {self.height}" width="{WIDTH}"'
        style = f'font-family="sans-serif" style="max-width:100%;background:{PAPER}"'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>'
        return "\n".join([opening, *self.shapes, "</svg>"])


def wrapped(lines: Iterable[str], width: float, size: float = 10) -> list[str]:
    """Break lines so that they fit a width at this size of font."""
    letters = max(4, int(width / (LETTER_WIDTH * size)))
    return [part for line in lines for part in wrap(line, letters)]
