"""Components by their dotted keys, and bans on them."""

from __future__ import annotations

import difflib
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, TypeAlias

from meeplesim._checks import folded, shown, whole
from meeplesim._core import InputError

if TYPE_CHECKING:
    from meeplesim._game import Game

Bans: TypeAlias = Mapping[int, str | Iterable[str]]


def matching(game: Game, patterns: str | Iterable[str]) -> list[str]:
    """The components in play with these keys, in which ``*`` stands for any text."""
    found: dict[str, None] = {}
    for pattern in patterns if isinstance(patterns, list | tuple | set) else [patterns]:
        if not isinstance(pattern, str):
            raise InputError(f"a component is a dotted key, not {shown(pattern)}")
        key = folded(pattern)
        if key in game.components:
            keys = [key]
        else:
            keys = [known for known in game.components if fnmatchcase(known, key)]
        if not keys:
            raise InputError(_unknown(game, key))
        found |= dict.fromkeys(keys)
    return list(found)


def _unknown(game: Game, key: str) -> str:
    if key in game._component_keys:
        return f"{key} is in no game with this pack and number of players"
    near = [known for known in game.components if known.endswith(f".{key}")]
    near = near or difflib.get_close_matches(key, list(game.components), 1)
    kinds = ", ".join(dict.fromkeys(f"{kind_of(known)}.*" for known in game.components))
    hint = f"did you mean `{near[0]}`?" if near else f"there are {kinds}"
    return f"unknown component `{key}`; {hint}"


def kind_of(key: str) -> str:
    return key.partition(".")[0]


def name_of(game: Game, key: str) -> str:
    """The pack's own name for it, or else its id in words."""
    return str(game.pack.get(f"{key}.name") or key.partition(".")[2].replace("_", " "))


def bannable(game: Game, patterns: str | Iterable[str]) -> list[str]:
    keys = matching(game, patterns)
    for key in keys:
        if game.components[key] == "dealt":
            raise InputError(f"{key} is dealt, not chosen, so no seat can be denied it")
    return keys


def read_bans(game: Game, bans: Bans | None) -> tuple[tuple[int, str], ...]:
    if not isinstance(bans, Mapping | None):
        raise InputError(f"bans must be a dict of seats and components, not {shown(bans)}")
    return tuple(
        (whole(seat, "a banned seat", 0, game.players - 1), key)
        for seat, patterns in (bans or {}).items()
        for key in bannable(game, patterns)
    )
