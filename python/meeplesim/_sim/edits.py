"""What a pack changes, as against the built-in one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from meeplesim import _core
from meeplesim._base.checks import check_text
from meeplesim._base.text import component_of, counted, listed
from meeplesim._model import differences as pack_differences
from meeplesim._model.differences import Difference
from meeplesim._model.pack import Pack

if TYPE_CHECKING:
    from meeplesim._sim.game import Game

PLAYERS_IN_A_KEY = re.compile(r"\.([1-9])p(?=$|[.\[])")
# Cave vs Cave has keys for only the solo game, and one that the solo game ignores.
SOLO_KEY = re.compile(r"rules\.solo\.|[^.]+\.[^.]+\.solo$")
TWO_PLAYER_KEY = re.compile(r"rules\.start_players")
TIE_BREAK_KEY = "rules.tie_break"
MAX_KEYS_NAMED = 3


def lies_within(key: str, outer: str) -> bool:
    """Whether a dotted key is another one, or names a part of its value."""
    own, others = (_core.key_segments(check_text(each, "a key")) for each in (key, outer))
    return own is not None and others is not None and own[: len(others)] == others


def first_missing_table(pack: Pack, key: str) -> str | None:
    """The outermost table on the way to a key that the pack lacks, if there is one."""
    tables = (key[: dot.start()] for dot in re.finditer(r"\.", key))
    return next((table for table in tables if table not in pack), None)


def values_by_key(game: Game) -> dict[str, object]:
    """Every value of the pack that bears on play, by its dotted key."""
    return dict(game.pack._values)


def changed_keys(game: Game) -> list[str]:
    """The dotted keys whose values differ from the built-in pack's, or that only one pack has."""
    return [key for key, _, _ in differences(game._unedited, game)]


@lru_cache(maxsize=16)
def differences(before: Game, after: Game) -> Sequence[Difference]:
    return pack_differences.differences(before.pack._contents, after.pack._contents)


@lru_cache(maxsize=16)
def renames(before: Game, after: Game) -> Mapping[str, str]:
    return pack_differences.renames(before.pack._contents, after.pack._contents)


def renames_in_words(names: Mapping[str, str]) -> str:
    """A sentence on some renamed components."""
    pairs = [f"{old} is now {new}" for old, new in names.items()]
    named = pairs[:MAX_KEYS_NAMED]
    if len(pairs) > len(named):
        named.append(f"{len(pairs) - len(named)} more likewise")
    return f"Renamed, and otherwise the same: {listed(named)}."


def changed_components(game: Game) -> list[str]:
    """The keys of the components that are new or changed, and that a seat can choose."""
    changed = {component_of(key) for key in changed_keys(game)}
    return [key for key, role in game.components.items() if key in changed and role != "dealt"]


def _players_of(key: str, players: int) -> int | None:
    """The number of players that a key is meant for, if it does not apply to every number."""
    if key == TIE_BREAK_KEY:
        return max(players, 2)
    if found := PLAYERS_IN_A_KEY.search(key):
        return int(found[1])
    if SOLO_KEY.match(key):
        return 1
    return 2 if TWO_PLAYER_KEY.match(key) else None


def other_players_warning(keys: list[str], players: int) -> str | None:
    """A sentence on those of the keys that apply only to another number of players."""
    counts = {key: _players_of(key, players) for key in keys}
    idle = [key for key, count in counts.items() if count not in (None, players)]
    # A pack that also has keys for this number of players is meant for several.
    if not idle or players in counts.values():
        return None
    named = idle[:MAX_KEYS_NAMED]
    if len(idle) > len(named):
        named.append(counted(len(idle) - len(named), "other key"))
    verb = "changes" if len(idle) == 1 else "change"
    others = " or ".join(sorted({str(counts[key]) for key in idle}))
    table = counted(players, "player")
    return f"{listed(named)} {verb} nothing with {table}; give --players {others}."


def _absent_warnings(game: Game, keys: list[str]) -> list[str]:
    """A sentence on each edited component that is in no game, with or without the edit."""
    built_in = game._unedited
    edited = set(map(component_of, keys))
    absent = edited.intersection(built_in._component_keys) - {
        *built_in.components,
        *game.components,
    }
    table = counted(game.players, "player")
    return [f"{key} is edited, but is in no game with {table}." for key in sorted(absent)]


@lru_cache(maxsize=16)
def pack_warnings(game: Game) -> tuple[str, ...]:
    """A line for each edit that may not do what its author meant."""
    warnings = game._engine.warnings()
    if game.pack._is_edited:
        keys = changed_keys(game)
        new = set(game._component_keys) - set(game._unedited._component_keys)
        of_old = [key for key in keys if component_of(key) not in new]
        warnings += filter(None, [other_players_warning(of_old, game.players)])
        warnings += _absent_warnings(game, keys)
    return tuple(f"Warning: {warning}" for warning in warnings)
