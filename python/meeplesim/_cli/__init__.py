"""The ``meeplesim`` command.

Each subcommand reads its flags, calls the public function that does the work, and prints the
result. Its docstring is its ``--help``. Every start imports all of these modules, so they leave
anything that is slow to import until it is needed.
"""

from __future__ import annotations

import sys
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import (
    arena,
    bench,
    output,
    pack,
    play,
    questions,
    serve,
    simulate,
    studies,
    train,
    tuning,
)

EXIT_MISTAKE = 2
# Typer exits with this after Ctrl-C, as shells do.
EXIT_INTERRUPTED = 130

app = typer.Typer(
    help=f"A very fast, exact simulator of Euro board games: {', '.join(ms.games())}.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(simulate.simulate)
app.command()(studies.study)
app.command()(studies.compare)
app.command()(tuning.tune)
app.command()(tuning.rebalance)
app.command()(questions.combos)
app.command()(questions.strategies)
app.command()(questions.robustness)
app.command()(arena.arena)
app.command()(train.train)
app.command()(play.play)
app.command()(play.replay)
app.command()(serve.serve)
app.command()(bench.bench)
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
    # A name from a pack must not crash a terminal that cannot show it.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        app(prog_name="meeplesim")
    except SystemExit as end:
        if end.code == EXIT_INTERRUPTED and _has_run_folder():
            output.tell("Stopped. What is finished is kept, and the same command goes on.")
        raise
    except (ms.Error, OSError, UnicodeError) as error:
        output.tell(f"error: {error}")
        sys.exit(EXIT_MISTAKE)


def _has_run_folder() -> bool:
    return any(word == "--run" or word.startswith("--run=") for word in sys.argv)
