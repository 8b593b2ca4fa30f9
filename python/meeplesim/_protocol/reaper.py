"""A program that kills the bots of its parent, however that ends. It imports nothing of ours.

Its input has a line ``+ID`` for each bot that starts, and ``-ID`` for each that has ended. The
system closes that input when the parent dies, even if the parent is killed outright.
"""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys


def kill_tree(process_id: int) -> None:
    """Kill a process and all that it has started. It may have ended already."""
    with contextlib.suppress(OSError):
        if os.name == "posix":
            os.killpg(process_id, signal.SIGKILL)
        else:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process_id)], capture_output=True)


def main() -> None:
    alive = set()
    for line in sys.stdin:
        if line.startswith("+"):
            alive.add(int(line[1:]))
        else:
            alive.discard(int(line[1:]))
    for process_id in alive:
        kill_tree(process_id)


if __name__ == "__main__":
    main()
