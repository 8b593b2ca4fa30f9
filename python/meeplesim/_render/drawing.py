"""Shapes as SVG, around an origin of their own. All text is escaped here. Lengths are in pixels."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from meeplesim._base.text import plain, wrap
from meeplesim._render.icons import ICON_SIZE, ICONS

INK = "#1c1c1c"
FAINT = "#8a8a8a"
PAPER = "#ffffff"
SEAT_COLOURS = ("#0072b2", "#c44e00", "#00805e", "#8f4f9f")

# These are multiples of a font's size. A letter's width is a guess on the wide side.
LETTER_WIDTH = 0.58
LINE_HEIGHT = 1.2
# A line has room for this share of its letters if they are bold.
IN_BOLD = 0.88

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[float, float]

# The page of a game draws nearly the same picture for every turn. Never change what this returns.
reused = lru_cache(maxsize=1024)
_wrap = reused(wrap)


class Label(NamedTuple):
    """One line of text in a drawing."""

    x: float
    y: float
    words: str
    size: float
    anchor: str
    colour: str
    bold: bool


class Drawing:
    """One thing in a picture, such as a tile. A later shape lies on top of an earlier."""

    def __init__(self, size: Size, title: str = "") -> None:
        """A browser shows the ``title`` where the pointer rests on the drawing."""
        self.size = size
        self._shapes = [f"<title>{_escaped(title)}</title>"] if title else []
        self.labels: list[Label] = []
        """Its text once more, for an output that sets text itself."""

    @property
    def svg(self) -> str:
        return "".join(self._shapes)

    @property
    def svg_without_text(self) -> str:
        return "".join(it for it in self._shapes if not it.startswith(("<text ", "<title>")))

    def rect(
        self, x: float, y: float, size: Size, fill: str, edge: str = FAINT, round: float = 0
    ) -> None:
        """A rectangle from its top left corner. ``round`` is the radius of its corners."""
        width, height = size
        box = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{round:g}"'
        self._shapes.append(f'<rect {box} fill="{fill}" stroke="{edge}"/>')

    def line(self, points: Sequence[Point], colour: str, width: float, dash: str = "none") -> None:
        style = f'stroke="{colour}" stroke-width="{width:g}" stroke-dasharray="{dash}"'
        self._shapes.append(f'<polyline points="{_listed(points)}" fill="none" {style}/>')

    def area(self, points: Sequence[Point], fill: str) -> None:
        self._shapes.append(f'<polygon points="{_listed(points)}" fill="{fill}"/>')

    def disc(
        self, x: float, y: float, radius: float, fill: str, label: str = "", ink: str = PAPER
    ) -> None:
        """A circle around its centre, with a letter or two in it."""
        self._shapes.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>')
        if label:
            size = radius * min(1.25, 3 / len(label))
            self.text(x, y + 0.36 * size, label, size, "middle", ink, bold=True)

    def icon(self, name: str, x: float, y: float, size: float = 16) -> None:
        """One of ``ICONS``, around its centre."""
        place = f"translate({x - size / 2:g} {y - size / 2:g}) scale({size / ICON_SIZE:g})"
        self._shapes.append(f'<g transform="{place}">{ICONS[name]}</g>')

    def include(self, other: Drawing, x: float, y: float) -> None:
        """Another drawing, from its top left corner."""
        self._shapes.append(f'<g transform="translate({x:g} {y:g})">{other.svg_without_text}</g>')
        for it in other.labels:
            self.text(x + it.x, y + it.y, it.words, it.size, it.anchor, it.colour, bold=it.bold)

    def counts(self, x: float, y: float, amounts: Mapping[str, object], size: float = 16) -> float:
        """Each amount before its icon, in a row whose middle is at ``y``. It returns its end."""
        font = 0.75 * size
        for name, amount in amounts.items():
            x += width_of(str(amount), font) + 1
            self.text(x, y + 0.36 * font, str(amount), font, "end", bold=True)
            self.icon(name, x + 1 + size / 2, y, size)
            x += size + 0.45 * size
        return x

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
        self._shapes.append(f'<text x="{x:g}" y="{y:g}" {style}>{_escaped(words)}</text>')
        self.labels.append(Label(x, y, words, size, anchor, colour, bold))

    def block(
        self, x: float, y: float, lines: Iterable[str], size: float = 10, *, bold: bool = False
    ) -> float:
        """Write lines below ``y``, and return where they end."""
        for line in lines:
            y += LINE_HEIGHT * size
            self.text(x, y, line, size, bold=bold)
        return y


@reused
def _escaped(words: str) -> str:
    return html.escape(plain(words))


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def width_of(words: str, size: float) -> float:
    return len(words) * LETTER_WIDTH * size


def wrapped(lines: Iterable[str], width: float, size: float = 10, most: int = 99) -> list[str]:
    """Break lines so that they fit a width at this size of font. Beyond ``most`` they are cut."""
    letters = max(4, int(width / (LETTER_WIDTH * size)))
    parts = [part for line in lines for part in _wrap(line, letters)]
    return parts if len(parts) <= most else [*parts[: most - 1], f"{parts[most - 1][:-1]}…"]
