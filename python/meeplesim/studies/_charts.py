"""Drawing panels. Colours are Okabe and Ito's, and a shape always repeats what a colour says."""

from __future__ import annotations

import io
import textwrap
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from meeplesim._base.text import plain
from meeplesim.studies._panels import Bars, Curve, Dots, Panel, Point

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#555555"
MARKS = [(BLUE, "o"), (ORANGE, "s"), (GREEN, "^"), (GREY, "v")]
# Narrow enough for its text to stay legible on a phone.
WIDTH = 4.6
STYLE: dict[Any, Any] = {
    "font.size": 10,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "legend.fontsize": 9,
}


class _Figure(Figure):
    """A notebook shows it without pyplot."""

    def _repr_svg_(self) -> str:
        return svg(self, "figure")


def figure(panels: Sequence[Panel], caption: str = "") -> Figure:
    lines = textwrap.wrap(plain(caption), 80)
    heights = [*map(_height, panels), *([0.13 * len(lines) + 0.1] if lines else [])]
    with mpl.rc_context(STYLE):
        whole = _Figure(figsize=(WIDTH, sum(heights)), layout="constrained")
        parts: Any = whole.subfigures(len(heights), 1, squeeze=False, height_ratios=heights)
        for panel, (part,) in zip(panels, parts, strict=False):
            part.suptitle(textwrap.fill(plain(panel.title), 48), fontsize=10.5, weight="bold")
            axes = part.subplots()
            if isinstance(panel, Dots):
                _dots(axes, panel)
            elif isinstance(panel, Curve):
                _curve(axes, panel)
            else:
                _bars(axes, panel)
            if axes.get_legend_handles_labels()[0]:
                part.legend(loc="outside lower center", ncols=2, columnspacing=1)
        if lines:
            parts[-1][0].text(0.02, 0.9, "\n".join(lines), va="top", fontsize=7, color=GREY)
    return whole


def svg(drawn: Figure, salt: str) -> str:
    """One ``<svg>`` element. The salt keeps its ids apart from others in a page."""
    file = io.StringIO()
    with mpl.rc_context(STYLE | {"svg.hashsalt": salt}), warnings.catch_warnings():
        # The reader's fonts draw the text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        drawn.savefig(
            file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type", "Format"))
        )
    return file.getvalue()[file.getvalue().index("<svg") :]


def _height(panel: Panel) -> float:
    if not isinstance(panel, Dots):
        return 3.0
    lines = max(len(_label(label).splitlines()) for label in panel.labels)
    row = 0.06 + 0.16 * max(lines, len(panel.series))
    return 1.45 + 0.2 * (len(panel.series) > 1) + row * max(len(panel.labels), 3)


def _label(text: str) -> str:
    return textwrap.fill(plain(text), 24, max_lines=2, placeholder="…") or " "


def _numbers(points: Sequence[Point]) -> Any:
    return np.array(points, dtype=float).T


def _dots(axes: Axes, panel: Dots) -> None:
    rows, count = np.arange(len(panel.labels), dtype=float), len(panel.series)
    for number, (name, points) in enumerate(panel.series.items()):
        (colour, shape), (value, low, high) = MARKS[number % len(MARKS)], _numbers(points)
        places = rows + (number - (count - 1) / 2) * 0.7 / count
        axes.hlines(places, low, high, color=colour, linewidth=1.6)
        axes.plot(value, places, shape, color=colour, markersize=5, label=name if count > 1 else "")
        if any(panel.flagged):
            flags = np.array(panel.flagged)
            axes.plot(value[flags], places[flags], "D", color=ORANGE, markersize=7, label="flagged")
    if panel.line is not None:
        centre, name, tolerance = panel.line
        name += f" ± {100 * tolerance:g} points" if tolerance else ""
        axes.axvline(centre, color=GREY, linewidth=1, linestyle="--", label=name, zorder=1)
        axes.axvspan(centre - tolerance, centre + tolerance, color="#ececec", zorder=0)
    axes.set_yticks(rows, [_label(label) for label in panel.labels])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if panel.percent:
        axes.xaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 6) + 0.0:g}%")
    axes.set_xlabel(textwrap.fill(panel.axis, 34))
    axes.grid(axis="both")


def _curve(axes: Axes, panel: Curve) -> None:
    value, low, high = _numbers(panel.points)
    axes.fill_between(panel.steps, low, high, color=BLUE, alpha=0.2, linewidth=0)
    axes.plot(panel.steps, value, "o-", color=BLUE, clip_on=False)
    if panel.line is not None:
        axes.axhline(panel.line[0], color=GREY, linewidth=1, linestyle="--", label=panel.line[1])
    axes.set(xticks=panel.steps, ylim=(0, 1), xlabel=panel.axes[0], ylabel=panel.axes[1])
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")


def _bars(axes: Axes, panel: Bars) -> None:
    lows, widths, shares = zip(*panel.bars, strict=True)
    axes.bar(lows, shares, widths, align="edge", color=BLUE, edgecolor="white", linewidth=0.5)
    axes.set(xlabel=panel.axes[0], ylabel=panel.axes[1])
    axes.yaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 6):g}%")
    axes.grid(axis="y")
