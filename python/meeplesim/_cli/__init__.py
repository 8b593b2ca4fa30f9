"""The ``meeplesim`` command."""

from __future__ import annotations

import sys
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._cli import arena, bench, pack, play, simulate, studies, train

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
app.command()(studies.tune)
app.command()(arena.arena)
app.command()(train.train)
app.command()(play.play)
app.command()(play.replay)
app.command()(play.serve)
app.command()(bench.bench)
app.add_typer(pack.app, name="pack")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"meeplesim {ms.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command. A user's mistake is a short message and exit status 2."""
    # A name from a pack must not crash a terminal that cannot show it.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")
    try:
        app(prog_name="meeplesim")
    except SystemExit as end:
        if end.code == 130 and any(each.partition("=")[0] == "--run" for each in sys.argv):
            print(
                "Stopped. What is finished is kept, and the same command goes on.", file=sys.stderr
            )
        raise
    except (ms.Error, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
