"""``meeplesim pack``."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.checks import normalize
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.destination import first_free
from meeplesim._base.outputs.writing import write_text
from meeplesim._base.text import counted, pack_line, plain
from meeplesim._cli import options, output
from meeplesim._cli.command import Command
from meeplesim._sim.game import Game

app = typer.Typer(help="Export, check, look into and print packs.", no_args_is_help=True)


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


def _print_edits(edits: Sequence[Mapping[str, Any]]) -> None:
    for edit in edits:
        print(plain(edit["words"]))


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
    # A slip in a spreadsheet can leave a valid pack, so its owner must see what has changed.
    if edits := game._unedited.pack.diff(game.pack):
        print("Against the built-in pack:")
        _print_edits(edits)
        print()
    provenance = report["pack"]["sources"]
    shares = [f"{share:.1%} {name}" for name, share in provenance.items() if share]
    print(f"Sources: {', '.join(shares)}")
    if report["pack"]["notice"]:
        print(report["pack"]["notice"])
    for warning in report["warnings"]:
        print(f"Warning: {warning}")


@app.command(cls=Command)
def diff(
    old: Annotated[str, typer.Argument(help="A pack file, or a game for its built-in pack.")],
    new: Annotated[str, typer.Argument(help="The newer pack file.")],
    as_json: options.Json = False,
) -> None:
    """Say in words how two packs differ, with a line for each component or rule."""
    before, after = (options.load_game(each, None, None, None).pack for each in (old, new))
    report = {"format": OUTPUT_FORMAT, "edits": before.diff(after)}
    output.show(report, _print_diff, as_json=as_json)


def _print_diff(report: output.Report) -> None:
    _print_edits(report["edits"])
    if not report["edits"]:
        print("The two packs are the same.")


@app.command("print", cls=Command)
def print_sheets(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The pack that you have; else the built-in one."),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    scale: Annotated[
        float, typer.Option(help="Enlarge all pieces, as by 1.1, to match your box.")
    ] = 1,
    font: Annotated[Path | None, options.file("A .ttf font, for letters that ours lacks.")] = None,
    out: Annotated[Path | None, options.file("The PDF; prototype.pdf unless given.")] = None,
    force: options.Force = False,
) -> None:
    """Write a PDF of what is new or changed, to cut out, with a page of changes."""
    loaded = _load_and_warn(game, pack, changes)
    older = None if since is None else options.load_game(since, None, None, None).pack
    out = out or first_free(Path("prototype.pdf"), file_types.PRINTOUT)
    pdf = output.destination(out, file_types.PRINTOUT, force)
    pieces = pdf.save(
        partial(loaded.print_sheets, since=older, paper=paper, scale=scale, font=font)
    )
    output.tell(
        f"Saved {pdf.path}, with a page of changes and {counted(pieces, 'piece')} to cut out"
    )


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
