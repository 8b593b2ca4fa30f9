"""The ``meeplesim`` command.

Each subcommand reads its flags, calls the public function that does the work, and prints the
result. Its docstring is its ``--help``. Every start imports all of these modules, so they leave
anything that is slow to import until it is needed.
"""

from __future__ import annotations

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import (
    arena,
    bench,
    output,
    pack,
    play,
    progress,
    rate,
    serve,
    signals,
    simulate,
    studies,
    train,
    tuning,
)
from meeplesim._cli.command import Command
from meeplesim._sim import adapting

EXIT_MISTAKE = 2

app = typer.Typer(
    help=f"A very fast, exact simulator of Euro board games: {', '.join(ms.games())}.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=Command)(simulate.simulate)
app.command(cls=Command)(studies.study)
app.command(cls=Command)(studies.compare)
app.command(cls=Command)(tuning.tune)
app.command(cls=Command)(tuning.rebalance)
app.command(cls=Command)(studies.combos)
app.command(cls=Command)(studies.strategies)
app.command(cls=Command)(studies.robustness)
app.command(cls=Command)(arena.arena)
app.command(cls=Command)(rate.rate)
app.command(cls=Command)(train.train)
app.command(cls=Command)(play.play)
app.command(cls=Command)(play.replay)
app.command(cls=Command)(serve.serve)
app.command(cls=Command)(bench.bench)
app.add_typer(pack.app, name="pack")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"meeplesim {ms.__version__}")
        raise typer.Exit


@app.callback()
def _global_flags(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Declare the flags that stand before any subcommand. Their callbacks do the work."""


def main() -> None:
    """Run the command. A user's mistake is a short message and exit status 2."""
    _prepare_streams()
    output.FILES_READ.clear()
    adapting.SHOWING.set(progress.stages)
    with signals.ending_as_ctrl_c_does():
        try:
            # On Windows, Typer would else expand a pattern such as `rooms.*` to names of files.
            app(prog_name="meeplesim", windows_expand_args=False)
        except (ms.Error, OSError, UnicodeError) as error:
            output.tell(f"error: {error}")
            sys.exit(EXIT_MISTAKE)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        # Python has None for a stream that was closed when it started.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its old code page, which lacks most letters.
            is_ours_to_choose = not stream.isatty() and "PYTHONIOENCODING" not in os.environ
            # A name from a pack must not crash a terminal that cannot show it.
            stream.reconfigure(encoding="utf-8" if is_ours_to_choose else None, errors="replace")
