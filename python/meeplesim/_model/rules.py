"""A loaded game, as the layers below the public classes know it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from meeplesim import _core
from meeplesim._base.checks import check_int, check_text, short_repr, to_json
from meeplesim._base.files import PathLike, as_path, is_workbook
from meeplesim._base.text import listed
from meeplesim._core import InputError, PackError
from meeplesim._model.pack import Pack, pinned_revision_of, text_of

OPERATORS = ("+", "-", "*", "/")


class Origin(NamedTuple):
    """What a pack was loaded from, so that a report can give commands that load it again."""

    path: str | None
    changes: tuple[tuple[str, str], ...]
    """Each dotted key, with its value in JSON."""


class Rules:
    """The engine for one pack and one number of players, and what is read from it once.

    It is the private half of ``Game``. It never changes, and equal rules play equal games.
    """

    def __init__(self, engine: _core.Engine, origin: Origin | None = None) -> None:
        self.engine = engine
        self.origin = origin
        self.id = engine.id
        self.players = engine.players
        self.revision = engine.rules_revision
        self.pack = Pack(engine, None if origin is None else partial(_compile, self.id, origin))

    @property
    def pack_text(self) -> str:
        return text_of(self.pack)

    @property
    def is_pinned(self) -> bool:
        """Whether they come from a stored game, and play by its older revision of the rules."""
        return self.engine.pinned_revision is not None

    @cached_property
    def point_sources(self) -> tuple[str, ...]:
        return tuple(self.engine.point_sources)

    @cached_property
    def action_names(self) -> list[str]:
        """The name of each step, by action id."""
        return self.engine.action_names()

    @cached_property
    def observation_names(self) -> tuple[str, ...]:
        return tuple(self.engine.observation_names())

    @cached_property
    def component_keys(self) -> list[str]:
        """The dotted key of every component, in play or not, by the engine's number for it."""
        return [component.key for component in self.engine.components()]

    @cached_property
    def components(self) -> Mapping[str, str]:
        """The role of each component in play, by its dotted key."""
        roles = {each.key: each.role for each in self.engine.components() if each.role}
        return MappingProxyType(roles)

    def settings(self) -> dict[str, Any]:
        """What a file stores so that it stands alone."""
        return {
            "game": self.id,
            "players": self.players,
            "rules_revision": self.revision,
            "pack": self.pack_text,
        }

    def identity(self) -> tuple[str, int, str, int]:
        return self.id, self.players, self.pack_text, self.revision

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return restore_rules, self.identity()


def load_rules(
    game: str,
    players: int | None,
    pack: PathLike | Pack | None,
    changes: Mapping[str, Any] | None,
) -> Rules:
    """Check the arguments of ``load()``, and compile the rules."""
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
        engine = _core.Engine(
            game,
            players,
            stored=text_of(pack),
            pinned_revision=pinned_revision_of(pack),
            changes=encoded,
        )
        # A pin that changes nothing, as for another number of players, is dropped.
        if engine.pinned_revision is not None:
            return restore_rules(
                engine.id, engine.players, engine.pack_text(), engine.rules_revision
            )
        return Rules(engine)
    origin = Origin(None if pack is None else str(as_path(pack)), tuple(encoded))
    return Rules(_compile(game, origin, players), origin)


def _compile(game: str, origin: Origin, players: int | None) -> _core.Engine:
    """If only some numbers of players can play the pack, its error names those."""
    try:
        return _read(game, origin, players)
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


def _read(game: str, origin: Origin, players: int | None) -> _core.Engine:
    changes = list(origin.changes)
    if origin.path is not None and is_workbook(origin.path):
        from meeplesim._model.workbook.reading import pack_text_of

        text = pack_text_of(origin.path, game, players)
        return _core.Engine(game, players, stored=text, changes=changes)
    return _core.Engine(game, players, path=origin.path, changes=changes)


def game_of(path: PathLike) -> str:
    """The id of the game that a pack file is for."""
    if is_workbook(path):
        from meeplesim._model.workbook import reading

        return reading.game_of(path)
    return _core.game_of(as_path(path))


def files_of(path: PathLike) -> list[Path]:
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


# Restored rules are shared for as long as anything uses them.
_IN_USE: WeakValueDictionary[tuple[str, int, str, int], Rules] = WeakValueDictionary()


@lru_cache(maxsize=16)
def restore_rules(game: str, players: int, pack_text: str, revision: int | None = None) -> Rules:
    """The rules for a stored pack, as they were in the ``revision`` that it was stored under.

    They are cached, since many stored states share one pack.
    """
    engine = _core.Engine(game, players, stored=pack_text)
    if revision is not None and revision < engine.rules_revision:
        engine = _core.Engine(game, players, stored=pack_text, pinned_revision=revision)
    rules = Rules(engine)
    return _IN_USE.setdefault(rules.identity(), rules)


@lru_cache(maxsize=16)
def built_in_rules(game: str, players: int) -> Rules:
    return load_rules(game, players, pack=None, changes=None)


def stored_revision(stored: Mapping[str, Any]) -> int:
    """The revision of the rules that a file was written under."""
    return check_int(stored.get("rules_revision"), "rules_revision", 1)


def stored_players(stored: Mapping[str, Any]) -> int:
    """The number of players in a file. The engine then checks it against the game's limits."""
    return check_int(stored.get("players"), "players", 1, 99)
