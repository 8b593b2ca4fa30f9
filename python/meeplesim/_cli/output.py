"""What the commands save and print. Results go to stdout, and all else to stderr.

It is all printed plainly, so that a name from a pack is never read as markup.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from meeplesim._base.outputs.destination import Destination
from meeplesim._base.outputs.file_types import FileType
from meeplesim._base.outputs.writing import write_text
from meeplesim._base.text import counted, pack_line, table

# What a command prints with --json. Its text is made from the same data.
Report: TypeAlias = dict[str, Any]

BAR_WIDTH = 40

# The running command enters the files that it reads, before it asks for a destination.
FILES_READ: list[Path] = []


def destination(out: Path, file_type: FileType, force: bool) -> Destination:
    """Fail before any work if ``--out`` cannot be written, or would overwrite a file unasked."""
    return Destination(out, file_type, force=force, inputs=FILES_READ)


def save_and_print(save: Callable[[], object], print_result: Callable[[], object]) -> None:
    """Each is done even if the other fails, as on a full disk or into a closed pipe."""
    try:
        save()
    except BaseException:
        with suppress(OSError):
            print_result()
        raise
    print_result()


def show(
    report: Report,
    print_text: Callable[[Report], None],
    *,
    as_json: bool,
    json_file: Destination | None = None,
) -> None:
    """Print a report as text or as JSON, and save its JSON if a file is given."""

    def save() -> None:
        if json_file is not None:
            json_file.save(partial(write_text, text=_json_text(report) + "\n"))

    save_and_print(save, partial(print_json if as_json else print_text, report))


def print_json(report: Report) -> None:
    print(_json_text(report))


def _json_text(report: Report) -> str:
    return json.dumps(report, indent=2)


def tell(message: str) -> None:
    """Print something that is no result, and so must not end up in a pipe."""
    # The work must go on although nobody reads this any more.
    with suppress(OSError):
        print(message, file=sys.stderr)


def print_heading(report: Report, played: str, *, players: str | None = None) -> None:
    """The lines that open a report: the game, its players, what was played, and the pack."""
    players = players or counted(report["players"], "player")
    print(f"{report['game']}, {players}: {played}")
    print(pack_line(report["pack"]))
    print()


def print_notes(report: Report) -> None:
    """The lines that close a report, on what limits its results."""
    for note in report["notes"]:
        print(note)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], *, left: int = 1) -> None:
    """Print columns, of which the first ``left`` are aligned left, and the others right."""
    print(table(header, rows, left=left))


def bar(share: float) -> str:
    """A bar of a chart, for a share from 0 to 1 of the longest."""
    can_show_blocks = "utf" in (sys.stdout.encoding or "").lower()
    block = "█" if can_show_blocks else "#"
    return block * round(share * BAR_WIDTH)
