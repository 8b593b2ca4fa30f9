"""``meeplesim pack``."""

from __future__ import annotations

import json
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._base.checks import normalize
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.writing import write_text
from meeplesim._base.text import pack_line
from meeplesim._cli import options, output
from meeplesim._cli.command import Command
from meeplesim._sim.edits import Difference, differences, renames, renames_in_words
from meeplesim._sim.game import Game

MAX_EDITS_LISTED = 40

app = typer.Typer(help="Export, check and look into packs.", no_args_is_help=True)


def _load_and_warn(game: str | None, pack: Path | None, changes: list[str] | None) -> ms.Pack:
    loaded = options.load_game(game, None, pack, changes)
    for warning in loaded._engine.warnings():
        output.tell(f"Warning: {warning}")
    return loaded.pack


@app.command(cls=Command)
def export(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, options.file("Write to this .toml or .xlsx file.")] = None,
    force: options.Force = False,
) -> None:
    """Print a whole pack as TOML, or write it as a workbook, to edit."""
    loaded = _load_and_warn(game, pack, changes)
    if out is None:
        # TOML is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(loaded.export().encode())
    else:
        pack_file = output.destination(out, file_types.PACK, force)
        pack_file.save(partial(loaded.save, force=True))
        output.tell(f"Saved {pack_file.path}")


@app.command(cls=Command)
def check(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    as_json: options.Json = False,
) -> None:
    """Validate a pack, count its components, list its edits, and warn of likely mistakes."""
    loaded = options.load_game(game, None, pack, changes)
    output.show(loaded.pack.check(), partial(_print_check, loaded), as_json=as_json)


def _print_edits(edits: Sequence[Difference]) -> None:
    """A slip in a spreadsheet can leave a valid pack, so its owner must see what has changed."""

    def shown(value: object) -> str:
        return output.NO_VALUE if value is None else json.dumps(value, ensure_ascii=False)

    rows = [[key, shown(built_in), shown(value)] for key, built_in, value in edits]
    output.print_table(["Edited", "Built in", "Yours"], rows[:MAX_EDITS_LISTED], left=3)
    if len(rows) > MAX_EDITS_LISTED:
        print(f"... and {len(rows) - MAX_EDITS_LISTED:,} more")
    print()


def _print_check(game: Game, report: output.Report) -> None:
    print(pack_line(report["pack"]))
    counts = report["player_counts"]
    print(f"It is valid for {report['game']}, with {min(counts)} to {max(counts)} players.")
    print()
    rows = []
    for stock in report["components"]:
        surplus = stock["in_pack"] - stock["in_box"]
        difference = f"{surplus:+}" if surplus else ""
        rows.append([stock["kind"], str(stock["in_pack"]), str(stock["in_box"]), difference])
    output.print_table(["Components", "In the pack", "In the box", ""], rows)
    print()
    if edits := differences(game._unedited, game):
        _print_edits(edits)
    if names := renames(game._unedited, game):
        print(renames_in_words(names))
    provenance = report["pack"]["sources"]
    shares = [f"{share:.1%} {name}" for name, share in provenance.items() if share]
    print(f"Sources: {', '.join(shares)}")
    if report["pack"]["notice"]:
        print(report["pack"]["notice"])
    for warning in report["warnings"]:
        print(f"Warning: {warning}")


@app.command(cls=Command)
def show(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, options.file("Draw them in an .svg file.")] = None,
    force: options.Force = False,
) -> None:
    """Show every component, to proofread a pack against the box."""
    loaded = _load_and_warn(game, pack, changes)
    if out is None:
        print(loaded.text())
        return
    picture = output.destination(out, file_types.PICTURE, force)
    picture.save(partial(write_text, text=loaded.svg() + "\n"))
    output.tell(f"Saved {picture.path}; open it in a browser")


@app.command(cls=Command)
def keys(
    game: options.GameArgument = None,
    match: Annotated[
        str,
        typer.Argument(
            help="Only keys that contain this, or have this source.", show_default=False
        ),
    ] = "",
    pack: options.PackFile = None,
    changes: options.Changes = None,
    as_json: options.Json = False,
) -> None:
    """List the dotted keys that --set takes, with their values and sources."""
    # With --pack the game may be left out. Then a lone argument that names no game is the match.
    if pack is not None and not match and game is not None and game not in ms.games():
        match = game
        game = None
    rows = _load_and_warn(game, pack, changes).dotted_keys()
    wanted = normalize(match)
    rows = [row for row in rows if wanted in row["key"] or wanted == row["source"]]
    if not rows:
        raise ms.InputError(f"no key contains {match!r}, or has it as its source")
    output.show({"format": OUTPUT_FORMAT, "keys": rows}, _print_keys, as_json=as_json)


def _print_keys(report: output.Report) -> None:
    rows = [
        [row["key"], row["source"], json.dumps(row["value"], ensure_ascii=False)]
        for row in report["keys"]
    ]
    output.print_table(["Key", "Source", "Value"], rows, left=3)
