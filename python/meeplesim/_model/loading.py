"""Compiling the pack that a user names, with errors that name the plainest cause."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from meeplesim import _core
from meeplesim._base.checks import check_int, check_text, short_repr, to_json
from meeplesim._base.files import PathLike, as_path, is_workbook
from meeplesim._base.text import listed
from meeplesim._core import InputError, PackError
from meeplesim._model.pack import Pack

OPERATORS = ("+", "-", "*", "/")


class Origin(NamedTuple):
    """What a pack was loaded from, so that a report can give commands that load it again."""

    path: str | None
    changes: tuple[tuple[str, str], ...]
    """Each dotted key, with its value in JSON."""


def load_pack(
    game: str,
    players: int | None,
    pack: PathLike | Pack | None,
    changes: Mapping[str, Any] | None,
) -> tuple[Pack, Origin | None]:
    """Check the arguments of ``load()``, and compile. Another game's pack has no origin."""
    if not isinstance(game, str):
        raise InputError(f"game must be one of {', '.join(_core.games())}, not {short_repr(game)}")
    if game.lower().endswith((".toml", ".xlsx")):
        raise InputError(f"name the game, and give its file as pack={game!r}")
    check_text(game, "a game's id")
    if players is not None:
        # The engine knows each game's own limits. This only keeps the number within its type.
        players = check_int(players, "players", -(2**31), 2**31)
    encoded = _encode_changes({} if changes is None else changes)
    if isinstance(pack, Pack):
        engine = _core.Engine(game, players, stored=pack._text, changes=encoded)
        return Pack(engine, _files=pack._files), None
    origin = Origin(None if pack is None else str(as_path(pack)), tuple(encoded))
    engine = _compile(game, origin, players, tells=True)
    files = [] if pack is None else [file.absolute() for file in _files_of(pack)]
    return Pack(engine, partial(_compile, engine.id, origin), files), origin


def _compile(
    game: str, origin: Origin, players: int | None, *, tells: bool = False
) -> _core.Engine:
    """If only some numbers of players can play the pack, its error names those."""
    try:
        return _read(game, origin, players, tells=tells)
    except PackError as error:
        built_in = _core.Engine(game, players)
        _blame_a_plainer_cause(built_in.id, origin)
        others = [count for count in built_in.player_counts if count != built_in.players]
        valid = [str(count) for count in others if _is_valid(game, origin, count)]
        if not valid:
            raise
        verdict = f"It is valid with {listed(valid)} but not with {built_in.players} players"
        raise PackError(f"{error}. {verdict}.") from None


def _blame_a_plainer_cause(game: str, origin: Origin) -> None:
    """The engine would tell only what has followed from these."""
    for key, _ in origin.changes:
        if "*" in key:
            raise PackError(f"changes: {key}: a change takes no pattern; name each key") from None
    try:
        own_game = game if origin.path is None else game_of(origin.path)
    except PackError:
        return
    if own_game != game:
        raise PackError(f"{origin.path}: this pack is for {own_game}, not {game}") from None


def _is_valid(game: str, origin: Origin, players: int) -> bool:
    try:
        _read(game, origin, players)
    except PackError:
        return False
    return True


def _read(game: str, origin: Origin, players: int | None, *, tells: bool = False) -> _core.Engine:
    changes = list(origin.changes)
    if origin.path is not None and is_workbook(origin.path):
        from meeplesim._model.workbook.reading import pack_text_of

        text = pack_text_of(origin.path, game, players, tells=tells)
        return _core.Engine(game, players, stored=text, changes=changes)
    return _core.Engine(game, players, path=origin.path, changes=changes)


def game_of(path: PathLike) -> str:
    """The id of the game that a pack file is for."""
    if is_workbook(path):
        from meeplesim._model.workbook import reading

        return reading.game_of(path)
    return _core.game_of(as_path(path))


def _files_of(path: PathLike) -> list[Path]:
    """A pack file, and each file that it extends."""
    return [as_path(path)] if is_workbook(path) else _core.pack_files(as_path(path))


def _encode_changes(changes: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each dotted key, with its value in JSON."""
    if not isinstance(changes, Mapping) or not all(isinstance(key, str) for key in changes):
        raise PackError(f"changes: expected a dict of dotted keys, found {short_repr(changes)}")
    for key in changes:
        # As part of a name the sign would be dropped, and `gold-=1` would set the gold to 1.
        if key.rstrip().endswith(OPERATORS):
            raise PackError(
                f"changes: {short_repr(key)} is no key; "
                "give the new value itself, and not an increase or a decrease"
            )
    return [
        (check_text(key, "a key"), to_json(value, f"changes: {key}", PackError))
        for key, value in changes.items()
    ]
