"""Results go to stdout and progress to stderr. Text is never read as markup."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich import progress
from rich.cells import cell_len
from rich.console import Console


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1) -> None:
    """Columns that are never wrapped or cut. The first ``left`` ones are aligned left."""
    lines = [header, *rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = enumerate(zip(line, gaps, strict=True))
        print("  ".join(c + gap if i < left else gap + c for i, (c, gap) in cells).rstrip())


def ordinal(seat: int) -> str:
    return ("1st", "2nd", "3rd", "4th")[seat]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def interval(estimate: dict[str, float], style: str) -> str:
    if estimate["low"] is None:
        return "-"
    return f"{estimate['low']:{style}} to {estimate['high']:{style}}"


def pack_line(pack: dict[str, Any]) -> str:
    edited = ", edited" if pack["sources"]["custom"] else ""
    return f"Pack: {pack['name']} ({pack['hash']}{edited})"


def bar(share: float, width: int) -> str:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * round(share * width)


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[float], None]]:
    """Give a callback for the work done. The bar shows only on a terminal."""
    console = Console(stderr=True)
    with progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as display:
        task = display.add_task(label, total=total)
        yield lambda done: display.update(task, completed=done)
