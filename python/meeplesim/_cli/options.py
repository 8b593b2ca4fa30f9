"""The flags that mean the same in every command, and how their values are read."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

import meeplesim as ms
from meeplesim._base.checks import MAX_UINT64, check_int
from meeplesim._cli import output
from meeplesim._model.loading import game_of
from meeplesim._sim.edits import first_missing_table, lies_within

# A value that begins with one of these is meant as a TOML list, table or string.
TOML_OPENERS = ("[", "{", '"', "'")
OWN_AGENTS = "Your own is bot:COMMAND or MODULE:FUNCTION."
# These bound --precision, --tolerance and --band, in percentage points of win share.
MIN_POINTS = 0.01
MAX_POINTS = 25


def whole_number(text: str | int) -> int:
    """Read ``1000000``, ``1_000_000`` or ``1e6``. A default arrives as an int."""
    # Only an exponent allows a dot, since 1.000 is a thousand in some countries and one in others.
    read = float if "e" in str(text).lower() else int
    try:
        return check_int(read(text), "it", -MAX_UINT64)
    except ValueError:
        wanted = "a whole number such as 1000, 1_000_000 or 1e6"
        raise typer.BadParameter(f"expected {wanted}, not {text!r}") from None


def number(flag: str, help_text: str) -> Any:
    """Declare a flag that takes a whole number."""
    return typer.Option(flag, help=help_text, parser=whole_number, metavar="N")


def file(help_text: str) -> Any:
    """Declare a flag that takes the path of a file. It is named after its parameter."""
    return typer.Option(metavar="FILE", help=help_text)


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


def words_in(flags: list[str] | None) -> list[str] | None:
    """The values of a flag that is repeated, or has several with commas between, if it is given."""
    return [word.strip() for words in flags for word in words.split(",")] if flags else None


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
    str,
    typer.Option("--agents", metavar="A,B", help=f"One agent, or one for each seat. {OWN_AGENTS}"),
]
OneAgent = Annotated[
    str, typer.Option("--agents", metavar="A", help=f"The agent of every seat. {OWN_AGENTS}")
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
    typer.Option("--run", metavar="DIR", help="Keep the work here; the same command resumes."),
]
SchedulerAddress = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="For each decision of a bot.")]
JsonFile = Annotated[Path | None, file("Save the JSON here.")]
Force = Annotated[bool, typer.Option("--force", help="Let --out overwrite a file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def load_game(
    game: str | None, players: int | None, pack: Path | None, changes: list[str] | None
) -> ms.Game:
    """The game that a command's argument and flags describe. A pack file names its own game."""
    if game and _is_pack_file(game):
        if pack is not None:
            raise ms.InputError(f"two packs are given, {game} and {pack}")
        pack = Path(game)
        game = None
    if game is None:
        if pack is None:
            raise ms.InputError(f"name a game ({', '.join(ms.games())}) or a pack file")
        game = game_of(pack)
    values = _read_changes(changes or [])
    loaded = ms.load(game, players, pack=pack, changes=values)
    if values:
        _tell_of_new_tables(loaded, pack, values)
    output.FILES_READ.extend(loaded.pack._files)
    return loaded


def _is_pack_file(argument: str) -> bool:
    """A missing file counts if it has a suffix, so that the error is about the file."""
    if argument in ms.games():
        return False
    return bool(Path(argument).suffix) or Path(argument).is_file()


def _read_changes(settings: list[str]) -> dict[str, Any]:
    """The ``changes`` for ``load()``, from each KEY=VALUE of ``--set``."""
    changes: dict[str, Any] = {}
    for setting in settings:
        key, text = split_setting(setting)
        if not key or not text:
            raise ms.InputError(f"--set takes KEY=VALUE, not {setting!r}")
        value = read_value(key, text)
        for earlier in [it for it in changes if lies_within(it, key)]:
            if changes.pop(earlier) != value:
                output.tell(f"Warning: the later --set {key} replaces --set {earlier}")
        changes[key] = value
    return changes


def _tell_of_new_tables(loaded: ms.Game, pack: Path | None, keys: Iterable[str]) -> None:
    """A mistyped name that is far from any other would else add a choice without a word."""
    try:
        base = ms.load(loaded.id, loaded.players, pack=pack).pack
    except ms.PackError:
        return
    tables = dict.fromkeys(first_missing_table(base, key) for key in keys)
    for table in filter(None, tables):
        output.tell(f"Note: the pack has no {table}, so --set adds it")


def split_setting(setting: str) -> tuple[str, str]:
    """The two sides of KEY=VALUE. Without an equals sign, the value is empty."""
    key, _, value = setting.partition("=")
    return key.strip(), value.strip()


def read_value(key: str, text: str, flag: str = "--set") -> Any:
    """Read a value as TOML. A bare word is no TOML, and is taken as text."""
    if text.startswith(("+", "=")):
        raise ms.InputError(f"{flag} {key}: give the new value itself, not an increase ({text})")
    # TOML knows these only in lower case.
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        # Within a list, a comment or a second line fails to parse, and so is never dropped.
        tomllib.loads(f"values = [{text}]")
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError) as cause:
        if text.startswith(TOML_OPENERS):
            raise ms.InputError(f"{flag} {key}: the value is not valid TOML: {cause}") from None
        return text
