"""Components by their dotted keys, such as ``rooms.shelf``, and bans on them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, TypeAlias

from meeplesim import _core
from meeplesim._base.checks import check_int, normalize, short_repr
from meeplesim._core import InputError

if TYPE_CHECKING:
    from meeplesim._sim.game import Game

# What users give: for each seat, the keys or patterns that it is denied.
Bans: TypeAlias = Mapping[int, str | Iterable[str]]
# A seat, and the key of one component that it is denied.
Ban: TypeAlias = tuple[int, str]


def kind_of(key: str) -> str:
    """The section that a component is in, such as ``rooms``."""
    return key.partition(".")[0]


def id_of(key: str) -> str:
    """A component's id within its section, such as ``shelf``."""
    return key.partition(".")[2]


def name_of(game: Game, key: str) -> str:
    """The pack's own name for a component, or else its id as a name, such as State Room."""
    return game.pack._scene.name_of(key)


def matching(game: Game, patterns: str | Iterable[str]) -> list[str]:
    """The keys of the components in play that fit these patterns, in which ``*`` is any text.

    A pattern that fits none is an error.
    """
    listed = patterns if isinstance(patterns, list | tuple | set) else [patterns]
    keys = (key for pattern in listed for key in _matching_one(game, pattern))
    return list(dict.fromkeys(keys))


def _matching_one(game: Game, pattern: object) -> list[str]:
    if not isinstance(pattern, str):
        raise InputError(f"a component is a dotted key, not {short_repr(pattern)}")
    pattern = normalize(pattern)
    # An id may itself hold a character that patterns use.
    if pattern in game.components:
        return [pattern]
    keys = [key for key in game.components if fnmatchcase(key, pattern)]
    if keys:
        return keys
    if pattern in game._component_keys:
        raise InputError(f"{pattern} is in no game with this pack and number of players")
    raise InputError(f"unknown component `{pattern}`; {_suggestion(game, pattern)}")


def _suggestion(game: Game, typed: str) -> str:
    """The key that was most likely meant, or else the kinds that there are."""
    # Keys of one kind all begin alike, so only their ids are compared.
    same_kind = [key for key in game.components if kind_of(key) == kind_of(typed)]
    by_id = {id_of(key): key for key in reversed(same_kind or list(game.components))}
    near = _core.nearest(id_of(typed) or typed, list(by_id), 1)
    if near:
        return f"did you mean `{by_id[near[0]]}`?"
    kinds = dict.fromkeys(f"{kind_of(key)}.*" for key in game.components)
    return f"there are {', '.join(kinds)}"


def bannable(game: Game, patterns: str | Iterable[str]) -> list[str]:
    """As ``matching``, but a component that no seat chooses is an error."""
    keys = matching(game, patterns)
    for key in keys:
        if game.components[key] == "dealt":
            raise InputError(f"{key} is dealt, not chosen, so no seat can be denied it")
    return keys


def read_bans(game: Game, bans: Bans | None) -> tuple[Ban, ...]:
    """Check a user's bans, and list them one by one."""
    if bans is None:
        return ()
    if not isinstance(bans, Mapping):
        raise InputError(f"bans must be a dict of seats and components, not {short_repr(bans)}")
    return tuple(
        (check_int(seat, "a banned seat", 0, game.players - 1), key)
        for seat, patterns in bans.items()
        for key in bannable(game, patterns)
    )
