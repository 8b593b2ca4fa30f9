"""What all commands that make a balance study share: their flags, and how they end."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from meeplesim._base.outputs import kinds
from meeplesim._cli import options, output

if TYPE_CHECKING:
    from meeplesim.studies import Finding, Study

DEFAULT_TOLERANCE = 0.02
# These bound --precision, --tolerance and --band, in percentage points of win share.
MIN_POINTS = 0.01
MAX_POINTS = 25

ReportFile = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="FILE", help="The report, an .html file; or its tables, as .xlsx."
    ),
]
TrainingGames = Annotated[
    int | None,
    options.number(
        "--training",
        "Train each member for so many games on the pack that it plays, instead of adapting it.",
    ),
]
NoAdapt = Annotated[
    bool, typer.Option("--no-adapt", help="Do not adapt the agents to an edited pack first.")
]


def read_points(text: str) -> float:
    """Read percentage points of win share, such as ``2`` or ``2%``, and return them as a share."""
    return _read_percent(text, "percentage points of win share", MIN_POINTS, MAX_POINTS)


def read_share_of_games(text: str) -> float:
    return _read_percent(text, "a percentage of games", 0, 90)


def _read_percent(text: str, meaning: str, least: float, most: float) -> float:
    written = text.strip()
    refusal = typer.BadParameter(f"expected {meaning} from {least} to {most}, not {text!r}")
    try:
        percent = float(written.removesuffix("%"))
    except ValueError:
        raise refusal from None
    # The Python functions take shares, so a number this small may well be meant as one.
    could_be_a_share = 0 < percent <= most / 100
    if could_be_a_share and not written.endswith("%"):
        raise typer.BadParameter(
            f"{written} is ambiguous; write {100 * percent:g}% for a share, "
            f"or {written}% for percentage points"
        )
    if not least <= percent <= most:
        raise refusal
    return percent / 100


def points_flag(flag: str, help_text: str) -> Any:
    return typer.Option(flag, help=help_text, parser=read_points, metavar="POINTS")


def keys_flag(flag: str, help_text: str) -> Any:
    return typer.Option(flag, metavar="KEY", help=f"{help_text} Repeatable, or A,B.")


def words_in(flags: list[str]) -> list[str]:
    """The values of a flag that is repeated, or has several with commas between."""
    return [word.strip() for words in flags for word in words.split(",")]


def report_path(out: Path | None, stem: str, force: bool) -> Path:
    return output.claim_or_name(out, stem, kinds.REPORT, force)


def finish(
    found: Study | Finding, seed: int | None, as_json: bool, save: Callable[[], list[str]]
) -> None:
    """Save and print what was found, with the command that repeats it and any seed that was drawn.

    ``save`` gives the lines that say what it has written.
    """
    command = ["meeplesim", *sys.argv[1:]]
    if seed is None:
        command += ["--seed", str(found.about["seed"])]
    found.about["command"] = shlex.join(command)

    def print_found() -> None:
        if as_json:
            output.print_json(found.summary())
        else:
            print(found)

    written: list[str] = []
    output.save_and_print(lambda: written.extend(save()), print_found)
    for line in written:
        output.tell(line)


def save_report(found: Study | Finding, out: Path) -> list[str]:
    folder = found.save(out)
    if kinds.names_a_workbook(out):
        return [f"The tables are in {out}"]
    return [f"The report is {out}, and its tables and games are in {folder}"]


def finish_with_report(found: Study | Finding, seed: int | None, as_json: bool, out: Path) -> None:
    finish(found, seed, as_json, lambda: save_report(found, out))
