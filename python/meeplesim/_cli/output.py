"""Results go to stdout and progress to stderr. Text is never read as markup."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from meeplesim._base.text import table


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1) -> None:
    print(table(header, rows, left=left))


def interval(estimate: dict[str, float], style: str) -> str:
    if estimate["low"] is None:
        return "-"
    return f"{estimate['low']:{style}} to {estimate['high']:{style}}"


def bar(share: float, width: int) -> str:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * round(share * width)


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Give a callback for a stage's name and its share done. A log gets a line for each stage."""
    console, shown = Console(stderr=True), [""]
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    ) as display:
        task = display.add_task("", total=1)

        def advance(stage: str, share: float) -> None:
            if stage != shown[0] or share < display.tasks[0].completed:
                display.reset(task, description=stage)
            if stage != shown[0] and shown[0] and not console.is_terminal:
                print(f"{shown[0]}: done", file=sys.stderr)
            shown[0] = stage
            display.update(task, completed=share)

        yield advance


@contextmanager
def progress_bar(total: int, label: str) -> Iterator[Callable[[float], None]]:
    """Give a callback for the work done. The bar shows only on a terminal."""
    with stages() as advance:
        yield lambda done: advance(label, done / max(total, 1))
