"""How much memory this process may use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from meeplesim._core import InputError


def check_memory(needed_bytes: int, what: str, remedy: str) -> None:
    """Refuse work that needs more memory than the machine or the container has.

    The system would promise that memory, and then kill the process once it is touched.
    """
    if needed_bytes > most_bytes():
        raise too_large(needed_bytes, what, remedy)


def too_large(needed_bytes: int, what: str, remedy: str) -> InputError:
    gibibytes = needed_bytes / 2**30
    return InputError(f"{what}: {gibibytes:,.1f} GiB is more than this machine has; {remedy}")


@cache
def most_bytes() -> float:
    if not hasattr(os, "sysconf"):
        return float("inf")
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([installed, *cgroup_limits(Path("/"))])


def cgroup_limits(root: Path) -> Iterator[int]:
    """The limits of this process's control groups on Linux, and of all groups above those."""
    try:
        lines = (root / "proc/self/cgroup").read_text().splitlines()
    except (OSError, ValueError):
        return
    for line in lines:
        _, controllers, group = line.split(":", 2)
        if not controllers:
            mount, name = "sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):
            mount, name = "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        own = Path(group.lstrip("/"))
        for folder in (own, *own.parents):
            # A container sees only some of the groups, and one without a limit says "max".
            with suppress(OSError, ValueError):
                yield int((root / mount / folder / name).read_text())
