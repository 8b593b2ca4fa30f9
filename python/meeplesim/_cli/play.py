"""``meeplesim play``, ``replay`` and ``serve``."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

import meeplesim as ms
from meeplesim._base import formats
from meeplesim._base.files import read_json_object, write_text
from meeplesim._base.text import ordinal
from meeplesim._cli import options, output


def _seat(text: str) -> int:
    seats = [ordinal(seat) for seat in range(4)]
    if str(text).strip().lower() not in seats:
        raise typer.BadParameter(f"expected one of {', '.join(seats)}, not {text!r}")
    return seats.index(text.strip().lower())


def _checked(seat: int | None, game: ms.Game) -> int | None:
    if seat is not None and seat >= game.players:
        raise ms.InputError(f"there is no {ordinal(seat)} seat in this game")
    return seat


def _saved(path: Path) -> ms.State | ms.Table:
    stored = read_json_object(path, formats.RECORD.kind)
    return ms.Table.load(path) if stored.get("kind") == formats.TABLE.kind else ms.replay(path)


def play(
    game: options.GameArgument = None,
    players: options.Players = None,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="A,B", help="One for each seat, with `you` for a person; or your opponent."
        ),
    ] = None,
    follow: Annotated[
        int | None,
        typer.Option(
            metavar="SEAT", parser=_seat, help="Follow a real table from the 1st, 2nd... seat."
        ),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    seed: options.Seed = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the game here.")] = None,
    force: options.Force = False,
) -> None:
    """Play in the terminal against any agent, or follow a real table and get hints."""
    options.check_out(out, force)
    start: ms.State | ms.Table
    if resume is not None:
        if players or pack or changes or follow is not None:
            raise ms.InputError("a saved game has its own players and pack; give only --agents")
        start = _saved(resume)
    else:
        loaded = options.load_game(game, players, pack, changes)
        seat = _checked(follow, loaded)
        start = loaded.new_state(seed) if seat is None else loaded.follow(seat)
    specs = (agents or "greedy").split(",")
    seats = [None if spec.strip().lower() in ("you", "human") else spec for spec in specs]
    if len(seats) == 1:
        seats = [None, *seats * (start.game.players - 1)]
    ms.play(start, seats, seed, out=out or resume)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    seat: Annotated[
        int | None,
        typer.Option(
            metavar="SEAT", parser=_seat, help="Show only what the 1st, 2nd... seat knew."
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="An .html page to step through, or text.")
    ] = None,
    force: options.Force = False,
) -> None:
    """Show a saved game step by step."""
    options.check_out(out, force)
    last = _saved(file)
    if isinstance(last, ms.Table):
        seat, last = last.seat, last.state
    seat = _checked(seat, last.game)
    if out is None:
        print(last.replay_text(seat))
        return
    as_page = out.suffix.lower() in (".html", ".htm")
    write_text(out, last.replay_page(seat) if as_page else last.replay_text(seat) + "\n")
    print(f"Saved {out}", file=sys.stderr)


def serve(
    schema: Annotated[bool, typer.Option("--schema", help="Print the schema, and stop.")] = False,
    allow_files: Annotated[
        bool, typer.Option("--allow-files", help="Let a message's agent name a weights file.")
    ] = False,
) -> None:
    """Answer JSON-RPC 2.0 messages, one a line, on stdin and stdout."""
    if schema:
        from meeplesim._protocol.methods import Games

        output.print_json(Games().discover())
    else:
        ms.serve(allow_files=allow_files)
