"""Progress, on stderr. A terminal gets a bar, and a log gets a line for each finished stage."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from meeplesim._cli import output
from meeplesim._sim import adapting


@contextmanager
def stages() -> Iterator[Callable[[str, float], None]]:
    """Give a callback that takes the name of a stage, and the share of it that is done."""
    # Rich is slow to import, and many commands show no progress.
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        Progress,
        TaskProgressColumn,
        TextColumn,
        TimeRemainingColumn,
    )

    console = Console(stderr=True)
    display = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
    )
    # In older versions of rich, even a disabled display writes to a closed pipe.
    with display if console.is_terminal else nullcontext():
        display.add_task("", total=1)
        [task] = display.tasks

        def advance(stage: str, share: float) -> None:
            is_new_stage = stage != task.description
            if is_new_stage and task.description and not console.is_terminal:
                output.tell(f"{task.description}: done")
            # A stage may also start over, and then the estimate of the time left must too.
            if is_new_stage or share < task.completed:
                display.reset(task.id, description=stage)
            display.update(task.id, completed=share)

        # Two displays would garble each other.
        earlier = adapting.SHOWING.set(lambda: nullcontext(advance))
        try:
            yield advance
        finally:
            adapting.SHOWING.reset(earlier)
