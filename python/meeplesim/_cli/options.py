"""Flags, which mean the same in every command."""

from __future__ import annotations

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim import _core
from meeplesim._base.files import check_writable


def whole_number(text: str | int) -> int:
    """Read ``1000000``, ``1_000_000``, ``1,000,000`` or ``1e6``."""
    plain = str(text).strip()
    if re.fullmatch(r"\d{1,3}(\.\d{3})+", plain):
        raise typer.BadParameter(f"{plain} is ambiguous; write it without a dot")
    if re.fullmatch(r"\d{1,3}([,' ]\d{3})+", plain):
        plain = re.sub(r"\D", "", plain)
    if re.fullmatch(r"[+-]?\d+(_\d+)*(\.\d*)?([eE]\+?\d{1,2})?", plain) and len(plain) < 60:
        number = Decimal(plain)
        if number == number.to_integral_value():
            return int(number)
    raise typer.BadParameter(f"expected a whole number such as 1000 or 1e6, not {text!r}")


def number(flag: str, text: str) -> Any:
    return typer.Option(flag, help=text, parser=whole_number, metavar="N")


GameArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME", help=f"{', '.join(ms.games())}, or a pack file.", show_default=False
    ),
]
Players = Annotated[int | None, number("--players", "Number of players; 2 unless given.")]
Games = Annotated[int, number("--games", "Number of games, such as 1000 or 1e6.")]
Seed = Annotated[int | None, number("--seed", "Seed; drawn and reported unless given.")]
FirstDeal = Annotated[int, number("--first-deal", "Index of the first deal.")]
Threads = Annotated[int | None, number("--threads", "Threads; all cores unless given.")]
AgentList = Annotated[
    str, typer.Option("--agents", metavar="A,B", help="One agent, or one for each seat.")
]
PackFile = Annotated[
    Path | None, typer.Option("--pack", metavar="FILE", help="A pack instead of the built-in one.")
]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a value of the pack. Repeatable."),
]
RunFolder = Annotated[
    Path | None,
    typer.Option("--run", metavar="DIR", help="Keep the games here; the same command resumes."),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
Force = Annotated[bool, typer.Option("--force", help="Let --out overwrite a file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def _change(setting: str) -> tuple[str, Any]:
    """A value is TOML, or else plain text."""
    key, equals, text = (part.strip() for part in setting.partition("="))
    if not (key and equals and text):
        raise ms.InputError(f"--set takes KEY=VALUE, not {setting!r}")
    if text.startswith("+"):
        raise ms.InputError(f"--set {key}: give the new value itself, not an increase ({text})")
    if text.lower() in ("true", "false"):
        return key, text.lower() == "true"
    try:
        return key, tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError) as cause:
        if text[0] in "[{\"'":
            raise ms.InputError(f"--set {key}: the value is not valid TOML: {cause}") from None
        return key, text


def load_game(
    game: str | None, players: int | None, pack: Path | None, changes: list[str] | None
) -> ms.Game:
    """The game that a command's argument and flags describe."""
    if game and game not in ms.games() and (Path(game).suffix or Path(game).is_file()):
        if pack is not None:
            raise ms.InputError(f"two packs are given, {game} and {pack}")
        pack, game = Path(game), None
    if game is None:
        if pack is None:
            raise ms.InputError(f"name a game ({', '.join(ms.games())}) or a pack file")
        game = _core.game_of(pack.expanduser())
    ordered: dict[str, Any] = {}
    for key, value in map(_change, changes or []):
        # A repeated key applies where it stands last.
        ordered.pop(key, None)
        ordered[key] = value
    return ms.load(game, players, pack=pack, changes=ordered)


def check_out(out: Path | None, force: bool) -> None:
    """Before any work: `--out` can be written, and overwrites nothing unasked."""
    if out is not None and check_writable(out).exists() and not force:
        raise ms.InputError(f"{out} exists; add --force to overwrite it")
