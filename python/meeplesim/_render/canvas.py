"""An SVG that grows downward. All text is escaped here."""

from __future__ import annotations

import html
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from meeplesim._text import plain, wrap

T = TypeVar("T")

WIDTH, MARGIN = 820, 10
INK, FAINT, PAPER = "#1c1c1c", "#8a8a8a", "#ffffff"
# A letter's width for each pixel of its size, on the wide side.
LETTER = 0.6


class Canvas:
    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.y: float = MARGIN

    def rect(
        self,
        x: float,
        y: float,
        size: tuple[float, float],
        fill: str,
        edge: str = FAINT,
        round: float = 0,
    ) -> None:
        box = f'x="{x:g}" y="{y:g}" width="{size[0]:g}" height="{size[1]:g}" rx="{round:g}"'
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
        self.shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>')
        if label:
            self.text(x, y + 0.45 * radius, label, 1.25 * radius, "middle", ink, bold=True)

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
        style = f'font-size="{size:g}" text-anchor="{anchor}" fill="{colour}"'
        style += ' font-weight="bold"' * bold
        self.shapes.append(f'<text x="{x:g}" y="{y:g}" {style}>{html.escape(plain(words))}</text>')

    def block(
        self, x: float, y: float, lines: Iterable[str], size: float = 10, *, bold: bool = False
    ) -> float:
        """Lines below ``y``. Returns where they end."""
        for line in lines:
            y += 1.2 * size
            self.text(x, y, line, size, bold=bold)
        return y

    def heading(self, words: str, size: float = 14) -> None:
        self.y = (
            self.block(MARGIN, self.y + 4, wrapped([words], WIDTH - 60, size), size, bold=True) + 8
        )

    def paragraph(self, words: str, size: float = 12) -> None:
        self.y = self.block(MARGIN, self.y, wrapped([words], WIDTH, size), size) + 8

    def flow(
        self, items: Iterable[T], size: tuple[float, float]
    ) -> Iterator[tuple[T, float, float]]:
        """A place for each item, left to right and row by row."""
        columns, top = max(1, int((WIDTH - 2 * MARGIN + 8) // (size[0] + 8))), self.y
        for number, item in enumerate(items):
            row, column = divmod(number, columns)
            self.y = top + (row + 1) * (size[1] + 8)
            yield item, MARGIN + column * (size[0] + 8), top + row * (size[1] + 8)

    @property
    def height(self) -> int:
        return round(self.y + MARGIN)

    def svg(self) -> str:
        size = f'viewBox="0 0 {WIDTH} {self.height}" width="{WIDTH}"'
        style = f'font-family="sans-serif" style="max-width:100%;background:{PAPER}"'
        return "\n".join(
            [f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *self.shapes, "</svg>"]
        )


def wrapped(lines: Iterable[str], width: float, size: float = 10) -> list[str]:
    letters = max(4, int(width / (LETTER * size)))
    return [part for line in lines for part in wrap(line, letters)]
