"""``meeplesim pack``."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._base.checks import normalize
from meeplesim._base.files import write_text
from meeplesim._base.text import pack_line
from meeplesim._cli import options, output

app = typer.Typer(help="Export, check and look into packs.", no_args_is_help=True)


@app.command()
def export(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")] = None,
    force: options.Force = False,
) -> None:
    """Print a whole pack as TOML, to edit."""
    text = options.load_game(game, None, pack, changes).pack.export()
    if out is None:
        # TOML is UTF-8, whatever the terminal's encoding.
        sys.stdout.buffer.write(text.encode())
    else:
        options.check_out(out, force)
        write_text(out, text)
        print(f"Saved {out}", file=sys.stderr)


@app.command()
def check(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    as_json: options.Json = False,
) -> None:
    """Validate a pack, count its components, and warn of what can never happen."""
    report = options.load_game(game, None, pack, changes).pack.check()
    if as_json:
        output.print_json(report)
        return
    print(pack_line(report["pack"]))
    players = report["player_counts"]
    print(f"It is valid for {report['game']}, with {players[0]} to {players[-1]} players.\n")
    rows = []
    for row in report["components"]:
        extra = row["in_pack"] - row["in_box"]
        rows.append(
            [row["kind"], str(row["in_pack"]), str(row["in_box"]), f"{extra:+}" * bool(extra)]
        )
    output.print_table(["Components", "In the pack", "In the box", ""], rows)
    shares = report["pack"]["sources"].items()
    print("\nSources: " + ", ".join(f"{share:.1%} {name}" for name, share in shares if share))
    if report["pack"]["notice"]:
        print(report["pack"]["notice"])
    for warning in report["warnings"]:
        print(f"Warning: {warning}")


@app.command()
def show(
    game: options.GameArgument = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw them in an .svg file.")
    ] = None,
    force: options.Force = False,
) -> None:
    """Show every component, to proofread a pack against the box."""
    loaded = options.load_game(game, None, pack, changes).pack
    if out is None:
        print(loaded.text())
        return
    if out.suffix.lower() != ".svg":
        raise ms.InputError(f"cannot write {out}: its name must end in .svg")
    options.check_out(out, force)
    write_text(out, loaded.svg() + "\n")
    print(f"Saved {out}; open it in a browser", file=sys.stderr)


@app.command()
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
    if pack is not None and game not in (None, *ms.games()) and not match:
        game, match = None, str(game)
    rows = options.load_game(game, None, pack, changes).pack.dotted_keys()
    wanted = normalize(match)
    rows = [row for row in rows if wanted in row["key"] or wanted == row["source"]]
    if not rows:
        raise ms.InputError(f"no key contains {match!r}, or has it as its source")
    if as_json:
        output.print_json({"format": 1, "keys": rows})
        return
    output.print_table(
        ["Key", "Source", "Value"],
        [[row["key"], row["source"], json.dumps(row["value"], ensure_ascii=False)] for row in rows],
        left=3,
    )
