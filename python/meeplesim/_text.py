"""Plain text for people."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any


def plain(text: str) -> str:
    """Without the control characters by which a name could command a terminal or break XML."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", " ", text)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1) -> str:
    """Columns that are never wrapped or cut. The first ``left`` ones are aligned left."""
    from rich.cells import cell_len

    lines, shown = [[plain(cell) for cell in line] for line in (header, *rows)], []
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = enumerate(zip(line, gaps, strict=True))
        shown.append("  ".join(c + gap if i < left else gap + c for i, (c, gap) in cells).rstrip())
    return "\n".join(shown)


def wrap(text: str, width: int) -> list[str]:
    """Lines that keep each number with the word after it."""
    lines = textwrap.wrap(re.sub(r"(?<=\d) (?=\w)", "\0", text), width)
    return [line.replace("\0", " ") for line in lines]


def ordinal(seat: int) -> str:
    return ("1st", "2nd", "3rd", "4th")[seat]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def pack_line(pack: dict[str, Any]) -> str:
    edited = ", edited" if pack["sources"]["custom"] else ""
    return f"Pack: {plain(pack['name'])} ({pack['hash']}{edited})"
