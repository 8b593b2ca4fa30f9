"""The chart of each seat's expected final score over a game. Lengths are in pixels."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

from meeplesim._base.text import ordinal
from meeplesim._render.drawing import FAINT, INK, SEAT_COLOURS, Drawing, Point

SIZE = (400, 170)
LEFT, RIGHT, TOP, BOTTOM = 34, 366, 10, 146
GRID = "#e4e4e4"
# The seats' lines differ in their dashes as well as their colours.
DASHES = ("none", "6 2", "2 2", "8 2 2 2")
# The scale spans at least so many victory points, so that noise does not look like drama.
MIN_SPAN = 10
LABEL_HEIGHT = 11
MOST_TICKS = 5


def x_of(turn: int, turns: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * turn / max(1, turns), 1)


def draw(forecasts: Sequence[Sequence[float]], mistakes: Collection[tuple[int, int]]) -> Drawing:
    """``forecasts`` has a row for the start and for each turn. A mistake is a turn and a seat."""
    turns = len(forecasts) - 1
    least = min(map(min, forecasts))
    span = max(max(map(max, forecasts)) - least, MIN_SPAN)
    tick = _round_step(span / MOST_TICKS)
    low = tick * math.floor(least / tick)
    high = tick * math.ceil((least + span) / tick)

    def point(turn: int, score: float) -> Point:
        return x_of(turn, turns), round(BOTTOM - (BOTTOM - TOP) * (score - low) / (high - low), 1)

    drawing = Drawing(SIZE)
    for score in range(low, high + 1, tick):
        drawing.line([point(0, score), (RIGHT, point(0, score)[1])], GRID, 1)
        drawing.text(LEFT - 4, point(0, score)[1] + 4, str(score), 11, "end", FAINT)
    drawing.text(LEFT, BOTTOM + 16, "start", 11, colour=FAINT)
    drawing.text(RIGHT, BOTTOM + 16, f"turn {turns}", 11, "end", FAINT)

    label_y = -math.inf
    for seat in sorted(range(len(forecasts[0])), key=lambda seat: -forecasts[-1][seat]):
        points = [point(turn, row[seat]) for turn, row in enumerate(forecasts)]
        drawing.line(points, SEAT_COLOURS[seat], 2, DASHES[seat])
        label_y = max(points[-1][1] + 4, label_y + LABEL_HEIGHT)
        drawing.text(RIGHT + 5, label_y, ordinal(seat), 11, colour=SEAT_COLOURS[seat], bold=True)
    for turn, seat in mistakes:
        drawing.disc(*point(turn, forecasts[turn][seat]), 6, INK, "!")
    return drawing


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20 and so on that is at least so large."""
    power: int = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
