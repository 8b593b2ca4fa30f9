"""``meeplesim play`` and ``replay``."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base import formats
from meeplesim._base.files import read_json_object
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.writing import write_text
from meeplesim._base.text import ordinal
from meeplesim._cli import options, output
from meeplesim._cli.agents import PERSON_WORDS, agent_specs, read_agent
from meeplesim._sim.edits import pack_warnings
from meeplesim._tools.saving import Players, agents_in, players_in

MAX_SEATS = 4


def _read_seat(text: str) -> int:
    """Read a seat as people count it, so that "1st" is seat 0."""
    ordinals = [ordinal(seat) for seat in range(MAX_SEATS)]
    written = text.strip().lower()
    if written not in ordinals:
        raise typer.BadParameter(f"expected one of {', '.join(ordinals)}, not {text!r}")
    return ordinals.index(written)


def _seat_flag(help_text: str) -> Any:
    return typer.Option(metavar="SEAT", parser=_read_seat, help=help_text)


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
        int | None, _seat_flag("Follow a real table from the 1st, 2nd... seat.")
    ] = None,
    resume: Annotated[Path | None, options.file("Go on with a saved game.")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play by clicking, in a browser.")] = False,
    port: Annotated[
        int | None, options.number("--port", "For --web; a free one unless given.")
    ] = None,
    seed: options.Seed = None,
    pack: options.PackFile = None,
    changes: options.Changes = None,
    out: Annotated[Path | None, options.file("Save the game here.")] = None,
    force: options.Force = False,
) -> None:
    """Play against any agent, in the terminal or a browser, or follow a real table."""
    start: ms.State | ms.Table
    if resume is not None:
        if players or pack or changes or follow is not None:
            raise ms.InputError("a saved game has its own players and pack; give only --agents")
        start = _open_saved(resume)
        if game not in (None, start.game.id):
            output.tell(f"Warning: {game} is not used, since a saved game has its own pack")
    else:
        loaded = options.load_game(game, players, pack, changes)
        _check_seat(follow, loaded)
        start = loaded.new_state(seed) if follow is None else loaded.follow(follow)
    if agents and isinstance(start, ms.Table):
        output.tell("Warning: --agents is not used, since people play every seat of a real table")
    for warning in pack_warnings(start.game):
        output.tell(warning)
    seats = None if isinstance(start, ms.Table) else _seats(agents, start.game, resume)
    # Without --out, a resumed game goes back to its own file.
    force = force or out is None
    ms.play(start, seats, seed, out=out or resume, force=force, web=web, port=port)


def _seats(text: str | None, game: ms.Game, resume: Path | None) -> list[ms.Agent | None] | None:
    """An agent for each seat, or None for a person. A lone one plays all but the people's seats."""
    if not text:
        return None if resume is None else agents_in(resume, game)
    specs = agent_specs(text)
    seats = [None if it.lower() in PERSON_WORDS else read_agent(it) for it in specs]
    if len(seats) > 1:
        return seats
    people = Players() if resume is None else players_in(resume)
    return people.seated_with(seats[0], game.players)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    seat: Annotated[int | None, _seat_flag("Show only what the 1st, 2nd... seat knew.")] = None,
    shows_all: Annotated[
        bool, typer.Option("--all", help="Show everything, even of a game that is not over.")
    ] = False,
    out: Annotated[Path | None, options.file("An .html page to go through, or text.")] = None,
    force: options.Force = False,
) -> None:
    """Show a saved game, as a list of steps or as a page that explains its turns."""
    output.FILES_READ.append(file)
    replay_file = None if out is None else output.destination(out, file_types.REPLAY, force)
    saved = _open_saved(file)
    if isinstance(saved, ms.Table):
        if seat not in (None, saved.seat):
            raise ms.InputError(
                f"this table was followed from the {ordinal(saved.seat)} seat, "
                "and has only guesses for what the others knew"
            )
        seat = saved.seat
        last = saved.state
    else:
        last = saved
        if seat is None and not shows_all and not last.is_terminal:
            seat = _only_person(file)
    _check_seat(seat, last.game)
    if replay_file is None:
        print(last.replay_text(seat))
        return
    is_a_page = file_types.names_a_page(replay_file.path)
    text = last.replay_page(seat) if is_a_page else last.replay_text(seat) + "\n"
    replay_file.save(partial(write_text, text=text))
    output.tell(f"Saved {replay_file.path}")


def _only_person(file: Path) -> int:
    """The seat from which to show a game that may still be played on."""
    people = players_in(file).people
    if len(people) != 1:
        raise ms.InputError("this game is not over, so it has secrets; give --seat or --all")
    output.tell(f"This game is not over, so you see what the {ordinal(people[0])} seat knew.")
    return people[0]


def _check_seat(seat: int | None, game: ms.Game) -> None:
    if seat is not None and seat >= game.players:
        raise ms.InputError(f"there is no {ordinal(seat)} seat in this game")


def _open_saved(path: Path) -> ms.State | ms.Table:
    """The followed table in a file, or else the last state of the record in it."""
    stored = read_json_object(path, formats.RECORD.kind)
    if stored.get("kind") == formats.TABLE.kind:
        return ms.Table.load(path)
    return ms.replay(path)
